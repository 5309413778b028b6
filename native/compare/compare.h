#pragma once

#include <array>
#include <optional>
#include <vector>

#include "compare/design.h"
#include "compare/permutations.h"
#include "compare/word_tests.h"
#include "fit/spectrum.h"

namespace lexitail {

struct ComparisonOptions {
  DesignOptions design;
  size_t permutationCount;
  std::optional<double> xmin;  // if absent, it is found by the scan
  uint64_t seed;
  unsigned threads;
};

struct Comparison {
  struct Side {
    size_t noteCount = 0, unitCount = 0, sourceCount = 0;
    uint64_t tokenCount = 0;
    Spectrum spectrum;  // of the side or, if it is the larger, of one subsample at the other's token count
  };

  std::array<Side, 2> sides;
  size_t sharedUnitCount = 0;
  size_t sourceCount = 0;  // the units whose patient is not blank
  // The remaining members are set only if both sides have tokens.
  double logAssignmentCount = 0;
  double xmin = 0;  // NaN if the samples are too small to choose one
  std::vector<Replicate> replicates;
  WordTests words;
};

// Advances `job` by `options.permutationCount` + 1, if both sides have tokens.
Comparison compareGroups(const Corpus& corpus, const ComparisonOptions& options, JobContext& job);

}  // namespace lexitail
