#pragma once

// The divergence, α and the vocabulary size of the two sides, as observed and in each permutation.

#include <array>
#include <vector>

#include "compare/relabeller.h"
#include "compare/word_columns.h"

namespace lexitail {

struct PermutationOptions {
  size_t permutationCount;
  double xmin;  // NaN if α is not estimated
  uint64_t seed;
  unsigned threads;
};

// The side with fewer tokens is measured whole. The other has the mean over subsamples of that size.
struct SideStatistics {
  double alpha = 0;  // NaN unless the tail has a count above xmin
  double tailSize = 0;
  double typeCount = 0;
  double tokenCount = 0;
};

struct Replicate {
  double divergence = 0;  // Jensen–Shannon, in bits, over all the tokens; accurate to about six digits
  std::array<SideStatistics, 2> sides{};
};

// Returns the observed assignment, followed by the permutations. Advances `job` once for each.
std::vector<Replicate> runPermutations(const Design& design, const Relabeller& relabeller,
                                       const WordColumns& columns, const PermutationOptions& options,
                                       JobContext& job);

}  // namespace lexitail
