#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "ingest/sink.h"
#include "scan/chunk_cache.h"
#include "scan/scanner.h"

namespace lexitail {

// A block of notes as the ids of their chunks.
struct EncodedBlock {
  // An event before the chunk at `position`.
  struct Mark {
    enum class Kind : uint8_t {
      kNote,        // `value` is the note's group, above the 7 bits of its source
      kSentence,    // after a blank line or a header
      kSection,     // `value` is the section's rank among the marked ones, or 0
      kAfterColon,  // the section of the previous mark begins within the last chunk, with the chunk `value`
    };
    uint32_t position;
    Kind kind;
    uint32_t value = 0;
  };

  std::vector<uint32_t> chunks;
  std::vector<Mark> marks;         // in order
  std::vector<uint64_t> patients;  // `Note::patient` for each `kNote` mark
};

// All the notes, before tokenization.
struct ChunkStream {
  std::vector<uint64_t> counts;  // by chunk
  std::vector<EncodedBlock> blocks;
  bool hasSentences = false;
  std::vector<uint64_t> copyPatients;  // see `NoteBlock`; in any order
};

struct CorpusSinkOptions {
  std::vector<uint8_t> markedSections;
  bool marksSentences;
  uint64_t memoryBudget;  // in bytes. Past it, the notes are only measured.
  unsigned threads;
};

// Turns notes into a stream of chunk ids.
class CorpusSink final : public Sink {
 public:
  CorpusSink(std::shared_ptr<const ScanOptions> scanOptions, CorpusSinkOptions options);

  void consumeBlock(const NoteBlock& block, size_t worker) override;
  void consumeCopies(std::span<const uint64_t> patients) override;
  void flushWorker(size_t worker) override;
  bool hasOutput() const override { return index_.hasManyNewChunks(); }

  // Between two pipelines: the notes of the next one follow those so far, and their groups are numbered from
  // `firstGroup`.
  void beginPipeline(uint32_t firstGroup);

  ChunkIndex::NewChunks takeNewChunks() { return index_.takeNewChunks(); }

  // These two must follow the end of the pipeline. There is a stream only if its memory is within the budget.
  uint64_t getRequiredMemory() const;
  ChunkStream takeStream(const JobContext& job);

 private:
  struct WorkerState {
    WorkerState(const ScanOptions& options, ChunkIndex& index) : scanner(options), cache(index) {}
    Scanner scanner;
    ChunkCache cache;
  };

  void encodePassage(const Passage& passage, WorkerState& state,
                     std::vector<EncodedBlock::Mark>& marks) const;

  const std::shared_ptr<const ScanOptions> scanOptions_;
  const CorpusSinkOptions options_;
  const SectionRanks sectionRanks_;
  ChunkIndex index_;
  WorkerStates<WorkerState> states_;
  std::mutex mutex_;
  std::vector<EncodedBlock> blocks_;
  std::vector<uint64_t> copyPatients_;
  uint64_t blockMemory_ = 0;
  size_t firstBlock_ = 0;  // of the current pipeline
  uint32_t firstGroup_ = 0;
};

}  // namespace lexitail
