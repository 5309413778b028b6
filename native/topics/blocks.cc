#include "topics/blocks.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "runtime/input_error.h"
#include "runtime/parallel.h"
#include "topics/stirling.h"

namespace lexitail::topics {
namespace {

constexpr size_t kMinBlockTokens = 1 << 13;
// Each part has about this many ranges of notes from all over the input, which is often sorted by note type.
constexpr size_t kRangesPerPart = 64;

struct WordLocation {
  uint32_t row, part;
};

// Assigns each item to the part with the least weight so far.
class PartBalancer {
 public:
  explicit PartBalancer(size_t partCount) : items(partCount), weights_(partCount) {}

  std::vector<uint32_t>& selectPart(uint64_t weight) {
    const auto lightest = std::min_element(weights_.begin(), weights_.end());
    *lightest += weight;
    return items[lightest - weights_.begin()];
  }

  std::vector<std::vector<uint32_t>> items;  // by part

 private:
  std::vector<uint64_t> weights_;
};

std::vector<std::vector<uint32_t>> partitionWords(const std::vector<uint64_t>& counts, size_t partCount) {
  std::vector<uint32_t> words(counts.size());
  std::iota(words.begin(), words.end(), 0);
  std::stable_sort(words.begin(), words.end(), [&](uint32_t a, uint32_t b) { return counts[a] > counts[b]; });
  PartBalancer balancer(partCount);
  for (const uint32_t word : words) balancer.selectPart(counts[word]).push_back(word);
  return std::move(balancer.items);
}

std::vector<std::vector<uint32_t>> partitionNotes(const NoteList& notes, size_t partCount) {
  const size_t rangeTokens = notes.words.size() / (partCount * kRangesPerPart);
  PartBalancer balancer(partCount);
  for (uint32_t note = 0; note < notes.size();) {
    uint32_t end = note + 1;
    while (end < notes.size() && notes.starts[end] - notes.starts[note] < rangeTokens) ++end;
    std::vector<uint32_t>& part = balancer.selectPart(notes.starts[end] - notes.starts[note]);
    while (note < end) part.push_back(note++);
  }
  return std::move(balancer.items);
}

// Fills the blocks of one note part, which are indexed by word part. They are allocated once, at their final
// size.
void fillBlocks(const NoteList& notes, std::span<const uint32_t> partNotes,
                std::span<const WordLocation> locations, bool formsRuns, std::span<Block> blocks,
                const JobContext& job) {
  std::vector<size_t> ends(blocks.size());
  for (const uint32_t note : partNotes) {
    job.throwIfStopped();
    for (const uint32_t word : notes[note]) ++ends[locations[word].part];
  }
  std::vector<uint32_t*> cursors;
  for (size_t part = 0; part < blocks.size(); ++part) {
    blocks[part].topics.resize(ends[part]);
    blocks[part].rows.resize(std::exchange(ends[part], 0) + 2);
    cursors.push_back(blocks[part].rows.data());
  }
  for (const uint32_t note : partNotes) {
    job.throwIfStopped();
    for (const uint32_t word : notes[note]) *cursors[locations[word].part]++ = locations[word].row;
    for (size_t part = 0; part < blocks.size(); ++part) {
      uint32_t* const begin = &blocks[part].rows[ends[part]];
      const auto length = static_cast<uint32_t>(cursors[part] - begin);
      if (length == 0) continue;
      if (formsRuns) std::sort(begin, cursors[part]);
      blocks[part].segments.push_back({ends[part], length, note});
      ends[part] += length;
    }
  }
  // The extra rows are this block's, because another thread may be changing any other.
  for (Block& block : blocks) std::fill_n(block.rows.rbegin(), 2, block.rows.front());
}

}  // namespace

BlockGrid::BlockGrid(const NoteList& notes, size_t partCount, bool formsRuns, const JobContext& job)
    : partCount(partCount), rowsByWord(notes.vocabularySize), blocks(partCount * partCount) {
  std::vector<uint64_t> counts(notes.vocabularySize);
  for (size_t note = 0; note < notes.size(); ++note) {
    job.throwIfStopped();
    for (const uint32_t word : notes[note]) ++counts[word];
  }
  if (*std::max_element(counts.begin(), counts.end()) > std::numeric_limits<int32_t>::max())
    throw InputError("BAD_VALUE",
                     "a word occurs more than 2,147,483,647 times; train on a sample of the notes");
  std::vector<WordLocation> locations(notes.vocabularySize);
  const auto wordParts = partitionWords(counts, partCount);
  for (uint32_t part = 0; part < partCount; ++part) {
    for (const uint32_t word : wordParts[part]) {
      rowsByWord[word] = static_cast<uint32_t>(tokenCountsByRow.size());
      locations[word] = {rowsByWord[word], part};
      tokenCountsByRow.push_back(counts[word]);
    }
  }
  const auto noteParts = partitionNotes(notes, partCount);
  parallelForEach(partCount, static_cast<unsigned>(partCount), job, [&](size_t part) {
    fillBlocks(notes, noteParts[part], locations, formsRuns,
               std::span(blocks).subspan(part * partCount, partCount), job);
  });
}

size_t choosePartCount(size_t tokenCount, unsigned threads) {
  const auto limit = static_cast<size_t>(std::sqrt(static_cast<double>(tokenCount) / kMinBlockTokens));
  return std::clamp<size_t>(limit, 1, threads);
}

size_t findRunEnd(const uint32_t* rows, size_t begin, size_t end) {
  size_t token = begin + 1;
  end = std::min(end, begin + kMaxRunLength);
  while (token < end && rows[token] == rows[begin]) ++token;
  return token;
}

}  // namespace lexitail::topics
