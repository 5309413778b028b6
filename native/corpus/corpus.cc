#include "corpus/corpus.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>

#include "corpus/corpus_sink.h"
#include "runtime/parallel.h"
#include "scan/word_map.h"

namespace lexitail {
namespace {

using Kind = EncodedBlock::Mark::Kind;

// From chunks to the ids of their words.
class ChunkExpander {
 public:
  // Also fills in the corpus's vocabulary and counts.
  ChunkExpander(const WordMap& map, std::span<const uint64_t> chunkCounts, Corpus& corpus)
      : map_(map), idsByWord_(map.size(), kNoWord) {
    std::vector<uint64_t> counts(map.size());
    for (uint32_t chunk = 0; chunk < chunkCounts.size(); ++chunk) {
      for (const uint32_t word : map.getWords(chunk)) counts[word] += chunkCounts[chunk];
    }
    std::vector<uint32_t> order(map.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](uint32_t word) { return counts[word] == 0 || map[word] == "\r"; });
    std::stable_sort(order.begin(), order.end(),
                     [&](uint32_t a, uint32_t b) { return counts[a] > counts[b]; });
    for (const uint32_t word : order) {
      idsByWord_[word] = corpus.vocabulary.internText(map[word]);
      corpus.counts.push_back(static_cast<double>(counts[word]));
    }
    for (uint32_t chunk = 0; chunk < chunkCounts.size(); ++chunk) {
      const std::span words = map.getWords(chunk);
      singleWords_.push_back(words.size() == 1 ? idsByWord_[words[0]] : kNoWord);
    }
  }

  // Calls `onWord(id)` and `onStop()` in order.
  template <class OnWord, class OnStop>
  void expandChunks(std::span<const uint32_t> chunks, const OnWord& onWord, const OnStop& onStop) const {
    for (const uint32_t chunk : chunks) {
      if (singleWords_[chunk] != kNoWord) [[likely]] {
        onWord(singleWords_[chunk]);
        continue;
      }
      for (const uint32_t word : map_.getWords(chunk))
        idsByWord_[word] == kNoWord ? onStop() : onWord(idsByWord_[word]);
    }
  }

  uint64_t countWords(std::span<const uint32_t> chunks) const {
    uint64_t count = 0;
    expandChunks(chunks, [&](uint32_t) { ++count; }, [] {});
    return count;
  }

 private:
  static constexpr uint32_t kNoWord = ~uint32_t{0};

  const WordMap& map_;
  std::vector<uint32_t> idsByWord_;
  std::vector<uint32_t> singleWords_;  // by chunk, for those that are a single word
};

// Writes a block's words to `out`, and restates its marks in words. Each stop adds a mark.
void expandBlock(EncodedBlock& block, const ChunkExpander& expander, uint32_t* const out) {
  std::vector<EncodedBlock::Mark> marks;
  uint32_t size = 0;
  uint32_t expandedCount = 0;
  const auto expandTo = [&](size_t end) {
    expander.expandChunks(
        std::span(block.chunks).subspan(expandedCount, end - expandedCount),
        [&](uint32_t id) { out[size++] = id; }, [&] { marks.push_back({size, Kind::kSentence}); });
    expandedCount = static_cast<uint32_t>(end);
  };
  for (const auto& [position, kind, value] : block.marks) {
    expandTo(position);
    marks.push_back(
        {size, kind,
         kind == Kind::kAfterColon ? static_cast<uint32_t>(expander.countWords({&value, 1})) : value});
  }
  expandTo(block.chunks.size());
  block.marks = std::move(marks);
  block.chunks = std::vector<uint32_t>();
}

// Builds the note, sentence and section boundaries from the marks of all the blocks, in order.
class BoundaryBuilder {
 public:
  BoundaryBuilder(Corpus& corpus, bool sentences) : corpus_(corpus), sentences_(sentences) {}

  void addBlock(const EncodedBlock& block, uint64_t start) {
    for (const auto& [offset, kind, value] : block.marks) {
      const uint64_t position = start + offset;
      if (kind == Kind::kNote) beginNote(position, value);
      if (kind == Kind::kSentence) beginSentence(position);
      if (kind == Kind::kSection) beginSection(position, value);
      if (kind == Kind::kAfterColon)
        corpus_.sections.back().begin -= std::min<uint64_t>(value, position - corpus_.noteStarts.back());
    }
  }

  void endCorpus() {
    beginSection(corpus_.words.size(), 0);
    beginSentence(corpus_.words.size());
    corpus_.noteStarts.push_back(corpus_.words.size());
  }

 private:
  void beginNote(uint64_t position, uint32_t groupAndSource) {
    beginSection(position, 0);
    corpus_.noteStarts.push_back(position);
    corpus_.groups.push_back(groupAndSource >> 7);
    corpus_.sources.push_back(static_cast<uint8_t>(groupAndSource % 128));
  }

  void beginSentence(uint64_t position) {
    auto& starts = corpus_.sentenceStarts;
    if (sentences_ && (starts.empty() || starts.back() != position)) starts.push_back(position);
  }

  // A header separates two passages of one section, so a repeated rank means that a long note continues.
  void beginSection(uint64_t position, uint32_t rank) {
    if (rank == rank_) return;
    if (rank_ != 0) corpus_.sections.back().end = position;
    if (rank != 0)
      corpus_.sections.push_back(
          {position, position, static_cast<uint32_t>(corpus_.getNoteCount() - 1), rank - 1});
    rank_ = rank;
  }

  Corpus& corpus_;
  bool sentences_;
  uint32_t rank_ = 0;
};

// Fills in the corpus's members that concern patients, with a table of fingerprints by open addressing.
void numberPatients(const ChunkStream& stream, Corpus& corpus, const JobContext& job) {
  std::vector<uint64_t> fingerprints;                                         // by patient
  std::vector<uint32_t> slots(std::bit_ceil(2 * corpus.getNoteCount() + 1));  // 1 + a patient, or 0
  const auto findSlot = [&](uint64_t fingerprint) -> uint32_t& {
    size_t index = fingerprint & (slots.size() - 1);
    while (slots[index] != 0 && fingerprints[slots[index] - 1] != fingerprint)
      index = (index + 1) & (slots.size() - 1);
    return slots[index];
  };
  corpus.patients.reserve(corpus.getNoteCount());
  for (const EncodedBlock& block : stream.blocks) {
    job.throwIfStopped();
    for (const uint64_t fingerprint : block.patients) {
      uint32_t blankSlot = 0;
      uint32_t& slot = fingerprint == 0 ? blankSlot : findSlot(fingerprint);
      if (slot == 0) {
        fingerprints.push_back(fingerprint);
        slot = ++corpus.patientCount;
      }
      corpus.patients.push_back(slot - 1);
    }
  }
  corpus.droppedCopyCounts.resize(corpus.patientCount);
  for (const uint64_t fingerprint : stream.copyPatients) {
    if (const uint32_t slot = findSlot(fingerprint); slot != 0) ++corpus.droppedCopyCounts[slot - 1];
  }
}

}  // namespace

Corpus buildCorpus(ChunkStream stream, std::string_view words, unsigned threads, const JobContext& job) {
  const WordMap map(words, job, threads);
  if (map.getLineCount() != stream.counts.size())
    throw std::length_error("`words` must have one line for each chunk");
  Corpus corpus;
  const ChunkExpander expander(map, stream.counts, corpus);

  std::vector<EncodedBlock>& blocks = stream.blocks;
  std::vector<uint64_t> starts(blocks.size() + 1);
  parallelForEach(blocks.size(), threads, job,
                  [&](size_t i) { starts[i + 1] = expander.countWords(blocks[i].chunks); });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  corpus.words.resize(starts.back());
  parallelForEach(blocks.size(), threads, job,
                  [&](size_t i) { expandBlock(blocks[i], expander, corpus.words.data() + starts[i]); });

  BoundaryBuilder boundaries(corpus, stream.hasSentences);
  for (size_t i = 0; i < blocks.size(); ++i) {
    job.throwIfStopped();
    boundaries.addBlock(blocks[i], starts[i]);
  }
  boundaries.endCorpus();
  numberPatients(stream, corpus, job);
  return corpus;
}

}  // namespace lexitail
