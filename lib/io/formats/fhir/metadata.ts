// The columns of a FHIR note.

import { resolveReference } from './references.js';
import { type FhirElement, getStringAt, listValuesAt } from './resources.js';

export const ENTERED_IN_ERROR = 'entered-in-error';

/** In order of preference. */
const DATE_PATHS = [
  'date',
  'effectiveDateTime',
  'effectivePeriod.start',
  'issued',
  'created',
  'indexed',
  'context.period.start',
  'period.start',
  'content.attachment.creation',
  'presentedForm.creation',
  'effectivePeriod.end',
  'context.period.end',
].map((path) => path.split('.'));

function getConceptLabel(json: FhirElement, member: string): string {
  return (
    getStringAt(json, member, 'coding', 'display') ||
    getStringAt(json, member, 'text') ||
    getStringAt(json, member, 'coding', 'code')
  );
}

function getEncounterId(json: FhirElement): string {
  // In an STU3 DiagnosticReport and an R5 DocumentReference, `context` is the reference itself.
  const [reference] = [['encounter'], ['context', 'encounter'], ['context']].flatMap((path) =>
    listValuesAt(json, ...path),
  );
  return resolveReference(json, reference, 'Encounter');
}

function getDocumentStatus(json: FhirElement): string {
  // In DSTU2 it is a CodeableConcept.
  return getStringAt(json, 'docStatus') || getStringAt(json, 'docStatus', 'coding', 'code');
}

const COLUMNS = {
  patient_id: (json) => resolveReference(json, listValuesAt(json, 'subject')[0], 'Patient'),
  id: (json) => getStringAt(json, 'id'),
  resource_type: (json) => getStringAt(json, 'resourceType'),
  status: (json) =>
    getDocumentStatus(json) === ENTERED_IN_ERROR ? ENTERED_IN_ERROR : getStringAt(json, 'status'),
  doc_status: getDocumentStatus,
  type: (json) => getConceptLabel(json, 'type') || getConceptLabel(json, 'code'),
  category: (json) => getConceptLabel(json, 'category') || getConceptLabel(json, 'class'),
  date: (json) =>
    DATE_PATHS.values()
      .map((path) => getStringAt(json, ...path))
      .find(Boolean) ?? '',
  encounter_id: getEncounterId,
} satisfies Record<string, (json: FhirElement) => string>;

export type ColumnName = keyof typeof COLUMNS;
export type NoteMetadata = Record<ColumnName, string>;
/** The columns that follow the text. */
export const COLUMN_NAMES = Object.keys(COLUMNS) as ColumnName[];

export function extractMetadata(json: FhirElement): NoteMetadata {
  return Object.fromEntries(COLUMN_NAMES.map((name) => [name, COLUMNS[name](json)])) as NoteMetadata;
}
