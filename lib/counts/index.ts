export { count } from './count.js';
export { type Counter, createCounter } from './counter.js';
export { type CountSettings, type Counts, type DatasetCounts, spectrumOf } from './counts.js';
export { merge } from './merge.js';
export type { CountOptions, MergeOptions } from './options.js';
export { readCounts } from './read-file.js';
export { writeCounts } from './write-file.js';
