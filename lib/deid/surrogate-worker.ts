// Replaces identifiers on a worker thread. Cloning an object is slow, so the identifiers are packed.

import { packIdentifiers, unpackIdentifiers } from './packed-identifiers.js';
import { createReplacer, type SurrogateSettings } from './replace.js';

export interface SurrogateRequest {
  settings: SurrogateSettings;
  types: readonly string[];
  notes: { text: string; patient: string; spans: Uint32Array }[];
}

export type SurrogateResponse = { text: string; spans: Uint32Array }[];

export default function replaceNotes({ settings, types, notes }: SurrogateRequest): SurrogateResponse {
  const replaceIdentifiers = createReplacer(settings);
  return notes.map(({ text, patient, spans }) => {
    const result = replaceIdentifiers({ text, patient, identifiers: unpackIdentifiers(spans, types) });
    return { text: result.text, spans: packIdentifiers(result.identifiers, types) };
  });
}
