#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/random.h"

namespace lexitail {

// Draws terms in proportion to count^0.75, in constant time, by Walker's alias method.
class NegativeSampler {
 public:
  explicit NegativeSampler(std::span<const uint64_t> counts);

  uint32_t drawTerm(Random& random) const {
    const uint64_t bits = random.drawBits();
    const auto term = static_cast<uint32_t>((bits >> 32) * columns_.size() >> 32);
    const AliasColumn column = columns_[term];
    // Branchless, because the comparison is unpredictable.
    const uint32_t keepMask = -static_cast<uint32_t>(static_cast<uint32_t>(bits) < column.threshold);
    return (term & keepMask) | (column.alias & ~keepMask);
  }

 private:
  struct AliasColumn {
    uint32_t threshold;  // the probability of the column's own term, times 2^32
    uint32_t alias;
  };

  std::vector<AliasColumn> columns_;
};

}  // namespace lexitail
