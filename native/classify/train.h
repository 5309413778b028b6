#pragma once

#include <string>
#include <vector>

#include "classify/cross_validation.h"
#include "classify/predictor.h"
#include "classify/training_set.h"

namespace lexitail::learning {

struct TrainOptions {
  Learner learner;
  std::vector<double> penalties;  // the anchor learner uses the first
  uint32_t treeCount;
  bool balance;           // for a forest: undersample the majority class to the minority's size
  bool scoresForest;      // whether a forest's result has `probabilities`
  bool usesNegatedNotes;  // whether to fit to them as a class; each fold must then have one
  uint32_t minSources;    // the minimum source count of a suggestion
  uint32_t maxSuggestions;
  uint64_t seed;
  unsigned threads;
};

// Each vector is indexed by note.
struct TrainingNotes {
  std::vector<uint8_t> labels;  // NoteLabel
  std::vector<uint8_t> sources, folds;
  std::vector<Bins> bins;  // see fitSvm
};

struct Suggestion {
  std::string term;
  double weight;
  size_t noteCount;
};

struct TrainingResult {
  StoredModel model;
  size_t featureCount = 0, noteCount = 0;  // used in the fit
  double anchoredShare = 0, penalty = 0;
  std::vector<double> heldOutScores;  // empty for a forest
  // By note, without regard to its label: held out, except that a forest has been fitted to some of the
  // notes.
  std::vector<double> probabilities;
  std::vector<double> binWeights;
  std::vector<Suggestion> suggestions;
};

TrainingResult trainClassifier(FeatureTable featureTable, DenseTable denseTable, const TrainingNotes& notes,
                               const TrainOptions& options, JobContext& job);

}  // namespace lexitail::learning
