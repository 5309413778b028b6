#pragma once

// The notes of one comparison, arranged in the units that its tests permute.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "corpus/corpus.h"

namespace lexitail {

struct DesignOptions {
  uint32_t firstGroup = 0;
  std::optional<uint32_t> secondGroup{};  // if absent, all the other groups
  std::optional<uint32_t> section{};      // among the corpus's marked sections; if absent, the whole notes
};

// A row is a note that has words. Side 0 is the first group, and side 1 the second. Borrows the corpus.
struct Design {
  // One patient. Its rows are [begin, split) on side 0 and [split, end) on side 1, each in input order.
  struct Unit {
    uint32_t begin, split, end;
    std::array<double, 2> tokenCounts;
    bool isSource;  // false if the patient is blank
    uint32_t droppedCopyCount;
    uint32_t stratum = 0;  // less than kStratumCount; a unit on one side is exchangeable within its stratum

    bool isShared() const { return begin < split && split < end; }
    bool hasSide(size_t side) const { return side == 0 ? begin < split : split < end; }
  };

  static constexpr size_t kStratumCount = 34;

  size_t getRowCount() const { return rowTokenCounts.size(); }

  // Calls `visit(word)` for each token of `row`.
  template <class Visit>
  void forEachToken(size_t row, const Visit& visit) const {
    for (size_t passage = rowPassageStarts[row]; passage < rowPassageStarts[row + 1]; ++passage) {
      for (const uint32_t word : passages[passage]) visit(word);
    }
  }

  size_t vocabularySize = 0;
  std::vector<Unit> units;
  std::vector<uint32_t> rowTokenCounts;
  std::vector<uint8_t> rowSides;
  std::vector<size_t> rowPassageStarts{0};
  std::vector<std::span<const uint32_t>> passages;
  std::array<uint64_t, 2> tokenCounts{};
  // Whether the side is evidently a property of notes rather than of patients. A patient with many notes is
  // then less likely to be wholly on one side, so the units are stratified by their number of notes.
  bool isAssignedByNote = false;
};

// Where side 1 pools several groups, a text that its patient also has in the first group, or in another of
// the pooled groups, is not added to it.
Design buildDesign(const Corpus& corpus, const DesignOptions& options, const JobContext& job);

// A sum of independent terms, each of which has mean 0 if the two sides have the same size on average.
class BalanceTest {
 public:
  void addTerm(double term, double variance) {
    sum_ += term;
    variance_ += variance;
  }
  bool isBalanced() const { return sum_ * sum_ <= kCriticalZ * kCriticalZ * variance_; }

 private:
  static constexpr double kCriticalZ = 2;

  double sum_ = 0, variance_ = 0;
};

}  // namespace lexitail
