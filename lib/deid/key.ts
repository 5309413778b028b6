import { randomBytes } from 'node:crypto';
import { type FormatOption, LexitailError, OptionError } from '../runtime/errors.js';
import { readSmallFile } from '../runtime/small-file.js';

const MIN_KEY_BYTES = 16;
const KEY_VARIABLE = 'LEXITAIL_DEID_KEY';

let processKey: Buffer | undefined;

/** A key file gives the same key whatever its line ending or byte order mark. */
function readKeyFile(path: string): Buffer {
  try {
    const text = readSmallFile(path, 'key', 'the key file').toString('latin1');
    return Buffer.from(text.replace(/^\xef\xbb\xbf|[\r\n]+$/g, ''), 'latin1');
  } catch (error) {
    // The path is not quoted, in case the key itself was given in its place.
    const { code, message } = error as LexitailError;
    throw new LexitailError(code, message);
  }
}

function assertKeySize(key: Buffer, describeSource: (formatOption: FormatOption) => string): Buffer {
  if (key.length >= MIN_KEY_BYTES) return key;
  throw new LexitailError(
    'BAD_OPTION',
    (formatOption) =>
      `${describeSource(formatOption)} must have at least ${MIN_KEY_BYTES} bytes; ` +
      'create a key with `openssl rand -hex 32`',
  );
}

/** Returns the key from the first source that is set. The random key lasts as long as the process. */
export function resolveKey({ key, keyFile }: { key?: string | Uint8Array; keyFile?: string }): Buffer {
  if (key !== undefined) {
    if (typeof key !== 'string' && !(key instanceof Uint8Array))
      throw new OptionError('key', 'must be a string or a Uint8Array');
    return assertKeySize(Buffer.from(key), (formatOption) => formatOption('key'));
  }
  if (keyFile !== undefined)
    return assertKeySize(readKeyFile(keyFile), (formatOption) => `the file of ${formatOption('keyFile')}`);
  const variable = process.env[KEY_VARIABLE];
  if (variable !== undefined) return assertKeySize(Buffer.from(variable), () => KEY_VARIABLE);
  processKey ??= randomBytes(32);
  return processKey;
}
