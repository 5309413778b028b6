import { LexitailError } from './errors.js';

const BYTE_ORDER_MARKS = [
  ['utf-32le', 'fffe0000'],
  ['utf-32be', '0000feff'],
  ['utf-8', 'efbbbf'],
  ['utf-16le', 'fffe'],
  ['utf-16be', 'feff'],
] as const;

export function findByteOrderMark(bytes: Buffer): { encoding: string; length: number } | undefined {
  const prefixHex = bytes.toString('hex', 0, 4);
  const match = BYTE_ORDER_MARKS.find(([, mark]) => prefixHex.startsWith(mark));
  return match && { encoding: match[0], length: match[1].length / 2 };
}

/** Decodes a small hand-edited file, such as a term list, as UTF-8 unless a byte order mark specifies otherwise. */
export function decodeText(name: string, bytes: Buffer): string {
  try {
    return new TextDecoder(findByteOrderMark(bytes)?.encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new LexitailError('BAD_ENCODING', `${name} is not UTF-8 text; save it as UTF-8`);
  }
}
