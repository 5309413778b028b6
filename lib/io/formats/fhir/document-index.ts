// Recognizes a document that an export holds in several resources.

import { hash } from 'node:crypto';
import type { NoteMetadata } from './metadata.js';

/** A document, as its first resource describes it. */
interface IndexedDocument {
  encounterId: string;
  date: string;
  /** The types of the resources that hold it. */
  resourceTypes: string[];
}

const DAY_MS = 24 * 60 * 60 * 1000;

function hashKey(...parts: string[]): string {
  return hash('sha256', JSON.stringify(parts), 'buffer').toString('latin1', 0, 12);
}

/** Whether a resource of another type, with the same patient and text, describes the same event. */
function matchesEvent(document: IndexedDocument, { encounter_id, date }: NoteMetadata): boolean {
  if (document.encounterId && encounter_id) return document.encounterId === encounter_id;
  // A report is dated by the examination, and its DocumentReference by the filing.
  return !document.date || !date || Math.abs(Date.parse(document.date) - Date.parse(date)) < DAY_MS;
}

export class DocumentIndex {
  /** Hashes of a patient, a text and a value that identifies one document. */
  readonly #identityKeys = new Set<string>();
  /** By the hash of a patient and a text. */
  readonly #documents = new Map<string, IndexedDocument[]>();

  /** Returns false if the note is a copy of an earlier one. `identifiers` are those of its resource. */
  addNote(text: string, metadata: NoteMetadata, identifiers: string[]): boolean {
    const { patient_id, id, resource_type: resourceType, encounter_id: encounterId, date } = metadata;
    // Without a patient, only the encounter relates two resources.
    const textKey = hashKey(patient_id, patient_id ? '' : encounterId, text);
    const identityKeys = [
      ...identifiers,
      id && `${resourceType}/${id}`,
      encounterId && date && `${encounterId} ${date}`,
    ]
      .filter(Boolean)
      // Exports that are combined may reuse an id for another encounter.
      .map((identity) => hashKey(textKey, encounterId, identity));
    const isKnown = identityKeys.some((key) => this.#identityKeys.has(key));
    for (const key of identityKeys) this.#identityKeys.add(key);

    if (!patient_id && !encounterId) return !isKnown;

    const documents = this.#documents.getOrInsert(textKey, []);
    const original = documents.find(
      (document) => !document.resourceTypes.includes(resourceType) && matchesEvent(document, metadata),
    );
    original?.resourceTypes.push(resourceType);
    if (isKnown || original) return false;
    documents.push({ encounterId, date, resourceTypes: [resourceType] });
    return true;
  }
}
