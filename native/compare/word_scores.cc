#include "compare/word_scores.h"

#include <algorithm>
#include <cmath>

namespace lexitail {
namespace {

double sumSides(const std::array<double, 2>& values) { return values[0] + values[1]; }

// Adds a term that is `residual` with `probability` and otherwise 0, minus its mean.
void addBernoulliTerm(DiscreteSum& null, double residual, double probability, double multiplicity = 1) {
  null.addOutcome(residual * (1 - probability), probability);
  null.addOutcome(-residual * probability, 1 - probability);
  null.endTerm(multiplicity);
}

}  // namespace

// The share of the units that are on side 0 or, if the sides' units differ in length, of their tokens, since
// a longer unit is more likely to contain any word. It is 0 if a side has no units.
void ScoreModel::Stratum::estimateProbability() {
  if (firstSideCount == 0 || firstSideCount == unitCount) return;
  const double unitShare = firstSideCount / unitCount, total = sumSides(tokenCounts);
  BalanceTest lengths;
  lengths.addTerm(tokenCounts[0] - unitShare * total,
                  unitShare * (1 - unitShare) * (squaredTokenSum - total * total / unitCount));
  firstSideProbability = lengths.isBalanced() ? unitShare : tokenCounts[0] / total;
}

ScoreModel::ScoreModel(const Design& design)
    : design_(design), unitBlocks_(design.units.size()), rowBlocks_(design.getRowCount()) {
  BalanceTest sharing;
  for (const Design::Unit& unit : design.units) {
    const auto [first, second] = unit.tokenCounts;
    if (unit.isShared()) {
      const double excess = (first - second) / (first + second);
      sharing.addTerm(excess, excess * excess);
      continue;
    }
    if (strata_.size() <= unit.stratum) strata_.resize(unit.stratum + 1);
    Stratum& stratum = strata_[unit.stratum];
    ++stratum.unitCount;
    stratum.firstSideCount += unit.hasSide(0) ? 1 : 0;
    stratum.tokenCounts[0] += first;
    stratum.tokenCounts[1] += second;
    stratum.squaredTokenSum += (first + second) * (first + second);
  }
  for (Stratum& stratum : strata_) stratum.estimateProbability();
  isSharingBalanced_ = sharing.isBalanced();
  for (uint32_t index = 0; index < design.units.size(); ++index) {
    if (design.units[index].isShared()) cutBlocks(index, isSharingBalanced_);
  }
}

// Unless `usesTwoBlocks`, cuts the side with more tokens into blocks of about as many as the other side has.
void ScoreModel::cutBlocks(uint32_t index, bool usesTwoBlocks) {
  const Design::Unit& unit = design_.units[index];
  const uint8_t smaller = unit.tokenCounts[1] < unit.tokenCounts[0];
  const double total = sumSides(unit.tokenCounts), largerCount = unit.tokenCounts[1 - smaller];
  const double targetCount = usesTwoBlocks ? 1 : std::round(largerCount / unit.tokenCounts[smaller]);
  const auto begin = static_cast<uint32_t>(blockShares_.size());
  blockShares_.push_back(unit.tokenCounts[smaller] / total);
  double precedingCount = 0, previousTarget = -1;
  for (uint32_t row = unit.begin; row < unit.end; ++row) {
    rowBlocks_[row] = begin;
    if (design_.rowSides[row] == smaller) continue;
    const double tokenCount = design_.rowTokenCounts[row];
    const double target = std::floor((precedingCount + tokenCount / 2) / largerCount * targetCount);
    if (target != previousTarget) blockShares_.push_back(0);
    blockShares_.back() += tokenCount / total;
    rowBlocks_[row] = static_cast<uint32_t>(blockShares_.size() - 1);
    precedingCount += tokenCount;
    previousTarget = target;
  }
  unitBlocks_[index] = {begin, static_cast<uint32_t>(blockShares_.size()) - begin};
}

// Each unit's residual is its count minus that at its stratum's frequency, and is on side 0 independently.
double ScoreModel::scoreUnsharedUnits(std::span<const UnitEntries> units, DiscreteSum& null) const {
  // Over the units that have the word.
  struct Sums {
    double count, tokenCount, squaredTokenSum, frequency, scale;
  };
  std::array<Sums, Design::kStratumCount> sumsByStratum;
  std::fill_n(sumsByStratum.begin(), strata_.size(), Sums{});
  const auto forEachUnit = [&](const auto& visit) {
    for (const UnitEntries& each : units) {
      const Design::Unit& unit = design_.units[each.unit];
      if (!unit.isShared() && strata_[unit.stratum].firstSideProbability > 0)
        visit(each.counts, sumSides(unit.tokenCounts), unit.stratum);
    }
  };
  double score = 0;
  forEachUnit([&](const std::array<double, 2>& counts, double tokenCount, uint32_t stratum) {
    Sums& sums = sumsByStratum[stratum];
    score += counts[0];
    sums.count += sumSides(counts);
    sums.tokenCount += tokenCount;
    sums.squaredTokenSum += tokenCount * tokenCount;
  });
  for (size_t index = 0; index < strata_.size(); ++index) {
    const Stratum& stratum = strata_[index];
    Sums& sums = sumsByStratum[index];
    if (sums.count == 0) continue;
    sums.frequency = sums.count / sumSides(stratum.tokenCounts);
    // Gives the independent terms the variance of sampling without replacement.
    sums.scale = std::sqrt(stratum.unitCount / (stratum.unitCount - 1));
    score -= sums.frequency * stratum.tokenCounts[0];
    // The units without the word become equal units with the same sum and sum of squares of their lengths.
    const double otherTokenCount = sumSides(stratum.tokenCounts) - sums.tokenCount;
    const double otherSquaredSum = stratum.squaredTokenSum - sums.squaredTokenSum;
    if (otherTokenCount <= 0 || otherSquaredSum <= 0) continue;
    const double length = otherSquaredSum / otherTokenCount;
    addBernoulliTerm(null, -sums.scale * sums.frequency * length, stratum.firstSideProbability,
                     otherTokenCount / length);
  }
  forEachUnit([&](const std::array<double, 2>& counts, double tokenCount, uint32_t stratum) {
    const Sums& sums = sumsByStratum[stratum];
    addBernoulliTerm(null, sums.scale * (sumSides(counts) - sums.frequency * tokenCount),
                     strata_[stratum].firstSideProbability);
  });
  return score;
}

// The residual of the unit's first block is replaced by that of any of its blocks, with equal probability.
double ScoreModel::scoreSharedUnit(const UnitEntries& unitEntries, DiscreteSum& null) const {
  const auto& [index, counts, entries] = unitEntries;
  const auto& tokenCounts = design_.units[index].tokenCounts;
  const auto [firstBlock, blockCount] = unitBlocks_[index];
  const double total = sumSides(counts), firstSideShare = tokenCounts[0] / sumSides(tokenCounts);
  const double score = counts[0] - total * firstSideShare;
  if (!isSharingBalanced_ && rowBlocks_[entries.front().row] == rowBlocks_[entries.back().row]) {
    // A single occurrence or burst is more likely on the longer side.
    addBernoulliTerm(null, total, firstSideShare);
    return score;
  }
  const uint8_t smaller = tokenCounts[1] < tokenCounts[0];
  const double sign = smaller == 0 ? 1 : -1;
  null.addOutcome(score, 1.0 / blockCount);
  double emptyShare = 1 - blockShares_[firstBlock], emptyCount = blockCount - 1;
  for (size_t i = 0; i < entries.size();) {
    const uint32_t block = rowBlocks_[entries[i].row];
    double count = 0;
    for (; i < entries.size() && rowBlocks_[entries[i].row] == block; ++i) count += entries[i].count;
    if (block == firstBlock) continue;
    null.addOutcome(sign * (count - total * blockShares_[block]), 1.0 / blockCount);
    emptyShare -= blockShares_[block];
    --emptyCount;
  }
  if (emptyCount > 0) null.addOutcome(-sign * total * emptyShare / emptyCount, emptyCount / blockCount);
  null.endTerm();
  return score;
}

double ScoreModel::scoreWord(std::span<const UnitEntries> units, DiscreteSum& null) const {
  double score = scoreUnsharedUnits(units, null);
  for (const UnitEntries& each : units) {
    if (design_.units[each.unit].isShared()) score += scoreSharedUnit(each, null);
  }
  return score;
}

}  // namespace lexitail
