#pragma once

// Draws the assignments of rows to sides that the null hypothesis makes as likely as the observed one, and
// subsamples a side to a token count. docs/compare.md gives the reasons for the scheme.

#include <span>
#include <vector>

#include "compare/design.h"
#include "runtime/random.h"

namespace lexitail {

// All members are thread-safe. Borrows `design`.
class Relabeller {
 public:
  Relabeller(const Design& design, Random random);

  // Writes a side for each row. Units on one side exchange sides, and a shared unit is permuted within.
  void drawSides(Random& random, std::span<uint8_t> sides) const;

  // ln of the number of assignments that `drawSides` can give.
  double computeLogAssignmentCount() const;

  // Calls `visit(row)` for the rows on `side`, in a fixed random order that starts at index `start`, until
  // their token count is nearest to `tokenCount`. Visits at least one row, and returns the token count.
  template <class Visit>
  uint64_t visitSubsample(std::span<const uint8_t> sides, uint8_t side, size_t start, uint64_t tokenCount,
                          const Visit& visit) const {
    uint64_t total = 0;
    for (size_t step = 0, index = start; step < rowOrder_.size(); ++step, ++index) {
      if (index == rowOrder_.size()) index = 0;
      const uint32_t row = rowOrder_[index];
      if (sides[row] != side) continue;
      if (total > 0 && total + design_.rowTokenCounts[row] / 2 >= tokenCount) break;
      total += design_.rowTokenCounts[row];
      visit(row);
    }
    return total;
  }

 private:
  struct Stratum {
    std::vector<uint32_t> units;
    uint32_t firstSideCount = 0;
  };

  uint32_t countBlocks(const Design::Unit& unit) const;

  const Design& design_;
  std::array<Stratum, Design::kStratumCount> strata_;  // of the units that are on one side
  std::vector<uint32_t> sharedUnits_;
  bool swapsWholeSides_;
  std::vector<uint32_t> rowOrder_;
};

// Uniform on [0, count).
uint32_t drawIndex(Random& random, size_t count);

}  // namespace lexitail
