#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "fit/poisson_table.h"
#include "runtime/random.h"

namespace lexitail {

// Distributes a fixed number of observations over cells, in time proportional to the number of cells. The
// cells are grouped, and each group's total is one conditional binomial draw.
//
// - A cell with a large mean is a group by itself.
// - The integer parts of the other means are one group. Its cells get independent Poisson counts, which are
//   multinomial given their sum. Their means are reduced so that the sum falls slightly short of the group's
//   total, and the remaining observations are drawn individually.
// - The fractional parts form cache-sized groups, whose observations are all drawn individually.
class Multinomial {
 public:
  // `meanCounts` has each cell's mean, and must sum to `total`.
  Multinomial(std::span<const double> meanCounts, double total);

  void drawCounts(Random& random, std::vector<uint64_t>& output) const;

 private:
  // Yields the first cell if 64 random bits are below `threshold`, and otherwise the second.
  struct AliasColumn {
    uint64_t threshold;
    std::array<uint32_t, 2> cells;
  };
  struct CellGroup {
    std::vector<AliasColumn> columns;
    double meanCount = 0;
    double probability = 0;  // conditional on the observation not being in an earlier group
  };
  struct PoissonCell {
    uint32_t cell, table;
  };

  static CellGroup createGroup(std::span<const uint32_t> cells, std::vector<double> means);
  void buildPoissonTables(std::span<const uint32_t> cells, std::span<const double> means);
  uint64_t drawPoissonCounts(Random& random, uint64_t limit, std::span<uint64_t> counts) const;

  size_t cellCount_;
  double total_;
  std::vector<CellGroup> groups_;  // the first has the integer parts, and may be empty
  std::vector<PoissonCell> poissonCells_;
  std::vector<PoissonTable> poissonTables_;  // one for each distinct mean
};

}  // namespace lexitail
