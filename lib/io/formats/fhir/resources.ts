// The resources that hold notes, from bulk files and Bundles. DSTU2 to R5 differ little in them.

import { LexitailError } from '../../../runtime/errors.js';
import { decodeSpan } from '../../batch.js';
import { type JsonRecords, readJsonFields } from '../../json.js';
import { loadNative } from '../../native.js';

/** Unvalidated JSON: any member may be absent, or of any type. */
export type FhirElement = { readonly [member: string]: unknown };

export interface Resource {
  json: FhirElement;
  /** Its URL in its Bundle. */
  fullUrl: string;
  /** For messages. */
  location: string;
}

/** The values at a path of members, with the lists along the way spread out. */
export function listValuesAt(element: unknown, ...path: string[]): unknown[] {
  return path.reduce<unknown[]>(
    (values, member) => values.flatMap((value) => (value as FhirElement | null)?.[member] ?? []),
    [element],
  );
}

/** The first string at a path, or the empty one. */
export function getStringAt(element: unknown, ...path: string[]): string {
  return listValuesAt(element, ...path).find((value) => typeof value === 'string') ?? '';
}

const NOTE_RESOURCE_TYPES = ['DocumentReference', 'DiagnosticReport', 'Composition', 'Binary'];
/** Each level of Bundles in Bundles takes two. */
const MAX_DEPTH = 12;

function parseResource(text: string, location: string): FhirElement {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message would quote the note.
    throw new LexitailError('BAD_FORMAT', `${location} is not valid JSON; export it again`);
  }
}

/**
 * The records may be resources, or a Bundle's entries. Only NOTE_RESOURCE_TYPES are parsed, and any other gives
 * `other`. Between the passes over a Bundle it yields undefined, so that the caller can yield to the event loop.
 */
export function* iterateResources(
  records: JsonRecords,
  fullUrl = '',
  depth = 0,
): Generator<Resource | 'other' | undefined> {
  const { bytes, spans, formatLocation } = records;
  if (depth > MAX_DEPTH) {
    throw new LexitailError(
      'TOO_LARGE',
      `${formatLocation(0).split(',')[0]} has Bundles nested over six deep; flatten them`,
    );
  }
  yield undefined;
  const cells = Buffer.allocUnsafe(bytes.length);
  const [types, entries, resources, urls] = readJsonFields(
    records,
    ['resourceType', 'entry', 'resource', 'fullUrl'],
    cells,
  ).columns;
  for (let i = 0; i < spans.length / 2; i++) {
    const type = decodeSpan(cells, types, i);
    if (NOTE_RESOURCE_TYPES.includes(type)) {
      yield {
        json: parseResource(decodeSpan(bytes, spans, i), formatLocation(i)),
        fullUrl,
        location: formatLocation(i),
      };
    } else if (type === 'Bundle' || type === '') {
      const members = type === '' ? resources : entries;
      const inner = cells.subarray(members[2 * i], members[2 * i + 1]);
      const formatEntryLocation = (entry: number): string =>
        type === '' ? formatLocation(i) : `${formatLocation(i)}, entry ${entry + 1}`;
      yield undefined;
      const { spans, error } = loadNative().findJsonValues(inner, 0, true);
      if (error !== 'none')
        throw new LexitailError(
          'BAD_FORMAT',
          `${formatEntryLocation(spans.length / 2)} is not valid JSON; export it again`,
        );
      yield* iterateResources(
        { bytes: inner, spans, formatLocation: formatEntryLocation },
        decodeSpan(cells, urls, i),
        depth + 1,
      );
    } else {
      yield 'other';
    }
  }
}
