// The header of an ARPA file: comments, `\data\`, and the n-gram count of each order.

import { LexitailError } from '../runtime/errors.js';
import { type VariantSettings, variantSettingsSchema } from '../text/variants.js';
import { MAX_ORDER } from './native.js';

const FORMAT_VERSION = 1;
const VERSION_LINE_PATTERN = /^# lexitail-ngram (\d+)$/;
const SETTINGS_LINE_PREFIX = '# tokenizer ';
/** Other toolkits write a few lines of free text before `\data\`. */
const MAX_HEADER_LINES = 1000;
const MAX_NGRAM_COUNT = 2 ** 32 - 2;
const KENLM_BINARY_SIGNATURE = 'mmap lm ';

export interface ArpaHeader {
  /** The n-gram count of each order, starting with unigrams. */
  counts: number[];
  /** Null for a file from another toolkit. */
  settings: VariantSettings | null;
}

export function formatHeader({ counts, settings }: ArpaHeader): string {
  const comments = settings
    ? [`# lexitail-ngram ${FORMAT_VERSION}`, SETTINGS_LINE_PREFIX + JSON.stringify(settings)]
    : [];
  return [...comments, '\\data\\', ...counts.map((count, i) => `ngram ${i + 1}=${count}`), ''].join('\n');
}

export function createCorruptArpaError(name: string, problem: string): LexitailError {
  return new LexitailError(
    'BAD_FORMAT',
    `${name} is a corrupt ARPA file: ${problem}; copy or train it again`,
  );
}

function parseTokenizerSettings(name: string, comments: string[]): VariantSettings | null {
  const version = comments.map((line) => VERSION_LINE_PATTERN.exec(line)?.[1]).find(Boolean);
  if (version === undefined) return null;
  if (Number(version) > FORMAT_VERSION)
    throw new LexitailError(
      'BAD_FORMAT',
      `${name} has format version ${version}, but the newest supported is ${FORMAT_VERSION}; upgrade lexitail`,
    );
  const json = comments
    .find((line) => line.startsWith(SETTINGS_LINE_PREFIX))
    ?.slice(SETTINGS_LINE_PREFIX.length);
  if (json === undefined) throw createCorruptArpaError(name, 'its header has no "# tokenizer" line');
  try {
    return variantSettingsSchema.parse(JSON.parse(json));
  } catch {
    throw createCorruptArpaError(name, 'the tokenizer settings in its header are invalid');
  }
}

function parseNgramCounts(name: string, lines: string[]): number[] {
  const counts = lines.map((line, i) => {
    const [, order, count] = /^ngram\s+(\d+)\s*=\s*(\d+)$/.exec(line) ?? [];
    if (Number(order) !== i + 1)
      throw createCorruptArpaError(name, `expected "ngram ${i + 1}=COUNT" as entry ${i + 1} after \\data\\`);
    if (Number(count) > MAX_NGRAM_COUNT)
      throw createCorruptArpaError(
        name,
        `its ${i + 1}-gram count (${Number(count)}) exceeds ${MAX_NGRAM_COUNT}`,
      );
    return Number(count);
  });
  if (counts.length === 0) throw createCorruptArpaError(name, 'its header has no n-gram counts');
  if (counts.length > MAX_ORDER) {
    const problem = `${name} is a model of order ${counts.length}; use one of order ${MAX_ORDER} at most`;
    throw new LexitailError('TOO_LARGE', problem);
  }
  return counts;
}

/**
 * Parses the header at the start of `bytes`, and returns it with the byte offset and line number that follow it.
 * Returns undefined if the header is incomplete and `isEndOfInput` is false.
 */
export function parseHeader(
  name: string,
  bytes: Buffer,
  isEndOfInput: boolean,
): (ArpaHeader & { offset: number; line: number }) | undefined {
  if (bytes.toString('latin1', 0, KENLM_BINARY_SIGNATURE.length) === KENLM_BINARY_SIGNATURE) {
    const problem = `${name} is in KenLM's binary format; use the ARPA file that it was built from`;
    throw new LexitailError('BAD_FORMAT', problem);
  }
  const lines: string[] = [];
  let dataLineIndex = -1;
  for (let offset = 0; lines.length < MAX_HEADER_LINES;) {
    const end = bytes.indexOf(10, offset);
    if (end < 0 && !isEndOfInput) return undefined;
    if (end < 0) break;
    const text = bytes.toString('utf8', offset, end).trim();
    if (dataLineIndex >= 0 && text.startsWith('\\')) {
      const settings = parseTokenizerSettings(name, lines.slice(0, dataLineIndex));
      const counts = parseNgramCounts(name, lines.slice(dataLineIndex + 1).filter(Boolean));
      return { settings, counts, offset, line: lines.length + 1 };
    }
    if (text === '\\data\\') dataLineIndex = lines.length;
    lines.push(text);
    offset = end + 1;
  }
  if (dataLineIndex >= 0) throw createCorruptArpaError(name, 'it has no \\1-grams: line');
  const problem = `${name} is not an ARPA file: it has no \\data\\ line; pass the model path before any note paths`;
  throw new LexitailError('BAD_FORMAT', problem);
}
