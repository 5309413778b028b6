#pragma once

#include <vector>

#include "topics/tensor.h"

namespace lexitail::topics {

struct FactorizationOptions {
  uint32_t rank;
  uint32_t startCount;
  uint64_t seed;
  unsigned threads;
};

// Row-major matrices with `rank` columns, one for each cluster.
struct Factors {
  std::vector<float> notes;           // the scores of `refineClusters`
  std::vector<float> phrases, words;  // each column has the norm 1
};

// Fits X[d, p, w] ≈ Σ notes[d, r]·phrases[p, r]·words[w, r] with non-negative factors, by hierarchical
// alternating least squares (Cichocki and Phan, 2009). Refines the clusters of the best of `startCount`
// random starts, and fits the phrases and words to those clusters. Advances `job` by 1 for each start. The
// result does not depend on the thread count.
Factors factorizeTensor(const Tensor& tensor, const FactorizationOptions& options, JobContext& job);

}  // namespace lexitail::topics
