export { type Cluster, type ClusterAssignment, type Clustering, clusterNotes } from './cluster.js';
export { inferTopics, type NoteTopics, type TopicRow } from './infer.js';
export { readTopicModel, type TopicModel, writeTopicModel } from './model.js';
export type { ClusterNotesOptions, InferTopicsOptions, TrainTopicModelOptions } from './options.js';
export type {
  ConvergencePoint,
  GroupPrevalence,
  Topic,
  TopicCandidate,
  TopicPrior,
  TopicSummary,
} from './summary.js';
export { type TrainedTopicModel, trainTopicModel } from './train.js';
