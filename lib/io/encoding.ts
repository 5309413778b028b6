import { isUtf8 } from 'node:buffer';
import { LexitailError, OptionError } from '../runtime/errors.js';
import { createRecordError } from './read-errors.js';

/** Throws unless all of `bytes` is UTF-8. `formatLocation` names the location of an offset. */
export function assertValidUtf8(bytes: Buffer, formatLocation: (offset: number) => string): void {
  if (isUtf8(bytes)) return;
  const offset = Buffer.from(bytes.toString()).findIndex((byte, i) => byte !== bytes[i]);
  throw createRecordError('invalid encoding', formatLocation(offset));
}

/** Binary data, and UTF-16 without a byte-order mark, can be valid UTF-8. */
export function assertNoNullBytes(name: string, bytes: Buffer): void {
  const head = bytes.subarray(0, 1024);
  if (head.includes(0) && head.filter((byte) => byte === 0).length > 1 + head.length / 8) {
    throw new LexitailError(
      'BAD_ENCODING',
      (formatOption) =>
        `${name} is not UTF-8 text; if it is UTF-16, specify ${formatOption('encoding', 'utf-16le')}`,
    );
  }
}

/** Converts to UTF-8. If decoding fails, the output ends with an invalid byte, so that the reader reports its record. */
export async function* transcodeToUtf8(
  chunks: AsyncIterable<Uint8Array>,
  encoding: string,
): AsyncGenerator<Uint8Array> {
  const iconv = await import('iconv-lite');
  if (!iconv.encodingExists(encoding)) {
    throw new OptionError(
      'encoding',
      `must name an encoding such as windows-1252 or utf-16le, not "${encoding}"`,
    );
  }
  const decoder = iconv.getDecoder(encoding, { fatal: true });
  const convertChunk = (chunk?: Uint8Array): [Buffer, boolean] => {
    try {
      return [Buffer.from((chunk ? decoder.write(chunk) : decoder.end()) ?? ''), true];
    } catch {
      const [validPrefix] = iconv.decode(chunk ?? Buffer.of(), encoding).split('\ufffd', 1);
      return [Buffer.concat([Buffer.from(validPrefix), Buffer.of(0xff)]), false];
    }
  };
  for await (const chunk of chunks) {
    const [bytes, valid] = convertChunk(chunk);
    yield bytes;
    if (!valid) return;
  }
  yield convertChunk()[0];
}
