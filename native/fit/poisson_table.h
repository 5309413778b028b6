#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/random.h"

namespace lexitail {

// Draws from a Poisson distribution by inversion. The leading bits of the uniform variate nearly always
// determine the result, so the others are drawn only when they are needed.
class PoissonTable {
 public:
  static constexpr int kPrefixBits = 10;
  static constexpr double kMaxMean = 100;

  // `mean` must be at most kMaxMean.
  explicit PoissonTable(double mean);

  // Uses the low kPrefixBits of `randomBits`.
  uint32_t drawCount(uint64_t randomBits, Random& random) const {
    const uint64_t prefix = randomBits % kPrefixCount;
    const uint8_t count = countsByPrefix_[prefix];
    return count < kUndetermined ? count : searchCdf(prefix, random);
  }

 private:
  static constexpr uint64_t kPrefixCount = uint64_t{1} << kPrefixBits;
  static constexpr uint8_t kUndetermined = 128;

  uint32_t searchCdf(uint64_t prefix, Random& random) const;

  std::vector<double> cdf_;  // ends with 1
  // The count for each prefix, or kUndetermined plus a lower bound of it.
  std::array<uint8_t, kPrefixCount> countsByPrefix_{};
};

}  // namespace lexitail
