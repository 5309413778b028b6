export { type EmbedResult, embed } from './embed.js';
export { type Embedding, readEmbedding } from './embedding.js';
export type { EmbedOptions, EmbedTrainingSettings, ReadEmbeddingOptions, SimilarOptions } from './options.js';
export { type Neighbour, type Similar, similar } from './similar.js';
export { type SuggestedTerm, suggestTerms, type TermSuggestions } from './suggest.js';
export type { SuggestOptions } from './suggest-options.js';
