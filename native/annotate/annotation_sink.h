#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "annotate/scanned_block.h"

namespace lexitail {

// The results of consecutive notes.
struct AnnotatedBlock {
  uint32_t input = 0;
  // For each note: its passthrough cells, its id, its patient and, if requested, its text. `cellEnds`
  // delimits them.
  std::string cells;
  std::vector<uint32_t> cellEnds;
  std::vector<double> numbers;  // by note, as in `Note`
  std::vector<uint8_t> sources;
  std::vector<std::vector<double>> values;  // whatever each annotator returned
};

struct AnnotationSinkOptions {
  bool hasAnnotators;  // if false, the results hold only cells
  bool includesText;
  // Past this many distinct chunks, numbering restarts from 0, so that memory stays flat.
  uint32_t maxChunkCount;
  unsigned threads;
  bool scansNotes = true;  // if false, the annotators get no chunks or sections
};

// Gives a result for each note, in input order. A block is scanned as it arrives, and annotated by a deferred
// task once the caller has tokenized its chunks.
class AnnotationSink final : public Sink {
 public:
  // Takes a block and its sequence number. Threads call it concurrently.
  using Annotator = std::function<std::vector<double>(const ScannedBlock&, uint64_t)>;

  AnnotationSink(std::shared_ptr<const ScanOptions> scanOptions, const AnnotationSinkOptions& options);

  void consumeBlock(const NoteBlock& block, size_t worker) override;
  void flushWorker(size_t worker) override { states_.takeState(worker); }
  DeferredTask takeDeferredTask() override;
  bool hasUnfinishedTasks() const override;
  bool hasCapacity() const override;
  bool hasOutput() const override;

  // The next chunks that a scanned block is waiting for. Each result must be answered, in order, by one call
  // of `defineChunks`, with annotators that know those chunks and all since the last whose `firstId` was
  // 0.
  std::optional<ChunkIndex::NewChunks> takeNewChunks();
  void defineChunks(std::vector<Annotator> annotators);
  // The results that are next in input order.
  std::vector<AnnotatedBlock> takeResults();

 private:
  // The chunks that were numbered since one restart.
  struct Generation {
    explicit Generation(unsigned threads) : index(threads) {}
    ChunkIndex index;
    size_t activeScanCount = 0;
    // Counts of chunks are 1 higher here, so that even blocks without chunks wait for an annotator.
    uint32_t requiredCount = 0, takenCount = 0, definedCount = 0;
    std::vector<Annotator> annotators;
  };
  struct WorkerState {
    explicit WorkerState(const ScanOptions& options) : scanner(options) {}
    Scanner scanner;
    std::shared_ptr<Generation> generation;
    std::optional<ChunkCache> cache;
  };
  struct PendingBlock {
    ScannedBlock scanned;
    AnnotatedBlock result;
    std::shared_ptr<Generation> generation;
    uint32_t requiredCount = 0;
    size_t weight = 0;  // in bytes of text
  };

  std::shared_ptr<Generation> beginScan();
  ScannedBlock scanBlock(const NoteBlock& block, size_t worker,
                         const std::shared_ptr<Generation>& generation);
  void storeResult(uint64_t sequence, AnnotatedBlock result);
  void retireGenerations();

  const std::shared_ptr<const ScanOptions> scanOptions_;
  const AnnotationSinkOptions options_;
  WorkerStates<WorkerState> states_;

  mutable std::mutex mutex_;
  std::deque<std::shared_ptr<Generation>>
      generations_;  // those with chunks still to be taken, and the latest
  std::deque<std::pair<std::shared_ptr<Generation>, uint32_t>> awaitedDefinitions_;
  std::map<uint64_t, std::shared_ptr<PendingBlock>> pending_;
  std::map<uint64_t, AnnotatedBlock> results_;
  uint64_t nextSequence_ = 0;
  size_t pendingBytes_ = 0, resultBytes_ = 0;
};

}  // namespace lexitail
