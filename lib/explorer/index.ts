export { type Explorer, explore } from './explore.js';
export type { ExploreOptions } from './options.js';
