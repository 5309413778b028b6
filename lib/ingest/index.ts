export type { Row } from '../io/formats/rows.js';
export type { IgnoredInput } from '../io/ignored-input.js';
export type { Source } from '../io/source.js';
export type { IngestStatistics } from './statistics.js';
