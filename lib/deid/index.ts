export type { Deidentifier } from './deidentifier.js';
export { type DeidEvaluation, type DeidScores, evaluateDeidentifier } from './evaluate.js';
export type { ExampleSource } from './examples.js';
export { readDeidentifier, writeDeidentifier } from './file.js';
export { deidentifyText, findIdentifiers } from './find.js';
export { type DeidentifiedNote, deidentifyNotes } from './notes.js';
export type {
  DeidentifyNotesOptions,
  DeidentifyTextOptions,
  EvaluateDeidentifierOptions,
  FindIdentifiersOptions,
  TrainDeidentifierOptions,
} from './options.js';
export type { DeidentifiedText } from './replace.js';
export { trainDeidentifier } from './train.js';
export { IDENTIFIER_TYPES, type Identifier, type LabelledText } from './types.js';
