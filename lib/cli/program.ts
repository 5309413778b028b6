import { Command as Program } from 'commander';
import * as z from 'zod';
import { parseOptions } from '../runtime/options.js';
import { VERSION } from '../runtime/version.js';
import type { Command } from './command.js';
import { createFlags, selectFlagOptions } from './flags.js';
import { createIgnoredInputPrinter } from './ignored-inputs.js';
import { printMessage } from './output.js';
import { assertOutputIsNotInput } from './overwrite.js';
import { showProgress } from './progress.js';

const GROUP_DESCRIPTIONS: Record<string, string> = {
  ngram: 'train n-gram language models, and measure perplexity',
  topics: 'train topic models, apply them, and cluster notes',
  mine: 'build a lexicon, label notes with it, and train classifiers on the labels',
};

/** Returns `program` for a top-level command, and otherwise the command's group, which is created on first use. */
function getParentCommand(program: Program, name: string, { examples }: Command): Program {
  const [group, subcommandName] = name.split(' ');
  if (subcommandName === undefined) return program;
  return (
    program.commands.find((candidate) => candidate.name() === group) ??
    program
      .command(group)
      .description(GROUP_DESCRIPTIONS[group])
      .addHelpText('after', `\nExample:\n  lexitail ${name} ${examples[0]}`)
  );
}

/** Returns the options from the flags and the config file, validated but without defaults. */
async function collectOptions(subcommand: Program, command: Command): Promise<object> {
  // Commander gives a negated flag a default value.
  const { config, ...flagOptions } = Object.fromEntries(
    Object.entries(subcommand.opts()).filter(([key]) => subcommand.getOptionValueSource(key) === 'cli'),
  );
  const configOptions = config && (await (await import('./config.js')).readConfig(config, command));
  const options = { ...configOptions, ...flagOptions };
  parseOptions(z.object(selectFlagOptions(command.options)), options);
  if (config) assertOutputIsNotInput(options.out, [config]);
  return options;
}

/** Commander has no setting for its "error: " prefix, or for the line break before a suggestion. */
function printCommanderError(message: string): void {
  printMessage(
    `lexitail: ${message
      .replace(/^error: /, '')
      .trim()
      .replaceAll('\n', ' ')}`,
  );
}

export function createProgram(commands: Map<string, Command>, signal: AbortSignal): Program {
  const program = new Program('lexitail')
    .description(
      "Count the words of clinical notes and test Zipf's law on them; de-identify, deduplicate, compare, model and label the notes.",
    )
    .version(VERSION)
    .enablePositionalOptions()
    .configureOutput({ outputError: printCommanderError })
    .exitOverride()
    .addHelpText('after', '\nExample:\n  lexitail analyze --demo');
  for (const [name, command] of commands) {
    const { summary, examples } = command;
    const subcommand = getParentCommand(program, name, command)
      .command(name.split(' ').at(-1) as string)
      .description(summary);
    for (const [syntax, description] of Object.entries(command.arguments))
      subcommand.argument(syntax, description);
    for (const [key, schema] of Object.entries(selectFlagOptions(command.options)))
      for (const flag of createFlags(key, schema)) subcommand.addOption(flag);
    subcommand.addHelpText(
      'after',
      `\nExamples:\n${examples.map((example) => `  lexitail ${name} ${example}`).join('\n')}`,
    );
    subcommand.action(async () => {
      const onProgress = process.stderr.isTTY ? showProgress : undefined;
      await command.runCommand(subcommand.args, {
        ...(await collectOptions(subcommand, command)),
        signal,
        onProgress,
        ...('onIgnoredInput' in command.options && { onIgnoredInput: createIgnoredInputPrinter() }),
      });
    });
  }
  return program;
}
