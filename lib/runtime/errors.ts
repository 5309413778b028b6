import { getSystemErrorMap } from 'node:util';

export type ErrorCode =
  | 'BAD_OPTION'
  | 'CANNOT_READ'
  | 'CANNOT_WRITE'
  | 'BAD_FORMAT'
  | 'BAD_ENCODING'
  | 'BAD_VALUE'
  | 'NO_COLUMN'
  | 'NO_NOTES'
  | 'TOO_FEW_VALUES'
  | 'TOO_LARGE'
  | 'CANNOT_MERGE'
  | 'CANNOT_LISTEN'
  | 'UNKNOWN_TERM'
  | 'NO_MATCHES'
  | 'NO_ADDON';

/** Formats a reference to `option`, optionally set to `value`: as a property in the library, as a flag in the CLI. */
export type FormatOption = (option: string, value?: string | number | boolean) => string;

/** A message that refers to options is a function, so that each interface can name them in its own syntax. */
export type Message = string | ((formatOption: FormatOption) => string);

export const formatLibraryOption: FormatOption = (option, value) =>
  value === undefined ? option : `${option}: ${JSON.stringify(value)}`;

/** Formats a reference to an option as the flag that sets it. */
export const formatFlag: FormatOption = (option, value) => {
  const name = option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (value === false) return `--no-${name}`;
  if (value === undefined || value === true) return `--${name}`;
  return `--${name} ${/^[\w./-]+$/.test(String(value)) ? value : JSON.stringify(value)}`;
};

/** For text that users of either interface read, such as a report. */
export const formatFlagAndOption: FormatOption = (option, value) =>
  `${formatFlag(option, value)} (in the library, ${formatLibraryOption(option, value)})`;

export function renderMessage(message: Message, formatOption: FormatOption = formatLibraryOption): string {
  return typeof message === 'string' ? message : message(formatOption);
}

/** An error in the input or the options. Its message is one line, gives a remedy, and never quotes a note. */
export class LexitailError extends Error {
  override readonly name = 'LexitailError';
  readonly code: ErrorCode;
  readonly #message: Message;

  constructor(code: ErrorCode, message: Message, options?: ErrorOptions) {
    super(renderMessage(message), options);
    this.code = code;
    this.#message = message;
  }

  /**
   * Returns the message with its options named by `formatOption`.
   * @internal
   */
  formatMessage(formatOption: FormatOption): string {
    return renderMessage(this.#message, formatOption);
  }
}

/** An error in the value of `option`. `problem` completes a sentence whose subject is the option. */
export class OptionError extends LexitailError {
  constructor(option: string, problem: Message) {
    super('BAD_OPTION', (formatOption) => `${formatOption(option)} ${renderMessage(problem, formatOption)}`);
  }
}

const DEFAULT_REMEDIES = {
  read: 'check the path and its permissions',
  write: 'check that its directory exists and is writable',
};
const SYSTEM_ERROR_REMEDIES: Record<string, string> = {
  ENOSPC: 'free some disk space, or write to another disk',
  EFBIG: 'raise the file size limit (ulimit -f)',
  EMFILE: 'raise the limit on open files (ulimit -n)',
  ESPIPE: 'specify a regular file, not a pipe',
};

/** Converts a system error on `path` to a LexitailError. Returns any other error unchanged. */
export function convertFileError(error: unknown, action: 'read' | 'write', path: string): unknown {
  // If both an operation and the disposal of its handle fail, the disposal's error is reported.
  if (error instanceof SuppressedError) return convertFileError(error.error, action, path);
  const code = action === 'read' ? 'CANNOT_READ' : 'CANNOT_WRITE';
  // Node's TypeError for such a path is not kept as the cause, because it quotes the path, which may be a note.
  if (path.includes('\0'))
    return new LexitailError(code, `cannot ${action} a path that contains a null character`);
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_FS_FILE_TOO_LARGE')
    return new LexitailError('TOO_LARGE', `${path} exceeds the size limit of 2 GiB; check the path`);
  if (!(error instanceof Error && 'syscall' in error && 'errno' in error)) return error;
  const [name, cause] = getSystemErrorMap().get(Number(error.errno)) ?? ['', error.message];
  const explanation =
    name === 'EISDIR'
      ? 'it is a directory; specify the path of a file'
      : `${cause}; ${SYSTEM_ERROR_REMEDIES[name] ?? DEFAULT_REMEDIES[action]}`;
  return new LexitailError(code, `cannot ${action} ${path}: ${explanation}`, { cause: error });
}

/** Runs `call`, and converts a system error that it throws with `convertFileError`. */
export async function wrapFileErrors<T>(
  action: 'read' | 'write',
  path: string,
  call: () => T | Promise<T>,
): Promise<T> {
  try {
    return await call();
  } catch (error) {
    throw convertFileError(error, action, path);
  }
}
