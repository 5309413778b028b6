import { LexitailError, type Message, renderMessage } from '../runtime/errors.js';
import { foldCase } from '../runtime/fold-case.js';

/** In order of preference. */
const TEXT_COLUMNS = ['text', 'note_text', 'note', 'transcription', 'body', 'content'];
/** In order of preference. Each identifies a patient, never an encounter. */
const PATIENT_COLUMNS = [
  ...['subject_id', 'person_id', 'patient_id', 'pat_id', 'pt_id', 'patient_durable_key', 'patient_key'],
  ...['patient_num', 'patient_number', 'patient_nbr', 'patient_no', 'patient_icn', 'patient_sid', 'empi'],
  ...['mrn', 'pat_mrn_id', 'pat_mrn', 'patient_mrn', 'primary_mrn', 'medical_record_number', 'nhs_number'],
  ...['patient', 'patient_name', 'pat_name'],
];
/** Matching by name excludes the columns of people, places and dates, however few values those have. */
const CATEGORY_COLUMN_PATTERN =
  /(category|type|class|specialty|speciality)(conceptid|sourcevalue)?$|^(description|status|service|department|iserror|folder|language)$/;
const IDENTIFIER_PATTERN = /^[\p{L}_][\p{L}\p{M}\p{N}_.#/()-]*(?<!\.)$/u;
const COLUMN_WORD_PATTERN = /^(id|text|note|report|date|time|type|name|number|code|category)$/i;

/** The columns that a job reads from each table. */
export interface ColumnRequest {
  textColumn?: string;
  /** By default a column with a usual name, if there is one. `false` selects none. */
  patientColumn?: string | false;
  /** Disables the fallback that selects the only column of a table as its text column. */
  byNameOnly?: boolean;
  /** Replaces the default remedy in the message of a MissingTextColumnError. */
  missingColumnRemedy?: Message;
  virtualColumns?: VirtualColumns;
  /** Returns the additional columns to read. `names` excludes the text column. */
  selectOtherColumns(names: string[]): string[];
  /** Called with all column names and the selection, before the first batch that uses the selection. */
  onColumns?(names: string[], columns: SelectedColumns): void;
}

/** Columns that a table has in addition to those that its reader finds. */
export interface VirtualColumns {
  appendNames(storedNames: string[]): string[];
  /** Columns that a job may select by name, but that are never listed or detected. */
  readonly implicitNames: string[];
  /** Returns the part of the selection that the reader must supply. */
  omitFromSelection(columns: SelectedColumns): SelectedColumns;
}

export interface SelectedColumns {
  /** The column indices: text, then patient if present, then the additional columns. */
  indices: number[];
  /** The name of each selected column, as spelled in the header. */
  names: string[];
  hasPatient: boolean;
}

/** Thrown for a table without a text column. A directory may contain such tables beside tables of notes. */
export class MissingTextColumnError extends LexitailError {}

/** Returns a comparison key that ignores case, whitespace, `_` and `-`. */
export function normalizeColumnName(name: string): string {
  return foldCase(name).replace(/[\s_-]+/g, '');
}

/** Returns the canonical form of a column name, for settings that are stored and compared. */
export function toSnakeCase(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, '_');
}

const TEXT_KEYS = TEXT_COLUMNS.map(normalizeColumnName);
const PATIENT_KEYS = PATIENT_COLUMNS.map(normalizeColumnName);

export function isPatientColumn(name: string): boolean {
  return PATIENT_KEYS.includes(normalizeColumnName(name));
}

/** Whether the column sorts notes into kinds, so that its values may be shown. */
export function isCategoryColumn(name: string): boolean {
  return CATEGORY_COLUMN_PATTERN.test(normalizeColumnName(name));
}

/** The first row of a file without a header holds a note, so messages may quote only cells that pass this test. */
export function looksLikeColumnName(cell: string): boolean {
  const words = cell.trim().split(' ');
  if (cell.length > 40 || words.length > 3 || !words.every((word) => IDENTIFIER_PATTERN.test(word)))
    return false;
  return words.length === 1 || words.some((word) => COLUMN_WORD_PATTERN.test(word));
}

/** Returns the index in `keys` of the first of `preferredKeys` that it contains, or -1. */
function findPreferredKey(keys: string[], preferredKeys: string[]): number {
  return preferredKeys.map((key) => keys.indexOf(key)).find((index) => index >= 0) ?? -1;
}

/** Returns the index of `textColumn`, which may list alternatives with commas, or by default of a conventionally named text column, or -1. */
export function findTextColumn(names: string[], textColumn?: string): number {
  return findPreferredKey(
    names.map(normalizeColumnName),
    textColumn === undefined
      ? TEXT_KEYS
      : [textColumn, ...textColumn.split(',').filter(Boolean)].map(normalizeColumnName),
  );
}

/** Lists `names` for an error message, unless they may be part of a note. */
export function describeColumns(names: string[]): string {
  const trimmedNames = names.map((name) => name.trim()).filter((name) => name !== '');
  return trimmedNames.length > 0 && trimmedNames.every(looksLikeColumnName)
    ? `its columns are ${trimmedNames.slice(0, 60).join(', ')}`
    : 'its first row does not look like a header';
}

export function createMissingTextColumnError(
  input: string,
  names: string[],
  textColumn?: string,
  remedy: Message = (formatOption) =>
    `the table must have a header, and ${formatOption('textColumn')} must name the column with the notes`,
): MissingTextColumnError {
  const expected = textColumn === undefined ? 'text column' : `column "${textColumn}"`;
  return new MissingTextColumnError(
    'NO_COLUMN',
    (formatOption) =>
      `${input} has no ${expected}: ${describeColumns(names)}; ${renderMessage(remedy, formatOption)}`,
  );
}

export function createMissingColumnError(input: string, name: string, names: string[]): LexitailError {
  return new LexitailError('NO_COLUMN', `${input} has no column "${name}": ${describeColumns(names)}`);
}

/** Returns the name of the patient column to read, if any. `names` excludes the text column. */
function choosePatientColumn(names: string[], { patientColumn }: ColumnRequest): string | undefined {
  if (patientColumn === false) return undefined;
  return patientColumn ?? names[findPreferredKey(names.map(normalizeColumnName), PATIENT_KEYS)];
}

/** If `isSparse`, later records may add columns, so a requested column that is not in `names` has index -1. */
export function selectColumns(
  input: string,
  storedNames: string[],
  request: ColumnRequest,
  isSparse = false,
): SelectedColumns {
  const names = request.virtualColumns?.appendNames(storedNames) ?? storedNames;
  const keys = names.map(normalizeColumnName);
  let textIndex = findTextColumn(storedNames, request.textColumn);
  const allowsFallback = request.textColumn === undefined && !request.byNameOnly;
  if (textIndex < 0 && allowsFallback && storedNames.length === 1 && looksLikeColumnName(names[0]))
    textIndex = 0;
  if (textIndex < 0)
    throw createMissingTextColumnError(input, names, request.textColumn, request.missingColumnRemedy);

  const candidateNames = names.filter((_, i) => i !== textIndex);
  const patientName = choosePatientColumn(candidateNames, request);
  const hasPatient = patientName !== undefined;
  const otherNames = [...(hasPatient ? [patientName] : []), ...request.selectOtherColumns(candidateNames)];
  const implicitNames = (request.virtualColumns?.implicitNames ?? []).filter((name) => !keys.includes(name));
  keys.push(...implicitNames);
  const otherIndices = otherNames.map((name) => {
    const index = keys.indexOf(normalizeColumnName(name));
    if (index < 0 && !isSparse) throw createMissingColumnError(input, name, names);
    if (index === textIndex) {
      throw new LexitailError(
        'BAD_OPTION',
        `"${name}" holds the notes of ${input}; select or group by another column`,
      );
    }
    return index;
  });
  const indices = [textIndex, ...otherIndices];
  const duplicateIndex = indices.find((index) => keys.lastIndexOf(keys[index]) !== index);
  if (duplicateIndex !== undefined) {
    throw new LexitailError(
      'BAD_FORMAT',
      `${input} has two columns named "${names[duplicateIndex].trim()}"; rename one`,
    );
  }
  const selectedNames = indices.map(
    (index, i) => names[index] ?? implicitNames[index - names.length] ?? otherNames[i - 1],
  );
  const columns = { indices, names: selectedNames, hasPatient };
  request.onColumns?.(names, columns);
  return request.virtualColumns?.omitFromSelection(columns) ?? columns;
}
