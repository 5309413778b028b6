export type { ReadNumbersOptions } from './options.js';
export { type Numbers, readNumbers } from './read.js';
