#include "fit/multinomial.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

#include "runtime/alias.h"
#include "runtime/hash.h"

namespace lexitail {
namespace {

constexpr size_t kCellsPerGroup = 1024;
// The mean shortfall of the Poisson counts, in standard deviations.
constexpr double kShortfallDeviations = 2.5;

}  // namespace

Multinomial::Multinomial(std::span<const double> meanCounts, double total)
    : cellCount_(meanCounts.size()), total_(total), groups_(1) {
  std::vector<uint32_t> integerCells, fractionCells;
  std::vector<double> integerParts, fractions;
  for (uint32_t cell = 0; cell < cellCount_; ++cell) {
    const double mean = meanCounts[cell];
    const double integerPart = std::floor(mean);
    if (mean >= PoissonTable::kMaxMean) {
      groups_.push_back(createGroup({&cell, 1}, {mean}));
    } else {
      if (integerPart > 0) {
        integerCells.push_back(cell);
        integerParts.push_back(integerPart);
      }
      if (mean > integerPart) {
        fractionCells.push_back(cell);
        fractions.push_back(mean - integerPart);
      }
    }
    if (fractions.size() == kCellsPerGroup || (cell + 1 == cellCount_ && !fractions.empty()))
      groups_.push_back(createGroup(std::exchange(fractionCells, {}), std::exchange(fractions, {})));
  }
  groups_[0] = createGroup(integerCells, integerParts);
  buildPoissonTables(integerCells, integerParts);
  // Summed in reverse, so that the last group's probability is exactly 1.
  double remainingMean = 0;
  std::for_each(groups_.rbegin(), groups_.rend(), [&](CellGroup& group) {
    remainingMean += group.meanCount;
    group.probability = group.meanCount / remainingMean;
  });
}

Multinomial::CellGroup Multinomial::createGroup(std::span<const uint32_t> cells, std::vector<double> means) {
  CellGroup group{{}, std::accumulate(means.begin(), means.end(), 0.0)};
  group.columns.reserve(cells.size());
  for (const uint32_t cell : cells)
    group.columns.push_back({std::numeric_limits<uint64_t>::max(), {cell, cell}});
  for (double& mean : means) mean *= static_cast<double>(cells.size()) / group.meanCount;
  forEachAlias(std::move(means), [&](uint32_t column, double fraction, uint32_t aliasColumn) {
    group.columns[column] = {static_cast<uint64_t>(fraction * 0x1p64), {cells[column], cells[aliasColumn]}};
  });
  return group;
}

void Multinomial::buildPoissonTables(std::span<const uint32_t> cells, std::span<const double> means) {
  // The variance of the shortfall is that of the Poisson sum plus that of the binomial total.
  const double mean = groups_[0].meanCount;
  const double scale = 1 - kShortfallDeviations * std::sqrt((2 - mean / total_) / mean);
  if (!(scale > 0.5)) return;
  std::array<std::optional<uint32_t>, static_cast<size_t>(PoissonTable::kMaxMean)> tablesByMean;
  poissonCells_.reserve(cells.size());
  for (size_t i = 0; i < cells.size(); ++i) {
    std::optional<uint32_t>& table = tablesByMean[static_cast<size_t>(means[i])];
    if (!table) {
      table = static_cast<uint32_t>(poissonTables_.size());
      poissonTables_.emplace_back(scale * means[i]);
    }
    poissonCells_.push_back({cells[i], *table});
  }
}

// Returns the sum of the counts. If it would exceed `limit`, the counts are 0 instead. That decision depends
// only on their sum, so it does not bias them.
uint64_t Multinomial::drawPoissonCounts(Random& random, uint64_t limit, std::span<uint64_t> counts) const {
  const std::span tables(poissonTables_);
  uint64_t sum = 0;
  const auto drawCells = [&](auto cells) {
    uint64_t bits = random.drawBits();
    for (const auto [cell, table] : cells) {
      sum += counts[cell] = tables[table].drawCount(bits, random);
      bits >>= PoissonTable::kPrefixBits;
    }
  };
  constexpr size_t kCellsPerDraw = 64 / PoissonTable::kPrefixBits;
  std::span cells(poissonCells_);
  for (; cells.size() > kCellsPerDraw; cells = cells.subspan(kCellsPerDraw))
    drawCells(cells.first<kCellsPerDraw>());
  drawCells(cells);
  if (sum <= limit) return sum;
  std::ranges::fill(counts, 0);
  return 0;
}

void Multinomial::drawCounts(Random& random, std::vector<uint64_t>& output) const {
  output.assign(cellCount_, 0);
  const std::span counts(output);
  double remaining = total_;
  for (const CellGroup& group : groups_) {
    const double groupTotal = random.drawBinomial(remaining, group.probability);
    remaining -= groupTotal;
    auto drawCount = static_cast<uint64_t>(groupTotal);
    const std::span columns(group.columns);
    if (columns.size() == 1) {
      counts[columns[0].cells[0]] += drawCount;
      continue;
    }
    if (&group == groups_.data()) drawCount -= drawPoissonCounts(random, drawCount, counts);
    // A local copy stays in registers, whereas `random` might alias `counts`.
    Random localRandom = random;
    for (; drawCount > 0; --drawCount) {
      const auto [fraction, index] = multiplyWide(localRandom.drawBits(), columns.size());
      // Branchless, because the comparison is unpredictable.
      ++counts[columns[index].cells[static_cast<size_t>(fraction >= columns[index].threshold)]];
    }
    random = localRandom;
  }
}

}  // namespace lexitail
