// The exports of native/binding/classify.cc.

import type { ChunkDefinitions } from '../labelling/native.js';
import { type Handle, type Job, loadAddon } from '../runtime/addon.js';
import type { Classifier, Learner, Suggestion } from './classifier.js';

export interface TrainingHandles {
  set: Handle<'training set'>;
  labeller: Handle<'labeller'>;
}

/** `Bins` in native/classify/linear.h. */
export interface NativeBins {
  columnCount: number;
  binCount: number;
  indices: Uint32Array;
}

/** See native/classify/train.h. */
export interface NativeTrainingRequest {
  wordFeatures?: Handle<'features'>;
  denseFeatures?: Handle<'dense features'>;
  labels: Uint8Array;
  sources: Uint8Array;
  folds: Uint8Array;
  bins: NativeBins[];
  learner: Learner;
  penalties: Float64Array;
  trees: number;
  balance: boolean;
  scoresForest: boolean;
  usesNegatedNotes: boolean;
  minSources: number;
  suggestions: number;
  seed: number;
  threads: number;
}

/** `TrainingResult` in native/classify/train.h. */
export interface NativeTrainingResult extends Pick<Classifier, 'features' | 'parameters'> {
  featureCount: number;
  /** The number of notes that the model was fitted on. */
  notes: number;
  anchoredShare: number;
  penalty: number;
  heldOutScores: Float64Array;
  probabilities: Float64Array;
  binWeights: Float64Array;
  suggestions: Suggestion[];
}

interface Exports {
  /** After this call, `labeller` assigns an id to every word that it scans. */
  createTrainingSet(labeller: Handle<'labeller'>, options: { learner: Learner }): Handle<'training set'>;
  /** The annotator adds notes to `set`, and returns what `TrainingSet::addBlock` does. */
  createTrainingAnnotator(set: Handle<'training set'>, definitions: ChunkDefinitions): Handle<'annotator'>;
  /** Must precede `selectFeatures`. Each list has a word on each line. */
  extractDenseFeatures(
    request: TrainingHandles &
      Record<'topics' | 'iterations' | 'minCount' | 'memoryBudget' | 'seed' | 'threads', number> &
      Record<'stopWords' | 'positiveWords' | 'negativeWords', string>,
  ): Job<Handle<'dense features'>>;
  /** Consumes `set`. */
  selectFeatures(request: TrainingHandles & { minCount: number; threads: number }): Job<Handle<'features'>>;
  /** Consumes the features. */
  trainClassifier(request: NativeTrainingRequest): Job<NativeTrainingResult>;
  /** Adds the classifier's words to `labeller`, so it must be called before any chunk is defined. */
  loadPredictor(labeller: Handle<'labeller'>, classifier: Classifier): Job<Handle<'predictor'>>;
  /** The annotator returns each note's score and the index of its label; see native/classify/predictor.h. */
  createPredictionAnnotator(
    predictor: Handle<'predictor'>,
    definitions: ChunkDefinitions,
  ): Handle<'annotator'>;
}

export const loadNative = loadAddon<Exports>;
