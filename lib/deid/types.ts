/** A range of a text that identifies someone. Offsets are in UTF-16 code units, and `end` is exclusive. */
export interface Identifier {
  /** One of `IDENTIFIER_TYPES` for the English model, or a type of a trained model's examples. */
  type: string;
  start: number;
  end: number;
}

/** A text with all of its identifiers, for training or evaluation. */
export interface LabelledText {
  text: string;
  spans: Identifier[];
}

/** The types of the English model. */
export const IDENTIFIER_TYPES = [
  'NAME',
  'FACILITY',
  'LOCATION',
  'DATE',
  'AGE',
  'PHONE',
  'ID',
  'EMAIL',
  'URL',
  'IP',
] as const;
export type IdentifierType = (typeof IDENTIFIER_TYPES)[number];

/** The certain patterns of native/deid/patterns.h, in its order, with the type of their matches. */
export const PATTERN_TYPES = {
  date: 'DATE',
  age: 'AGE',
  phone: 'PHONE',
  email: 'EMAIL',
  url: 'URL',
  ip: 'IP',
  id: 'ID',
  zip: 'LOCATION',
} as const satisfies Record<string, IdentifierType>;

/** In order of precedence. They match the type names of i2b2 and MEDDOCAN, among others. */
const TYPE_NAME_PATTERNS: [IdentifierType, RegExp][] = [
  ['EMAIL', /mail|correo/i],
  ['PHONE', /phone|fax|tel[eé]fon/i],
  ['URL', /^url/i],
  ['IP', /^ip(addr|_|$)/i],
  ['ID', /^id(num|_|$)|_id$|mrn|ssn|record|account|licen[cs]e|healthplan|device/i],
  ['DATE', /^date|_date$|fecha|datum/i],
  ['FACILITY', /facility|hospital|institu|organi[sz]ation|centro/i],
  ['LOCATION', /location|city|street|address|zip|calle|territorio/i],
  ['NAME', /name|^nom|^(patient|doctor|person|staff)$/i],
];

/** Returns the English model's type that a trained model's `type` corresponds to, judging by its name. */
export function findStandardType(type: string): IdentifierType | undefined {
  return (
    IDENTIFIER_TYPES.find((standardType) => standardType === type) ??
    TYPE_NAME_PATTERNS.find(([, pattern]) => pattern.test(type))?.[0]
  );
}
