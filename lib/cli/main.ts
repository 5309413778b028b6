import { CommanderError } from 'commander';
import { convertNativeError } from '../runtime/addon.js';
import { convertFileError, formatFlag, LexitailError } from '../runtime/errors.js';
import { UsageError } from './command.js';
import { loadCommands } from './commands.js';
import { printMessage } from './output.js';
import { createProgram } from './program.js';
import { clearProgress } from './progress.js';

const EXIT_CODES = { badInput: 1, badUsage: 2, SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/**
 * Prints a one-line message for `error` and returns the exit code. Rethrows an internal error, so that its stack
 * trace is shown.
 */
function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_CODES.badUsage;
  if (!(error instanceof LexitailError || error instanceof UsageError)) throw error;
  printMessage(
    `lexitail: ${error instanceof LexitailError ? error.formatMessage(formatFlag) : error.message}`,
  );
  return error instanceof UsageError || error.code === 'BAD_OPTION'
    ? EXIT_CODES.badUsage
    : EXIT_CODES.badInput;
}

const abortController = new AbortController();

// The abort removes partially written files, also after an uncaught exception.
process.once('exit', () => {
  abortController.abort();
  clearProgress();
});

for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM'] as const)
  process.once(signal, () => process.exit(EXIT_CODES[signal]));
// Each worker thread pipes its output here, and more than ten would print a warning of a listener leak.
for (const stream of [process.stdout, process.stderr]) stream.setMaxListeners(0);
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // EPIPE means that the consumer, such as `head`, closed the pipe, which is not a failure.
  process.exit(
    error.code === 'EPIPE' ? 0 : reportFailure(convertFileError(error, 'write', 'standard output')),
  );
});
// A message that cannot be printed is no reason to lose the result.
process.stderr.on('error', () => {});

loadCommands(process.argv[2])
  .then((commands) => createProgram(commands, abortController.signal).parseAsync())
  .catch((error) => {
    process.exitCode = reportFailure(convertNativeError(error));
    abortController.abort();
  });
