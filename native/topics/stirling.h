#pragma once

#include <cstdint>
#include <vector>

namespace lexitail::topics {

// A run is the tokens of one word in one note. A longer run than this is split, since S(n, t) approaches n!
// and 171! overflows a double.
inline constexpr uint32_t kMaxRunLength = 160;

// The generalized Stirling numbers S(n, t): the total weight of the ways in which a Pitman–Yor process seats
// n tokens at t tables. S(n + 1, t) = S(n, t − 1) + (n − t·discount) S(n, t).
class StirlingTable {
 public:
  explicit StirlingTable(double discount) : values_(getIndex(kMaxRunLength + 1, 0)) {
    values_[0] = 1;
    for (uint32_t n = 0; n < kMaxRunLength; ++n) {
      for (uint32_t t = 1; t <= n; ++t)
        values_[getIndex(n + 1, t)] = get(n, t - 1) + (n - t * discount) * get(n, t);
      values_[getIndex(n + 1, n + 1)] = 1;
    }
  }

  // The position of (n, t) in a triangular array, for t ≤ n.
  static constexpr uint32_t getIndex(uint32_t n, uint32_t t) { return n * (n + 1) / 2 + t; }

  double get(uint32_t n, uint32_t t) const { return values_[getIndex(n, t)]; }

  // The mean of t when P(t) is proportional to S(n, t)·weight^t.
  double computeMeanTableCount(uint32_t n, double weight) const {
    // Horner's rule, from the end at which the powers are at most 1.
    const bool isLarge = weight > 1;
    const double ratio = isLarge ? 1 / weight : weight;
    double sum = 0, moment = 0;
    for (uint32_t i = 0; i < n; ++i) {
      const uint32_t t = isLarge ? i + 1 : n - i;
      sum = sum * ratio + get(n, t);
      moment = moment * ratio + t * get(n, t);
    }
    return moment / sum;
  }

 private:
  std::vector<double> values_;
};

}  // namespace lexitail::topics
