#include "corpus/corpus_sink.h"

#include <utility>

#include "scan/note_splitter.h"

namespace lexitail {
namespace {

using Mark = EncodedBlock::Mark;

// A chunk's id and, slightly more than once, a word's.
constexpr uint64_t kBytesPerChunk = 9;
// In the index and the tokenizer's lines.
constexpr uint64_t kBytesPerDistinctChunk = 250;

// Calls `visit` with the index of each chunk that has a blank line before it.
template <class Visit>
void forEachParagraph(const Layout& layout, std::span<const uint32_t> starts, const Visit& visit) {
  if (starts.empty()) return;
  const std::string_view text = layout.getText();
  const std::span breaks = layout.getLineBreaks();
  for (auto lineBreak = std::lower_bound(breaks.begin(), breaks.end(), starts.front());
       lineBreak != breaks.end() && *lineBreak < starts.back(); ++lineBreak) {
    const size_t line = *lineBreak + (text.substr(*lineBreak).starts_with("\r\n") ? 2 : 1);
    const char first = text[text.find_first_not_of(" \t", line)];
    if (first == '\n' || first == '\r')
      visit(
          static_cast<uint32_t>(std::lower_bound(starts.begin(), starts.end(), *lineBreak) - starts.begin()));
  }
}

// `encodePassage` numbers each `afterColon` chunk in line with the others. This moves those ids to their
// marks.
void extractAfterColonChunks(EncodedBlock& block) {
  uint32_t removedCount = 0, copiedCount = 0;
  const auto copyUpTo = [&](size_t end) {
    if (removedCount > 0)
      std::copy(block.chunks.begin() + copiedCount, block.chunks.begin() + static_cast<ptrdiff_t>(end),
                block.chunks.begin() + copiedCount - removedCount);
  };
  for (Mark& mark : block.marks) {
    const uint32_t position = std::exchange(mark.position, mark.position - removedCount);
    if (mark.kind != Mark::Kind::kAfterColon) continue;
    mark.value = block.chunks[position];
    copyUpTo(position);
    copiedCount = position + 1;
    ++removedCount;
  }
  copyUpTo(block.chunks.size());
  block.chunks.resize(block.chunks.size() - removedCount);
}

}  // namespace

CorpusSink::CorpusSink(std::shared_ptr<const ScanOptions> scanOptions, CorpusSinkOptions options)
    : scanOptions_(std::move(scanOptions)),
      options_(std::move(options)),
      sectionRanks_(rankSections(options_.markedSections)),
      index_(options_.threads),
      states_(options_.threads) {}

void CorpusSink::encodePassage(const Passage& passage, WorkerState& state, std::vector<Mark>& marks) const {
  const Layout& layout = state.scanner.getLayout();
  auto position = static_cast<uint32_t>(state.cache.getIdCount());
  const uint32_t rank = sectionRanks_[passage.section];
  marks.push_back({position, Mark::Kind::kSection, rank});
  if (rank != 0 && !passage.afterColon.empty()) {
    marks.push_back({position++, Mark::Kind::kAfterColon});
    state.cache.numberChunks(layout, passage.afterColon);
  }
  if (options_.marksSentences) {
    marks.push_back({position, Mark::Kind::kSentence});
    forEachParagraph(layout, passage.starts,
                     [&](uint32_t i) { marks.push_back({position + i, Mark::Kind::kSentence}); });
  }
  state.cache.numberChunks(layout, passage.starts);
}

void CorpusSink::consumeBlock(const NoteBlock& block, size_t worker) {
  WorkerState& state = states_.getOrCreate(worker, *scanOptions_, index_);
  EncodedBlock encoded;
  for (const Note& note : block.notes) {
    forEachPiece(*scanOptions_, note.text, note.state, [&](std::string_view text, SectionState sections) {
      if (!sections.isResumed) {
        encoded.marks.push_back({static_cast<uint32_t>(state.cache.getIdCount()), Mark::Kind::kNote,
                                 (firstGroup_ + note.group) << 7 | note.source});
        encoded.patients.push_back(note.patient);
      }
      state.scanner.scanText(text, sections,
                             [&](const Passage& passage) { encodePassage(passage, state, encoded.marks); });
    });
  }
  encoded.chunks = state.cache.takeIds();
  extractAfterColonChunks(encoded);

  const std::lock_guard lock(mutex_);
  blockMemory_ += kBytesPerChunk * encoded.chunks.size() + 2 * sizeof(Mark) * encoded.marks.size();
  if (blockMemory_ > options_.memoryBudget) return blocks_.clear();
  const size_t index = firstBlock_ + block.sequence;
  if (blocks_.size() <= index) blocks_.resize(index + 1);
  blocks_[index] = std::move(encoded);
}

void CorpusSink::consumeCopies(std::span<const uint64_t> patients) {
  const std::lock_guard lock(mutex_);
  copyPatients_.insert(copyPatients_.end(), patients.begin(), patients.end());
}

void CorpusSink::beginPipeline(uint32_t firstGroup) {
  firstBlock_ = blocks_.size();
  firstGroup_ = firstGroup;
}

void CorpusSink::flushWorker(size_t worker) {
  if (const std::unique_ptr<WorkerState> state = states_.takeState(worker)) state->cache.flushCounts();
}

uint64_t CorpusSink::getRequiredMemory() const {
  return blockMemory_ + kBytesPerDistinctChunk * index_.getChunkCount();
}

ChunkStream CorpusSink::takeStream(const JobContext& job) {
  ChunkStream stream{std::vector<uint64_t>(index_.getChunkCount()), std::move(blocks_),
                     options_.marksSentences, std::move(copyPatients_)};
  for (const Occurrence& occurrence : index_.takeOccurrences(options_.threads, job))
    stream.counts[occurrence.line] = static_cast<uint64_t>(occurrence.count);
  for (const EncodedBlock& block : stream.blocks) {
    for (const Mark& mark : block.marks) {
      if (mark.kind == Mark::Kind::kAfterColon) --stream.counts[mark.value];
    }
  }
  return stream;
}

}  // namespace lexitail
