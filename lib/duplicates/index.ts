export { type Duplicates, findDuplicates } from './find-duplicates.js';
export type { DuplicatesOptions } from './options.js';
