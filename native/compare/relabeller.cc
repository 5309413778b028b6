#include "compare/relabeller.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "math/special.h"
#include "runtime/hash.h"

namespace lexitail {
namespace {

std::vector<uint32_t> drawPermutation(Random& random, size_t size) {
  std::vector<uint32_t> permutation(size);
  std::iota(permutation.begin(), permutation.end(), 0);
  for (size_t i = size; i > 1; --i) std::swap(permutation[i - 1], permutation[drawIndex(random, i)]);
  return permutation;
}

}  // namespace

uint32_t drawIndex(Random& random, size_t count) {
  return static_cast<uint32_t>(multiplyWide(random.drawBits(), count).high);
}

Relabeller::Relabeller(const Design& design, Random random) : design_(design) {
  BalanceTest rowBalance;
  for (uint32_t index = 0; index < design.units.size(); ++index) {
    const Design::Unit& unit = design.units[index];
    if (unit.isShared()) {
      const double excess = 2.0 * unit.split - unit.begin - unit.end;
      rowBalance.addTerm(excess, excess * excess);
      sharedUnits_.push_back(index);
      continue;
    }
    strata_[unit.stratum].units.push_back(index);
    strata_[unit.stratum].firstSideCount += unit.hasSide(0) ? 1 : 0;
  }
  swapsWholeSides_ = rowBalance.isBalanced();

  if (design.isAssignedByNote) {
    rowOrder_ = drawPermutation(random, design.getRowCount());
    return;
  }
  for (const uint32_t index : drawPermutation(random, design.units.size())) {
    for (uint32_t row = design.units[index].begin; row < design.units[index].end; ++row)
      rowOrder_.push_back(row);
  }
}

// The number of arrangements of a shared unit.
uint32_t Relabeller::countBlocks(const Design::Unit& unit) const {
  return swapsWholeSides_
             ? 2
             : (unit.end - unit.begin) / std::min(unit.split - unit.begin, unit.end - unit.split);
}

void Relabeller::drawSides(Random& random, std::span<uint8_t> sides) const {
  const auto fillRows = [&](uint32_t begin, uint32_t end, bool isSecondSide) {
    sides[begin] = isSecondSide;
    for (uint32_t row = begin + 1; row < end; ++row) sides[row] = isSecondSide;
  };
  // Selection sampling: Knuth's algorithm S.
  for (const Stratum& stratum : strata_) {
    size_t remainingCount = stratum.units.size();
    uint32_t neededCount = stratum.firstSideCount;
    for (const uint32_t index : stratum.units) {
      const bool isSelected = drawIndex(random, remainingCount--) < neededCount;
      neededCount -= isSelected ? 1 : 0;
      fillRows(design_.units[index].begin, design_.units[index].end, !isSelected);
    }
  }
  for (const uint32_t index : sharedUnits_) {
    const Design::Unit& unit = design_.units[index];
    const uint32_t block = drawIndex(random, countBlocks(unit));
    if (swapsWholeSides_) {
      fillRows(unit.begin, unit.split, block == 1);
      fillRows(unit.split, unit.end, block == 0);
      continue;
    }
    // The side with fewer rows moves to a block of as many consecutive rows. Block 0 is its own.
    const bool isFirstSmaller = unit.split - unit.begin <= unit.end - unit.split;
    const uint32_t size = isFirstSmaller ? unit.split - unit.begin : unit.end - unit.split;
    const uint32_t begin = isFirstSmaller ? unit.begin + block * size : unit.split - block * size;
    fillRows(unit.begin, unit.end, isFirstSmaller);
    fillRows(begin, begin + size, !isFirstSmaller);
  }
}

double Relabeller::computeLogAssignmentCount() const {
  double logCount = 0;
  for (const Stratum& stratum : strata_) {
    const auto size = static_cast<double>(stratum.units.size());
    logCount += computeLogGamma(size + 1) - computeLogGamma(stratum.firstSideCount + 1.0) -
                computeLogGamma(size - stratum.firstSideCount + 1);
  }
  for (const uint32_t index : sharedUnits_) logCount += std::log(countBlocks(design_.units[index]));
  return logCount;
}

}  // namespace lexitail
