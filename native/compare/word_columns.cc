#include "compare/word_columns.h"

#include "runtime/parallel.h"

namespace lexitail {
namespace {

constexpr uint32_t kNoRow = ~uint32_t{0};
// The work for a word that occurs, in addition to that for its entries, measured in entries.
constexpr size_t kWordCost = 100;
constexpr size_t kMinSliceCost = size_t{1} << 16;
constexpr size_t kMaxSliceCount = 256;

}  // namespace

WordColumns::WordColumns(const Design& design, unsigned threads, const JobContext& job) {
  const size_t wordCount = design.vocabularySize;
  // Each slice has counters for every word, so it needs many more tokens than words.
  const size_t sliceCount =
      std::min<size_t>(threads, 1 + (design.tokenCounts[0] + design.tokenCounts[1]) / (16 * wordCount + 1));
  std::vector<std::vector<size_t>> offsets(sliceCount);
  const auto countEntries = [&](size_t slice, size_t begin, size_t end) {
    std::vector<Entry> counters(wordCount, {kNoRow, 0});
    for (auto row = static_cast<uint32_t>(begin); row < end; ++row) {
      job.throwIfStopped();
      design.forEachToken(row, [&](uint32_t word) {
        counters[word] = {row, counters[word].count + (counters[word].row != row)};
      });
    }
    for (const Entry& counter : counters) offsets[slice].push_back(counter.count);
  };
  parallelForSlices(design.getRowCount(), sliceCount, threads, job, countEntries);
  starts_ = convertCountsToOffsets(offsets);
  entries_.resize(starts_.back());

  const auto writeEntries = [&](size_t slice, size_t begin, size_t end) {
    std::vector<uint32_t> counts(wordCount);
    std::vector<uint32_t> rowWords(wordCount + 1);
    for (auto row = static_cast<uint32_t>(begin); row < end; ++row) {
      job.throwIfStopped();
      size_t distinctCount = 0;
      design.forEachToken(row, [&](uint32_t word) {
        rowWords[distinctCount] = word;
        distinctCount += counts[word]++ == 0;
      });
      for (const uint32_t word : std::span(rowWords).first(distinctCount))
        entries_[offsets[slice][word]++] = {row, std::exchange(counts[word], 0)};
    }
  };
  parallelForSlices(design.getRowCount(), sliceCount, threads, job, writeEntries);
}

std::vector<size_t> WordColumns::sliceWords() const {
  const size_t wordCount = starts_.size() - 1;
  const size_t sliceCost =
      std::max(kMinSliceCost, (entries_.size() + kWordCost * wordCount) / kMaxSliceCount);
  std::vector<size_t> firstWords{0};
  size_t cost = 0;
  for (size_t word = 0; word < wordCount; ++word) {
    if (cost >= sliceCost) {
      firstWords.push_back(word);
      cost = 0;
    }
    if (const size_t entryCount = getColumn(word).size(); entryCount > 0) cost += entryCount + kWordCost;
  }
  firstWords.push_back(wordCount);
  return firstWords;
}

}  // namespace lexitail
