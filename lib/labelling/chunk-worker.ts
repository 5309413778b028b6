import { restoreVariant, type Variant, type VariantSettings } from '../text/variants.js';
import { tokenizeChunks } from './chunk-pieces.js';
import type { Pieces } from './native.js';

export interface TokenizeRequest {
  /** The same in every request to one worker. */
  settings: VariantSettings;
  lines: Uint8Array;
}

let tokenizer: Variant | undefined;

export default function tokenizeRequest({ settings, lines }: TokenizeRequest): Pieces {
  tokenizer ??= restoreVariant(settings);
  const { chunkCount, words, details } = tokenizeChunks(Buffer.from(lines.buffer), tokenizer);
  // A view would be cloned with all of its buffer.
  return { chunkCount, words: new Uint8Array(words), details: details.slice() };
}
