#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classify/dense_features.h"
#include "classify/features.h"
#include "classify/forest.h"
#include "labelling/labeller.h"

namespace lexitail::learning {

enum class Learner : uint8_t { kAnchor, kForest, kSvm };

// The contents of a classifier file. docs/classifier-file.md describes the layout.
struct StoredModel {
  Learner learner = Learner::kAnchor;
  std::string features;
  std::string parameters;
  uint32_t version = 2;
};

// The mentions that are removed from a note's words, in training and in prediction alike.
Censoring selectCensoring(Learner learner, uint32_t version);

// The probability of a case from the log-odds of an anchor, of which `anchoredShare` of the cases have one,
// and the log-odds that a mention of the category affirms it.
double combineAnchorModels(double anchorLogOdds, double anchoredShare, double affirmationLogOdds);

// A decoded and validated model. Thread-safe.
class Predictor {
 public:
  // Adds the model's words to the labeller's `words`. Throws InputError if `model` is invalid.
  Predictor(const StoredModel& model, Dictionary& words);

  // For each note of `block`, its score and its NoteLabel.
  std::vector<double> predictBlock(labelling::Matcher& matcher, const ScannedBlock& block) const;

  // The score without regard to the note's label: an SVM's log-odds before covariates, and else a
  // probability.
  double computeScore(const FeatureSet& features, std::span<const float> denseFeatures) const;
  const FeatureIndex& getIndex() const { return index_; }
  const std::optional<DenseIndex>& getDenseIndex() const { return denseIndex_; }

 private:
  void decodeAnchorModel(const StoredModel& model);
  void decodeSvm(const StoredModel& model, Dictionary& words);

  Censoring censoring_;
  FeatureIndex index_;
  std::optional<Forest> forest_;
  std::optional<DenseIndex> denseIndex_;  // only in an SVM
  std::vector<double> weights_, affirmationWeights_, squaredIdfs_;
  double anchoredShare_ = 1;
};

}  // namespace lexitail::learning
