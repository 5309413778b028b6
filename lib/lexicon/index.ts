export { readLexicon, writeLexicon } from './file.js';
export { type ImportResult, importTerms } from './import.js';
export type { Category, Context, ContextRule, Lexicon, LexiconInput, Measure, Triggers } from './lexicon.js';
export type { ImportOptions } from './options.js';
