#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "ingest/sink.h"
#include "runtime/job_context.h"
#include "scan/chunk_cache.h"
#include "scan/scanner.h"

namespace lexitail {

// Counts chunks by context. With k counted sections, group g has 2k + 1 contexts from g·(2k + 1) on: text
// outside them, then each section, then each section's `afterColon` words. The first k + 1 add up to the
// whole notes.
class CountSink : public Sink {
 public:
  CountSink(std::shared_ptr<const ScanOptions> options, const std::vector<uint8_t>& countedSections,
            unsigned threads);

  void consumeBlock(const NoteBlock& block, size_t worker) override;
  void flushWorker(size_t worker) override;
  bool hasOutput() const override { return index_.hasManyNewChunks(); }

  ChunkIndex::NewChunks takeNewChunks() { return index_.takeNewChunks(); }

  // These two must follow the end of the pipeline. `takeOccurrences` frees the index.
  UninitializedVector<Occurrence> takeOccurrences(const JobContext& job) {
    return index_.takeOccurrences(threads_, job);
  }
  // By context: the number of notes that have its section.
  const std::vector<double>& getNoteCounts() const { return noteCounts_; }

 protected:
  // If true, `consumeSections` receives the sections in the first piece of each note.
  virtual bool needsSections() const { return false; }
  virtual void consumeSections(const Note& /*piece*/, std::span<const Section> /*sections*/,
                               size_t /*worker*/) {}

 private:
  struct WorkerState {
    WorkerState(const ScanOptions& options, ChunkIndex& index) : scanner(options), cache(index) {}
    Scanner scanner;
    ChunkCache cache;
    std::vector<double> noteCounts;
    std::vector<Section> sections;
  };

  const std::shared_ptr<const ScanOptions> options_;
  const unsigned threads_;
  const uint32_t sectionCount_;
  const SectionRanks sectionRanks_;
  ChunkIndex index_;
  WorkerStates<WorkerState> states_;
  std::mutex mutex_;
  std::vector<double> noteCounts_;
};

}  // namespace lexitail
