#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "scan/chunk_index.h"
#include "scan/layout.h"

namespace lexitail {

// One thread's view of a ChunkIndex, of fixed size. A direct-mapped table holds the frequent chunks, so most
// tokens touch no shared memory and take no branch. The others are queued by shard.
//
// A cache either counts or numbers chunks.
class ChunkCache {
 public:
  explicit ChunkCache(ChunkIndex& index);

  // Counts the chunks at `starts`, from a source numbered 0 to 63.
  void countChunks(const Layout& layout, std::span<const uint32_t> starts, uint32_t context, uint32_t source);

  // Appends the id of each chunk at `starts` to the ids in progress. It counts
  // them too, in context 0.
  void numberChunks(const Layout& layout, std::span<const uint32_t> starts);
  size_t getIdCount() const { return ids_.size(); }
  // Completes the ids in progress, and returns them.
  std::vector<uint32_t> takeIds();

  // Adds every count to the index. The cache cannot be used afterwards.
  void flushCounts();

 private:
  template <bool kNumbers>
  void addChunks(const Layout& layout, std::span<const uint32_t> starts, uint32_t context, uint64_t sources);
  void enqueueUpdate(const ChunkEntry& update, uint64_t hash);
  void enqueueEvictions();
  void flushShard(size_t shard);
  void flushQueues();
  void offerEntry(ChunkEntry challenger);

  ChunkIndex& index_;
  LargeVector<ChunkEntry> slots_;
  UninitializedVector<ChunkEntry> queues_;  // where chunks are numbered, `value` is an index in `ids_`
  std::vector<uint32_t> queueSizes_;
  std::vector<ChunkEntry> evictions_;
  std::string longChunks_;
  std::vector<uint32_t> ids_;
  bool isNumbering_ = false;
  uint64_t missCount_ = 0;
};

}  // namespace lexitail
