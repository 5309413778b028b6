// Identifiers as numbers: the start, the end and the index in `types` of each.

import type { Identifier } from './types.js';

export function packIdentifiers(identifiers: Identifier[], types: readonly string[]): Uint32Array {
  const spans = new Uint32Array(3 * identifiers.length);
  for (let i = 0; i < identifiers.length; i++) {
    spans[3 * i] = identifiers[i].start;
    spans[3 * i + 1] = identifiers[i].end;
    spans[3 * i + 2] = types.indexOf(identifiers[i].type);
  }
  return spans;
}

export function unpackIdentifiers(spans: Uint32Array | Float64Array, types: readonly string[]): Identifier[] {
  const identifiers: Identifier[] = [];
  for (let i = 0; i < spans.length; i += 3)
    identifiers.push({ type: types[spans[i + 2]], start: spans[i], end: spans[i + 1] });
  return identifiers;
}
