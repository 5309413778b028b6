#pragma once

#include <cstdint>
#include <vector>

#include "embedding/phrases.h"
#include "embedding/vectors.h"
#include "runtime/floats.h"

namespace lexitail {

struct SkipGramOptions {
  size_t dimensions;
  size_t window;
  size_t negatives;
  size_t epochs;
  uint64_t minCount;
  double subsample;  // 0 disables subsampling
  double rate;
  uint64_t seed;
  unsigned threads;
  Lanes lanes;
};

struct Embedding {
  Vectors vectors;             // in descending order of frequency
  std::vector<double> counts;  // by term
};

// Returns the terms that get a vector, in descending order of frequency.
std::vector<uint32_t> selectTrainingTerms(const TermStream& stream, uint64_t minCount);

// Skip-gram with negative sampling (Mikolov et al., 2013). Requires at least two terms. Windows do not cross
// note boundaries.
//
// The threads update shared rows without locks, as in word2vec (Hogwild), so updates are occasionally lost
// and the result is reproducible only on one thread. All these races are in window_step.h and window_rows.h.
// Advances `job` by one per word and epoch.
Embedding trainSkipGram(const TermStream& stream, const SkipGramOptions& options, JobContext& job);

}  // namespace lexitail
