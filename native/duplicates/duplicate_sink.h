#pragma once

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <vector>

#include "ingest/sink.h"
#include "ingest/sketch.h"

namespace lexitail {

// Measures the share of five-word sequences that an earlier note of the same patient has. The result is exact
// until its table is full. From then on it follows a sample of the distinct sequences, drawn by their hash,
// which is halved whenever the table is full again.
class CopyCounter {
 public:
  // Any thread may call it. Appends the hashes of a note's sequences that may be in the sample.
  void sampleSequences(std::span<const uint64_t> wordHashes, uint64_t patient,
                       std::vector<uint64_t>& sequences) const;
  void addNote(std::span<const uint64_t> sequences, uint32_t note);
  double getCopiedShare() const;

 private:
  struct Entry {
    uint64_t sequence = 0;  // 0 in an empty slot
    uint32_t note = 0;      // the first that had it
  };
  static constexpr size_t kSlotCount = size_t{1} << 18;

  Entry& findSlot(uint64_t sequence);

  std::vector<Entry> slots_ = std::vector<Entry>(kSlotCount);
  size_t entryCount_ = 0;
  // A sequence is sampled if its hash has at least this many leading zeros.
  std::atomic<int> level_{0};
  std::array<uint64_t, 65> totalCounts_{}, copiedCounts_{};  // by leading zeros
};

// Joins similar notes into clusters, and measures copied text. Notes are hashed in parallel, and indexed in
// input order, so the results do not depend on the thread count.
class DuplicateSink final : public Sink {
 public:
  DuplicateSink(double minSimilarity, Simd simd, unsigned threads)
      : simd_(simd), hashers_(threads), index_(minSimilarity) {}

  void consumeBlock(const NoteBlock& block, size_t worker) override;
  bool hasCapacity() const override;
  bool hasOutput() const override { return false; }

  // These two must follow the end of the pipeline. For each note, returns the first note of its cluster.
  std::vector<uint32_t> listClusterRoots();
  double getCopiedShare() const { return copyCounter_.getCopiedShare(); }

 private:
  struct HashedBlock {
    std::vector<Sketch> sketches;
    std::vector<uint64_t> sequences;
    std::vector<size_t> sequenceEnds;
  };

  void indexBlock(const HashedBlock& block);
  uint32_t findRoot(uint32_t note);

  const Simd simd_;
  WorkerStates<WordHasher> hashers_;

  mutable std::mutex mutex_;
  std::map<uint64_t, HashedBlock> pending_;
  uint64_t nextSequence_ = 0;

  // These belong to the thread that has taken the block `nextSequence_`.
  SketchIndex index_;
  CopyCounter copyCounter_;
  std::vector<uint32_t> parents_;
};

}  // namespace lexitail
