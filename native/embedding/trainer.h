#pragma once

#include <span>
#include <vector>

#include "embedding/negative_sampler.h"
#include "embedding/skip_gram.h"
#include "embedding/window_rows.h"
#include "embedding/window_step.h"

namespace lexitail {

// The state that the threads share. A term's row index is its index in `trainingTerms`.
struct Weights {
  struct TermEntry {
    uint32_t row = 0;
    uint32_t keepThreshold = 0;  // the probability that subsampling keeps an occurrence, times 2^31
  };

  Weights(const TermStream& stream, std::span<const uint32_t> trainingTerms, std::span<const uint64_t> counts,
          const SkipGramOptions& options, Random random, const JobContext& job);

  // For TermStream::kGap the index wraps to entry 0, whose `keepThreshold` is 0.
  TermEntry getTermEntry(uint32_t id) const { return terms[id + 1]; }

  size_t stride;
  std::vector<TermEntry> terms;
  NegativeSampler negativeSampler;
  LargeVector<float> inputs;
  LargeVector<float> outputs;
};

// The training state of one thread.
class Trainer {
 public:
  Trainer(const TermStream& stream, Weights& weights, const SkipGramOptions& options, const JobContext& job);

  // Trains on the words in [begin, end), with the learning rate decreasing linearly from `firstRate` to
  // `lastRate`.
  void trainRange(uint64_t begin, uint64_t end, double firstRate, double lastRate, Random random);

 private:
  // The range of `rows_` whose words are window centres.
  struct CentreRange {
    size_t begin, end;
    double firstRate, lastRate;
  };

  void subsampleWords(uint64_t begin, uint64_t end, Random& random);
  void drawOutputs(const CentreRange& centres, Random& random);
  template <class Floats>
  LEXITAIL_INLINE inline void trainWindows(const CentreRange& centres, Random& random);

  float* getInputRow(size_t position) { return &weights_.inputs[rows_[position] * weights_.stride]; }
  float* getOutputRow(uint32_t row) { return &weights_.outputs[row * weights_.stride]; }

  const TermStream& stream_;
  Weights& weights_;
  const SkipGramOptions& options_;
  const JobContext& job_;
  WindowStep step_;
  WindowRows localRows_;
  LargeVector<float> paddingRow_;  // zeroed before each step, so it does not change the inputs
  size_t outputsPerCentre_;        // its own row, its negatives, and padding to a multiple of kOutputsPerStep
  std::vector<float*> negatives_;  // the active sets, each of `outputsPerCentre_` rows
  size_t centreCount_ = 0;         // processed so far

  // For the words of the current note that subsampling kept:
  std::vector<uint32_t> rows_;
  std::vector<float*> inputs_;
  std::vector<float*> outputs_;
};

}  // namespace lexitail
