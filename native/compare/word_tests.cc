#include "compare/word_tests.h"

#include <algorithm>
#include <cmath>

#include "compare/word_scores.h"
#include "runtime/parallel.h"

namespace lexitail {
namespace {

// Rarer words can seldom be significant, and testing them would raise the q-values of the others.
constexpr size_t kMinNoteCount = 5;
constexpr double kPseudoCount = 0.5;
constexpr double kContinuityCorrection = 0.5;

class WordTester {
 public:
  explicit WordTester(const Design& design) : design_(design), model_(design) {
    for (uint32_t index = 0; index < design.units.size(); ++index) {
      const Design::Unit& unit = design.units[index];
      rowUnits_.resize(unit.end, index);
      tokenProductSum_ += unit.tokenCounts[0] * unit.tokenCounts[1];
      for (const size_t side : {0, 1})
        squaredTokenSums_[side] += unit.tokenCounts[side] * unit.tokenCounts[side];
    }
  }

  // `units` and `null` are scratch space.
  void testWord(size_t word, std::span<const WordColumns::Entry> column, std::vector<UnitEntries>& units,
                DiscreteSum& null, WordTests& tests) const {
    groupByUnit(column, units);
    std::array<double, 2> counts{};
    for (const UnitEntries& each : units) {
      for (const size_t side : {0, 1}) counts[side] += each.counts[side];
      tests.sourceCounts[word] += design_.units[each.unit].isSource ? 1 : 0;
    }
    for (const size_t side : {0, 1}) tests.counts[side][word] = counts[side];
    tests.noteCounts[word] = static_cast<uint32_t>(column.size());
    if (column.size() < kMinNoteCount) return;

    tests.standardErrors[word] = estimateStandardError(units, counts);
    null.clearTerms();
    const double score = model_.scoreWord(units, null);
    const double frequencyDifference = counts[0] / static_cast<double>(design_.tokenCounts[0]) -
                                       counts[1] / static_cast<double>(design_.tokenCounts[1]);
    // With shared units, the score can contradict the overall frequencies, as in Simpson's paradox.
    const bool hasEvidence = std::abs(score) > kContinuityCorrection && score * frequencyDifference > 0;
    tests.logPValues[word] =
        hasEvidence ? null.computeLogPValue(score - std::copysign(kContinuityCorrection, score)) : 0;
  }

 private:
  void groupByUnit(std::span<const WordColumns::Entry> column, std::vector<UnitEntries>& units) const {
    units.clear();
    for (size_t end = 0; end < column.size();) {
      const size_t begin = end;
      const uint32_t unit = rowUnits_[column[begin].row];
      uint64_t total = 0, secondCount = 0;
      for (; end < column.size() && column[end].row < design_.units[unit].end; ++end) {
        total += column[end].count;
        secondCount += column[end].row >= design_.units[unit].split ? column[end].count : 0;
      }
      units.push_back({unit,
                       {static_cast<double>(total - secondCount), static_cast<double>(secondCount)},
                       column.subspan(begin, end - begin)});
    }
  }

  // The sandwich estimate over units, by the delta method. The pseudo-counts add their Poisson variance.
  double estimateStandardError(std::span<const UnitEntries> units,
                               const std::array<double, 2>& counts) const {
    std::array<double, 2> countWeights{}, tokenWeights{};
    double variance = 0;
    for (const size_t side : {0, 1}) {
      countWeights[side] = 1 / (counts[side] + kPseudoCount);
      tokenWeights[side] = countWeights[side] * counts[side] / static_cast<double>(design_.tokenCounts[side]);
      variance += tokenWeights[side] * tokenWeights[side] * squaredTokenSums_[side] +
                  kPseudoCount * countWeights[side] * countWeights[side];
    }
    // So far as if no unit had the word. The loop corrects the terms of those that do.
    variance -= 2 * tokenWeights[0] * tokenWeights[1] * tokenProductSum_;
    for (const UnitEntries& each : units) {
      const auto& tokenCounts = design_.units[each.unit].tokenCounts;
      const double observed = each.counts[0] * countWeights[0] - each.counts[1] * countWeights[1];
      const double expected = tokenCounts[0] * tokenWeights[0] - tokenCounts[1] * tokenWeights[1];
      variance += observed * (observed - 2 * expected);
    }
    return std::sqrt(std::max(variance, 0.0));
  }

  const Design& design_;
  const ScoreModel model_;
  std::vector<uint32_t> rowUnits_;
  // Over units: of the squares of each side's token count, and of the products of the two.
  std::array<double, 2> squaredTokenSums_{};
  double tokenProductSum_ = 0;
};

}  // namespace

WordTests testWords(const Design& design, const WordColumns& columns, unsigned threads,
                    const JobContext& job) {
  const size_t wordCount = design.vocabularySize;
  WordTests tests{.counts = {std::vector<double>(wordCount), std::vector<double>(wordCount)},
                  .noteCounts = std::vector<uint32_t>(wordCount),
                  .sourceCounts = std::vector<uint32_t>(wordCount),
                  .standardErrors = std::vector<double>(wordCount, NAN),
                  .logPValues = std::vector<double>(wordCount, NAN)};
  const WordTester tester(design);
  const std::vector<size_t> firstWords = columns.sliceWords();
  parallelFor(firstWords.size() - 1, threads, job, [&] {
    return [&, units = std::vector<UnitEntries>(), null = DiscreteSum()](size_t slice) mutable {
      for (size_t word = firstWords[slice]; word < firstWords[slice + 1]; ++word)
        tester.testWord(word, columns.getColumn(word), units, null, tests);
    };
  });
  return tests;
}

}  // namespace lexitail
