#pragma once

// A word's score is its count on side 0 minus the expected count, summed over units.

#include <span>
#include <vector>

#include "compare/saddlepoint.h"
#include "compare/word_columns.h"

namespace lexitail {

// A word's entries in one unit.
struct UnitEntries {
  uint32_t unit;
  std::array<double, 2> counts;  // by side
  std::span<const WordColumns::Entry> entries;
};

// The null distribution of scores. All members are thread-safe. Borrows `design`.
class ScoreModel {
 public:
  explicit ScoreModel(const Design& design);

  // Returns the score of the word that occurs in `units`, and adds its distribution's terms to `null`.
  double scoreWord(std::span<const UnitEntries> units, DiscreteSum& null) const;

 private:
  // A shared unit is cut into blocks of rows. The first is its side with fewer tokens.
  struct Blocks {
    uint32_t begin = 0, count = 0;  // in `blockShares_`
  };

  // Sums over the units of a stratum that are on one side.
  struct Stratum {
    double unitCount = 0, firstSideCount = 0, squaredTokenSum = 0;
    std::array<double, 2> tokenCounts{};
    double firstSideProbability = 0;

    void estimateProbability();
  };

  void cutBlocks(uint32_t index, bool usesTwoBlocks);
  double scoreUnsharedUnits(std::span<const UnitEntries> units, DiscreteSum& null) const;
  double scoreSharedUnit(const UnitEntries& unitEntries, DiscreteSum& null) const;

  const Design& design_;
  std::vector<Stratum> strata_;
  bool isSharingBalanced_;
  std::vector<Blocks> unitBlocks_;
  std::vector<double> blockShares_;  // of their unit's tokens
  std::vector<uint32_t> rowBlocks_;
};

}  // namespace lexitail
