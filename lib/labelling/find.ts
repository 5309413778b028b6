import { TextAnnotator } from '../annotate/text-annotator.js';
import { type Lexicon, parseLexicon } from '../lexicon/lexicon.js';
import { toPhraseKey } from '../lexicon/phrases.js';
import type { Handle } from '../runtime/addon.js';
import { createArgumentError } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import { parseOptions } from '../runtime/options.js';
import type { NewChunks } from '../text/native.js';
import { tokenizeChunks } from './chunk-pieces.js';
import { type Mention, MentionReader } from './mention.js';
import { loadNative } from './native.js';
import { type FindOptions, findSchema } from './options.js';
import { compileRules, type RuleOptions } from './rules.js';
import { runSteps } from './steps.js';

/** Disposal frees the compiled rules without waiting for garbage collection. */
export interface MentionFinder extends Disposable {
  /** Returns the mentions in `text`, in order of position. */
  (text: string): Mention[];
}

/** Compiles `options` once, and returns the equivalent of `findMentions` for repeated calls. */
export function createMentionFinder(options: FindOptions): MentionFinder {
  const { triggers, lemmatize, headers, language, termsOnly, ...category } = parseOptions(
    findSchema,
    options,
  );
  if (!category.terms && !category.measures)
    throw new LexitailError('BAD_OPTION', 'options must include terms or measures');
  const lexicon = parseLexicon({ categories: { options: category }, triggers }, 'findMentions');
  const { terms, measures } = lexicon.categories.options;
  if (terms.length > 0 && measures.length === 0 && !terms.some(toPhraseKey))
    throw new LexitailError('BAD_VALUE', 'terms contains no words, and can never match');
  return createCategoryFinder(lexicon, 'options', { lemmatize, headers, language, termsOnly });
}

/** Returns a finder that gives the mentions that `label` gives for the category `name` of `lexicon`. */
export function createCategoryFinder(lexicon: Lexicon, name: string, options: RuleOptions): MentionFinder {
  const rules = runSteps(
    compileRules({ ...lexicon, categories: { [name]: lexicon.categories[name] } }, options),
  );
  const resources = new DisposableStack();
  const labeller = resources.use(loadNative().createLabeller(rules.tables));
  const annotator = resources.use(new TextAnnotator(rules.scan));
  const createAnnotator = ({ firstId, lines }: NewChunks): Handle<'annotator'> =>
    loadNative().createMentionAnnotator({
      labeller,
      firstId,
      pieces: tokenizeChunks(lines, rules.tokenizer),
    });
  function findInText(text: string): Mention[] {
    if (typeof text !== 'string') throw createArgumentError('text', 'a string', text, 'BAD_VALUE');
    return new MentionReader(rules, annotator.annotateText(text, createAnnotator)).readNoteLabels()[0]
      .mentions;
  }
  return Object.assign(findInText, { [Symbol.dispose]: () => resources.dispose() });
}

let cache: { key: string | undefined; finder: MentionFinder } | undefined;

/** Returns undefined for options that JSON cannot represent, such as a cycle, so that validation reports them. */
function createCacheKey(options: FindOptions): string | undefined {
  try {
    return JSON.stringify(options);
  } catch {
    return undefined;
  }
}

/**
 * Returns the mentions in `text`, in order of position, each with its context flags. The most recently compiled
 * `options` are cached.
 */
export function findMentions(text: string, options: FindOptions): Mention[] {
  const key = createCacheKey(options);
  if (!cache || key === undefined || cache.key !== key) {
    const finder = createMentionFinder(options);
    cache?.finder[Symbol.dispose]();
    cache = { key, finder };
  }
  return cache.finder(text);
}
