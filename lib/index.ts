export { type Analysis, analyze } from './analysis/analyze.js';
export type { DatasetAnalysis } from './analysis/dataset.js';
export * from './analysis/findings/index.js';
export * from './analysis/inspect/index.js';
export type { AnalyzeOptions } from './analysis/options.js';
export * from './analysis/stability/index.js';
export type { Vocabulary } from './analysis/vocabulary/describe.js';
export {
  type DocumentFrequencies,
  documentFrequencies,
  type TfIdf,
  tfIdf,
} from './analysis/vocabulary/documents.js';
export type { DocumentFrequenciesOptions, TfIdfOptions } from './analysis/vocabulary/options.js';
export * from './annotator/index.js';
export * from './compare/index.js';
export * from './counts/index.js';
export * from './duplicates/index.js';
export * from './fit/index.js';
export * from './fit/numbers/index.js';
export * from './ingest/index.js';
export * from './ngram/index.js';
export * from './plan/index.js';
export { drawPlan } from './render/figures/draw-plan.js';
export { type ErrorCode, LexitailError } from './runtime/errors.js';
export type { AbortOptions } from './runtime/options.js';
export type { Path } from './runtime/path.js';
export type { Progress } from './runtime/task.js';
export { type SyntheticNote, simulateNotes } from './synthetic/notes.js';
export type { SimulateNotesOptions } from './synthetic/options.js';
export { findSections } from './text/find-sections.js';
export type { FindSectionsOptions, TokensOptions } from './text/options.js';
export type { Section } from './text/section-reader.js';
export type { Tokenize } from './text/tokenizers/tokenizer.js';
export { tokens } from './text/tokens.js';
