export type { Category } from './categories.js';
export { type InspectedTable, type Inspection, inspect } from './inspect.js';
export type { InspectOptions } from './options.js';
export type { UnknownHeader } from './unknown-headers.js';
