#pragma once

#include <array>
#include <string>
#include <vector>

#include "deid/model.h"
#include "runtime/job_context.h"

namespace lexitail::deid {

struct Example {
  std::string text;
  std::vector<Span> spans;  // sorted and disjoint
};

struct TrainOptions {
  size_t typeCount;
  uint32_t epochs;
  // The number of taggers that are trained independently and averaged.
  uint32_t runs;
  // The loss for a token of a span that is labelled 0. Any other wrong label has loss 1.
  float missCost;
  // Only this many features, those with the largest weights, are kept.
  size_t maxFeatureCount;
  uint64_t seed;
  unsigned threads;
};

struct TrainingResult {
  std::string weights;
  size_t featureCount = 0;
  // By certain pattern: the number of its matches, and by type, the number that are exactly a span.
  std::array<uint32_t, kCertainPatternCount> matchCounts{};
  std::vector<uint32_t> agreementCounts;
};

// Trains a structured SVM by averaged stochastic subgradient descent. The result does not depend on
// `options.threads`. `job` advances once per epoch of each run.
TrainingResult trainTagger(const std::vector<Example>& examples, const WordList& words,
                           const TrainOptions& options, JobContext& job);

}  // namespace lexitail::deid
