#pragma once

// The Kolmogorov–Smirnov distance: the supremum of the gap between the empirical CDF and a model's CDF. It is
// attained at the left or right limit of an observed value.

#include <algorithm>
#include <vector>

#include "fit/suffix_sums.h"
#include "fit/tail.h"

namespace lexitail {

// A model's P(X ≥ value) and P(X > value).
struct Survival {
  double inclusive, exclusive;
};

// The left or right limit of a bin's value.
struct GapLocation {
  size_t bin = 0;
  bool isRightLimit = false;
};

// Branch and bound over the bins. Both survival functions are non-increasing, so their values at the ends of
// an interval bound the gap inside it, and an interval that cannot increase the distance is pruned. Buffers
// are reused between searches.
class KsSearch {
 public:
  // Returns max(lowerBound, distance) over the bins from `firstBin`. Once that is known to exceed `cutoff`,
  // returns any value greater than `cutoff`. `computeSurvival(bin)` returns the model's Survival.
  template <class ComputeSurvival>
  double computeDistance(const SuffixSums& suffixSums, size_t firstBin, double lowerBound, double cutoff,
                         const ComputeSurvival& computeSurvival) {
    const double inverseCount = 1 / suffixSums[firstBin].count;
    double maxGap = lowerBound;
    const auto evaluateGap = [&](size_t bin) {
      const Survival survival = computeSurvival(bin);
      const double leftGap = std::abs(survival.inclusive - suffixSums[bin].count * inverseCount);
      const double rightGap = std::abs(survival.exclusive - suffixSums[bin + 1].count * inverseCount);
      if (std::max(leftGap, rightGap) > maxGap) {
        maxGap = std::max(leftGap, rightGap);
        maxGapLocation = {bin, rightGap > leftGap};
      }
      return survival;
    };

    if (maxGapLocation.bin > firstBin) evaluateGap(maxGapLocation.bin);
    if (maxGap > cutoff) return maxGap;
    intervals_.assign({{firstBin, suffixSums.getBinCount(), evaluateGap(firstBin).exclusive, 0}});
    // Breadth first, because a large gap found early prunes the most.
    for (size_t next = 0; next < intervals_.size() && maxGap <= cutoff; ++next) {
      const auto [low, high, lowExclusive, highInclusive] = intervals_[next];
      const double bound = std::max(suffixSums[low + 1].count * inverseCount - highInclusive,
                                    lowExclusive - suffixSums[high].count * inverseCount);
      if (high - low < 2 || bound <= maxGap) continue;
      const size_t middle = (low + high) / 2;
      const auto [inclusive, exclusive] = evaluateGap(middle);
      intervals_.push_back({low, middle, lowExclusive, inclusive});
      intervals_.push_back({middle, high, exclusive, highInclusive});
    }
    return maxGap;
  }

  // From the last search whose distance exceeded its `lowerBound`. The next search evaluates it first.
  GapLocation maxGapLocation;

 private:
  // The bins strictly between `low` and `high`, with the model's survival at both ends.
  struct BinInterval {
    size_t low, high;
    double lowExclusive, highInclusive;
  };

  std::vector<BinInterval> intervals_;
};

// The KS distance between `tail` and `model`. `lowerBound` and `cutoff` are as in `computeDistance`.
inline double computeKsDistance(const Tail& tail, const Model& model, double lowerBound = 0,
                                double cutoff = 1) {
  SuffixSums suffixSums;
  suffixSums.accumulateBins(tail.bins);
  return KsSearch().computeDistance(suffixSums, 0, lowerBound, cutoff, [&](size_t bin) {
    tail.job.throwIfStopped();
    const double x = tail.bins[bin].value;
    const double inclusive = std::exp(model.computeLogSurvival(x));
    return Survival{inclusive,
                    tail.support.discrete ? inclusive - std::exp(model.computeLogMass(x)) : inclusive};
  });
}

}  // namespace lexitail
