// The messages for defects in an input, whichever side of the addon finds them. None quotes the input.

import {
  convertFileError,
  type ErrorCode,
  type FormatOption,
  LexitailError,
  type Message,
  renderMessage,
} from '../runtime/errors.js';
import { DIALECTS, type Dialect } from './dialects.js';

const REDOWNLOAD = 'copy or download the file again';

/** Each problem follows the name of the input. */
const STREAM_ERRORS = {
  'gzip truncated': ['BAD_FORMAT', `the gzip data is truncated; ${REDOWNLOAD}`],
  'gzip damaged': ['BAD_FORMAT', `the gzip data is damaged; ${REDOWNLOAD}`],
  'gzip checksum': [
    'BAD_FORMAT',
    `the gzip data is damaged, since it does not match its checksum; ${REDOWNLOAD}`,
  ],
  'zstd truncated': ['BAD_FORMAT', `the zstd data is truncated; ${REDOWNLOAD}`],
  'zstd damaged': ['BAD_FORMAT', `the zstd data is damaged; ${REDOWNLOAD}`],
  'file changed': [
    'CANNOT_READ',
    'the file changed size during the read; wait until it is complete, and run again',
  ],
  'note too large': [
    'TOO_LARGE',
    (formatOption) =>
      `a note may have at most 1 GiB, except in a count without deduplication or ${formatOption('sample')}; split it`,
  ],
} satisfies Record<string, [ErrorCode, Message]>;

/** Each problem follows the location of a record. */
const RECORD_ERRORS = {
  'invalid encoding': [
    'BAD_ENCODING',
    (formatOption) =>
      `has bytes that are invalid in its encoding (UTF-8 by default); specify the encoding, as in ${formatOption('encoding', 'windows-1252')}`,
  ],
  'record too large': [
    'TOO_LARGE',
    'is over the limit of 64 MiB; check it for an unclosed quote or bracket, or split it',
  ],
  'open quote': ['BAD_FORMAT', 'opens a quote that is never closed; check that the file is complete'],
  'text after quote': [
    'BAD_FORMAT',
    'has text after a closing quote; a quote inside a quoted field must be doubled',
  ],
  'json invalid': [
    'BAD_FORMAT',
    'is not valid JSON; the input must be one array of records, or one record per line',
  ],
  'json truncated': [
    'BAD_FORMAT',
    'is not closed, or the array around it is not; check that the file is complete',
  ],
  'json not a record': [
    'BAD_FORMAT',
    'is neither an object nor a string; write each note as { "text": ... }',
  ],
  'json nested text': [
    'BAD_FORMAT',
    'has an array or an object for its text; write each note as a separate record',
  ],
} satisfies Record<string, [ErrorCode, Message]>;

export function createStreamError(
  kind: keyof typeof STREAM_ERRORS,
  name: string,
  cause?: unknown,
): LexitailError {
  const [code, problem] = STREAM_ERRORS[kind];
  return new LexitailError(code, (formatOption) => `${name}: ${renderMessage(problem, formatOption)}`, {
    cause,
  });
}

export function createRecordError(kind: keyof typeof RECORD_ERRORS, location: string): LexitailError {
  const [code, problem] = RECORD_ERRORS[kind];
  return new LexitailError(code, (formatOption) => `${location} ${renderMessage(problem, formatOption)}`);
}

/** See native/io/read_error.h. */
export interface NativeReadError {
  kind: keyof typeof STREAM_ERRORS | keyof typeof RECORD_ERRORS | 'system' | 'field count';
  detail: number;
  input: number;
  record: number;
}

/** What a message needs to know about the input. */
export interface ErrorContext {
  name: string;
  recordNoun?: 'record' | 'line';
  csvPlan?: { header: string[]; dialectIndex: number };
}

/** Names the dialects in which a record that is malformed in `dialect` may be valid. */
function formatDialectRemedy(dialect: Dialect, formatOption: FormatOption): string {
  const formatDialect = (value: Dialect): string => formatOption('dialect', value);
  if (dialect !== 'rfc4180')
    return `the file was read with ${formatDialect(dialect)}; for standard CSV, set ${formatDialect('rfc4180')}`;
  return (
    `if the file is not standard CSV, set ${formatDialect('spark')} for Spark CSV, ${formatDialect('mysql')} for MySQL OUTFILE, ` +
    `${formatDialect('postgres')} for PostgreSQL COPY text, or ${formatDialect('unquoted')} if quotes are text`
  );
}

function describeFieldCount(fieldCount: number, headerWidth: number): string {
  return (
    `has too ${fieldCount > headerWidth ? 'many' : 'few'} fields: ${fieldCount} for a header of ${headerWidth}; ` +
    'a field that contains the delimiter or a line break must be in quotes'
  );
}

/** `fieldCount` is that of the record, for the kind `field count`. */
function createCsvError(
  kind: 'field count' | 'open quote' | 'text after quote',
  location: string,
  { header, dialectIndex }: NonNullable<ErrorContext['csvPlan']>,
  fieldCount = 0,
): LexitailError {
  const problem =
    kind === 'field count' ? describeFieldCount(fieldCount, header.length) : RECORD_ERRORS[kind][1];
  return new LexitailError(
    'BAD_FORMAT',
    (formatOption) => `${location} ${problem}; ${formatDialectRemedy(DIALECTS[dialectIndex], formatOption)}`,
  );
}

/** Converts the addon's ReadError. Returns any other error unchanged. */
export function convertReadError(error: unknown, getContext: (input: number) => ErrorContext): unknown {
  if (!(error instanceof Error && 'readError' in error)) return error;
  const { kind, detail, input, record } = error.readError as NativeReadError;
  const { name, recordNoun = 'record', csvPlan } = getContext(input);
  const location = `${name}: ${recordNoun} ${record + 1}`;
  if (kind === 'system')
    return convertFileError(Object.assign(error, { syscall: 'read', errno: -detail }), 'read', name);
  if (csvPlan && (kind === 'field count' || kind === 'open quote' || kind === 'text after quote'))
    return createCsvError(kind, location, csvPlan, detail);
  return kind in STREAM_ERRORS
    ? createStreamError(kind as keyof typeof STREAM_ERRORS, name)
    : createRecordError(kind as keyof typeof RECORD_ERRORS, location);
}
