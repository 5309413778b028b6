import { createHash } from 'node:crypto';
import * as z from 'zod';
import { OptionError } from '../runtime/errors.js';
import { decodeLines, sliceAtLines } from '../runtime/lines.js';
import type { Task } from '../runtime/task.js';
import { findNounLemma } from './lemmas.js';
import { FOLDINGS, type Folding } from './native.js';
import { loadStopWords } from './stop-words.js';
import { createCustomTokenizer } from './tokenizers/custom.js';
import { TOKENIZERS, type TokenizerName } from './tokenizers/index.js';
import type { Tokenize, Tokenizer } from './tokenizers/tokenizer.js';

export interface WordOptions {
  tokenizer: TokenizerName | Tokenize;
  lemmatize: boolean;
  stopWords?: string | string[];
}

/**
 * The description of a variant stored in counts and models. It suffices to restore the variant, except for a
 * custom tokenizer function.
 */
export interface VariantSettings {
  name: string;
  /** A tokenizer's name, or `function` and a hash of the function's source. */
  tokenizer: string;
  lemmatize: boolean;
  stopWords: 'spacy' | string[] | null;
}

/** Validates settings read from a file. */
export const variantSettingsSchema: z.ZodType<VariantSettings> = z.object({
  name: z.string(),
  tokenizer: z.string(),
  lemmatize: z.boolean(),
  stopWords: z.union([z.literal('spacy'), z.array(z.string()), z.null()]),
});

/** A tokenizer configuration. All the variants of a job are counted in one pass. */
export interface Variant extends Tokenizer {
  settings: VariantSettings;
}

function getTokenizerId(tokenizer: WordOptions['tokenizer']): string {
  if (typeof tokenizer === 'string') return tokenizer;
  return `function ${createHash('sha256').update(String(tokenizer)).digest('hex').slice(0, 12)}`;
}

/** Applies `mapWord` to each word of a tokenizer. A word that maps to '' is dropped. */
function mapTokenizerWords(
  { folding, tokenize, tokenizeBatch, locateWords }: Tokenizer,
  mapWord: (word: string) => string,
): Tokenizer {
  return {
    folding,
    tokenize: (chunk) =>
      tokenize(chunk)
        .map(mapWord)
        .filter((word) => word !== ''),
    tokenizeBatch: tokenizeBatch && ((chunks) => tokenizeBatch(chunks).replace(/[^\t\n]+/g, mapWord)),
    locateWords:
      locateWords &&
      ((chunk) =>
        locateWords(chunk)
          .map((located) => ({ ...located, word: mapWord(located.word) }))
          .filter(({ word }) => word !== '')),
  };
}

export function createVariant({ tokenizer, lemmatize, stopWords }: WordOptions, name = 'main'): Variant {
  let result: Tokenizer =
    typeof tokenizer === 'string' ? TOKENIZERS[tokenizer] : createCustomTokenizer(tokenizer);
  const entries = stopWords === undefined ? null : loadStopWords(stopWords);
  if (entries) {
    // Stop words are tokenized like the notes, except clitics: without its apostrophe, "'d" would match the D of
    // "vitamin D".
    const { tokenize } = result;
    const stopWordSet = new Set(
      entries.flatMap((entry) => (/^['‘’]/.test(entry) ? [entry] : tokenize(entry))),
    );
    result = mapTokenizerWords(result, (word) => (stopWordSet.has(word) ? '' : word));
  }
  // Lemmatization follows stop word removal, because the noun lemma of "was" is "wa".
  if (lemmatize) result = mapTokenizerWords(result, findNounLemma);
  const settings = {
    name,
    tokenizer: getTokenizerId(tokenizer),
    lemmatize,
    stopWords: stopWords === 'spacy' ? ('spacy' as const) : entries,
  };
  return { ...result, settings };
}

/**
 * Restores the variant that a model was trained with. `customTokenize` is required if its tokenizer was a
 * function.
 */
export function restoreVariant(
  { name, tokenizer, lemmatize, stopWords }: VariantSettings,
  customTokenize?: Tokenize,
): Variant {
  const resolvedTokenizer = Object.hasOwn(TOKENIZERS, tokenizer)
    ? (tokenizer as TokenizerName)
    : customTokenize;
  if (!resolvedTokenizer)
    throw new OptionError(
      'tokenizer',
      `must be the function that this model was trained with (recorded as "${tokenizer}")`,
    );
  return createVariant({ tokenizer: resolvedTokenizer, lemmatize, stopWords: stopWords ?? undefined }, name);
}

/** Returns the main variant and, with `sensitivity`, the variants of the two appendices of Quiroz et al. */
export function createVariants(options: WordOptions & { sensitivity: boolean }): Variant[] {
  const main = createVariant(options);
  if (!options.sensitivity) return [main];
  if (main.folding === 'none')
    throw new OptionError(
      'sensitivity',
      (formatOption) =>
        `cannot be combined with ${formatOption('tokenizer', 'whitespace')}; use another tokenizer`,
    );
  return [
    main,
    createVariant({ ...options, tokenizer: 'spacy' }, 'spacy'),
    createVariant({ ...options, lemmatize: true, stopWords: options.stopWords ?? 'spacy' }, 'lemmas'),
  ];
}

/** Returns the strongest folding that all of `variants` allow. */
export function findCommonFolding(variants: Tokenizer[]): Folding {
  return FOLDINGS[Math.min(...variants.map(({ folding }) => FOLDINGS.indexOf(folding)))];
}

/** Returns one line of tab-separated words for each line of `chunks`, in several buffers. */
export async function tokenizeLines(chunks: Buffer, tokenizer: Tokenizer, task: Task): Promise<Buffer[]> {
  const { tokenize, tokenizeBatch } = tokenizer;
  const tokenizeLine = (line: string): string => {
    const words = tokenize(line);
    return words.length === 1 ? words[0] : words.join('\t');
  };
  const batches: Buffer[] = [];
  for (const slice of sliceAtLines(chunks)) {
    const lines = tokenizeBatch?.(slice.toString()) ?? `${decodeLines(slice).map(tokenizeLine).join('\n')}\n`;
    batches.push(Buffer.from(lines));
    await task.yieldToEventLoop();
  }
  return batches;
}
