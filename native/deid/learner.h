#pragma once

#include <vector>

#include "deid/train.h"

namespace lexitail::deid {

struct TrainingNote {
  TokenList tokens;
  ContextFeatures context;
  std::vector<PatternSpan> patternSpans;
  std::vector<Label> labels;
};

// Tokens that have label 0 before and after them.
struct Segment {
  const TrainingNote* note;
  int begin, end;
};

// `Weights` before quantization, in the same layout.
struct FloatWeights {
  explicit FloatWeights(size_t typeCount);
  // Returns the offset of the feature's weights in `rows`.
  size_t addFeature(uint32_t hash);
  void addWeights(const FloatWeights& other);

  size_t labelCount, stride;
  std::vector<float> transitions;
  FeatureIndex index;
  LargeVector<float> rows;
};

// One run of subgradient descent on the structured hinge loss. Returns the average of its iterates.
FloatWeights learnWeights(std::vector<Segment> segments, const TrainOptions& options, size_t run,
                          JobContext& job);

}  // namespace lexitail::deid
