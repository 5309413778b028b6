// The input formats, and their detection.

import { LexitailError } from '../runtime/errors.js';
import { looksLikeColumnName } from './columns.js';
import { isBlank } from './delimited.js';
import type { CreateReader, ReaderOptions } from './formats/reader.js';
import { findDelimitedHeader } from './header.js';
import type { Input } from './input.js';
import { listFirstRecordKeys } from './json.js';
import { isNoteColumnName } from './prose.js';
import type { ByteWindow } from './window.js';

interface Format {
  /** Readers load when they are first needed. */
  loadReader(): Promise<{ createReader: CreateReader }>;
  extensions: string[];
  /** The first bytes of a format that is not text. */
  magic?: string;
}

const formats = {
  csv: { loadReader: () => import('./formats/csv.js'), extensions: ['csv', 'tsv', 'tab', 'psv'] },
  json: { loadReader: () => import('./formats/json.js'), extensions: ['jsonl', 'ndjson', 'json'] },
  fhir: { loadReader: () => import('./formats/fhir/reader.js'), extensions: [] },
  parquet: {
    loadReader: () => import('./formats/parquet/reader.js'),
    extensions: ['parquet', 'pq'],
    magic: 'PAR1',
  },
  xlsx: { loadReader: () => import('./formats/xlsx.js'), extensions: ['xlsx', 'xlsm'], magic: 'PK\x03\x04' },
  text: { loadReader: () => import('./formats/text.js'), extensions: ['txt', 'text', 'md', 'rtf'] },
  lines: { loadReader: () => import('./formats/lines.js'), extensions: [] },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof formats;
export const FORMATS: Record<FormatName, Format> = formats;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

/** How every counts file begins. */
export const COUNTS_MAGIC = '{"format":"lexitail-counts"';

export function getFormatByExtension(path: string): FormatName | undefined {
  const extension = /\.(\w+)$/.exec(path.replace(/\.(gz|bgz|zst)$/i, ''))?.[1].toLowerCase() ?? '';
  return FORMAT_NAMES.find((name) => FORMATS[name].extensions.includes(extension));
}

/** Formats that are passed by mistake: the signature in hexadecimal, and the remedy. */
const UNSUPPORTED_FORMATS: [RegExp, string][] = [
  [
    /^(fd377a585a00|425a683.314159265359|04224d18)/,
    'is compressed, but not by gzip or zstd; unpack it into a pipe, and pass - as the input',
  ],
  [/^(377abcaf271c|.{514}7573746172(00|202000))/, 'is an archive; unpack it, and pass the directory'],
  [/^d0cf11e0/, 'is an old or encrypted Office file; save it as .xlsx or .csv, with no password'],
  [/^255044462d/, 'is a PDF document; convert it to plain text'],
  [
    /^(4152524f5731|4f626a01|53514c69746520666f726d6174203300)/,
    'is an Arrow, Avro or SQLite file; export the notes as Parquet or CSV',
  ],
];

/** The format of an input that is not text, by its first bytes. A file with the name of one must have them. */
export function detectBinaryFormat({ name }: Input, window: ByteWindow): FormatName | undefined {
  const head = window.bytes.toString('hex', 0, 265);
  const unsupported = UNSUPPORTED_FORMATS.find(([start]) => start.test(head));
  if (unsupported) throw new LexitailError('BAD_FORMAT', `${name} ${unsupported[1]}`);
  const magic = window.bytes.toString('latin1', 0, 4);
  const named = getFormatByExtension(name);
  return (
    FORMAT_NAMES.find((format) => FORMATS[format].magic === magic) ??
    (named && FORMATS[named].magic ? named : undefined)
  );
}

/** Whether something that is not named as a table is one. A `.txt` file has to show more, as it may be a note. */
function isTable(window: ByteWindow, options: ReaderOptions, namedAsText: boolean): boolean {
  if (namedAsText && !/text|note|transcription|body|content/i.test(window.bytes.toString('latin1', 0, 512))) {
    if (options.textColumn === undefined) return false;
  }
  const header = findDelimitedHeader(window, undefined, options.textColumn);
  if (!header?.names.every((cell) => isBlank(cell) || looksLikeColumnName(cell))) return false;
  const { names, hasKeyColumn: named, row, rows } = header;
  if (names.length === 1) return named && !namedAsText && row === 0;
  const next = rows.slice(row + 1).find((cells) => !cells.every(isBlank));
  if (next && next.length !== names.length && (namedAsText || !named)) return false;
  // Prose has a space after its commas, and a header seldom has.
  const isUnpadded = names.every((cell) => cell !== '' && cell === cell.trim());
  return named
    ? isUnpadded || next !== undefined
    : isUnpadded && next !== undefined && (!namedAsText || names.some(isNoteColumnName));
}

const CHECKSUM_HEAD_BYTES = 4096;
/** A line that `sha256sum` or `md5sum` prints, in the GNU or the BSD format. */
const CHECKSUM_LINE = /^([\da-f]{32,128} [ *]\S.*|(MD5|SHA[\d-]+|BLAKE2b) ?\(.+\) ?= [\da-f]{32,128})$/i;

/** Whether a text file lists checksums, whatever its name. */
export function isChecksumList({ bytes }: ByteWindow): boolean {
  if (!/^([\da-f]{6}|MD5|SHA|BLAKE2)/i.test(bytes.toString('latin1', 0, 6))) return false;
  const lines = bytes.toString('latin1', 0, CHECKSUM_HEAD_BYTES).trim().split(/\r?\n/);
  // The last line of the head may be incomplete.
  if (bytes.length > CHECKSUM_HEAD_BYTES) lines.pop();
  return lines.length > 0 && lines.every((line) => CHECKSUM_LINE.test(line));
}

/** An object with a key, an array of those, or an array of strings. */
const JSON_START = /^\s*((\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"([^"\\\n]|\\.)*("\s*[,\]]|\\?$))/;

/** The format of an input that is text: by its name, and if that is ambiguous, by its first bytes. */
export async function detectTextFormat(
  input: Input,
  window: ByteWindow,
  options: ReaderOptions,
): Promise<FormatName> {
  const head = window.bytes.toString('utf8', 0, 512);
  if (head.startsWith(COUNTS_MAGIC)) {
    throw new LexitailError(
      'BAD_FORMAT',
      `${input.name} holds counts, not notes; pass it to analyze, fit or merge, with no notes beside it`,
    );
  }
  const named = getFormatByExtension(input.name);
  if (named === 'csv' || (options.delimiter ?? options.dialect) !== undefined) return 'csv';
  if (named === 'json' || (!options.lines && JSON_START.test(head))) {
    return (await listFirstRecordKeys(window)).includes('resourceType') ? 'fhir' : 'json';
  }
  if (options.lines) return 'lines';
  if (named === undefined && options.textColumn !== undefined) return 'csv';
  return isTable(window, options, named === 'text') ? 'csv' : 'text';
}
