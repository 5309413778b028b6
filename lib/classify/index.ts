export type {
  Classifier,
  Covariate,
  CrossValidation,
  FeatureKind,
  LabelAgreement,
  Learner,
  Suggestion,
  Training,
} from './classifier.js';
export { readClassifier, writeClassifier } from './file.js';
export type { PredictOptions, TrainOptions } from './options.js';
export { type Prediction, predict } from './predict.js';
export { train } from './train.js';
