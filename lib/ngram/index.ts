export { generateNotes } from './generate.js';
export { loadNgramModel, type NgramModel } from './model.js';
export type { GenerateOptions, NgramFileOptions, NgramTrainOptions, PerplexityOptions } from './options.js';
export { type Perplexity, perplexity } from './perplexity.js';
export { type NgramTraining, trainNgramModel } from './train.js';
