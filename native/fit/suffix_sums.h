#pragma once

#include <span>
#include <vector>

#include "fit/spectrum.h"

namespace lexitail {

// Sums over the observations in one bin and all later bins.
struct SuffixSum {
  double count;
  double logSum;  // Σ ln(x / the bin's value)
};

// One SuffixSum per bin, followed by an empty one.
class SuffixSums {
 public:
  void accumulateBins(std::span<const Bin> bins) {
    counts_.resize(bins.size() + 1);
    logSums_.resize(bins.size() + 1);
    const std::span counts(counts_), logSums(logSums_);
    double count = counts.back() = 0;
    double logSum = logSums.back() = 0;
    double previousLog = 0;
    for (size_t i = bins.size(); i-- > 0;) {
      logSums[i] = logSum += count * (previousLog - bins[i].log);
      counts[i] = count += bins[i].count;
      previousLog = bins[i].log;
    }
  }

  SuffixSum operator[](size_t bin) const { return {counts_[bin], logSums_[bin]}; }
  size_t getBinCount() const { return counts_.size() - 1; }

 private:
  // With one array of pairs, the compiler packs both sums into one register, which serializes them.
  std::vector<double> counts_, logSums_;
};

}  // namespace lexitail
