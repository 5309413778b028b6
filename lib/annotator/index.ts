export type { Annotation } from './annotations.js';
export { type AnnotatedRow, type Annotator, createAnnotator, type FailedRow } from './annotator.js';
export type { AnnotatorOptions } from './options.js';
