#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/hash.h"
#include "runtime/job_context.h"
#include "runtime/uninitialized_vector.h"
#include "scan/dictionary.h"

namespace lexitail {

// A chunk in one context, such as a section of one group's notes. It fills half a cache line.
struct ChunkEntry {
  static constexpr int kContextBits = 24;
  static constexpr uint64_t kOneCount = uint64_t{1} << kContextBits;

  // A chunk of up to 16 bytes, padded with zeros. For a longer chunk, the first byte is 0, which it is in no
  // chunk, and the other bytes locate the text.
  struct Key {
    bool isLong() const { return (low & 0xFF) == 0; }
    uint64_t computeHash() const { return mixWords(low, high); }
    bool operator==(const Key&) const = default;

    uint64_t low, high;
  };

  // The key of a long chunk that lies at `offset` in some buffer.
  static Key createLongKey(size_t offset, size_t size) { return {size << 8, offset}; }
  static uint32_t hashContext(uint32_t context) { return context * 0x9E3779B1; }

  uint32_t getContext() const { return tally & (kOneCount - 1); }
  uint64_t getCount() const { return tally >> kContextBits; }

  Key key{};
  uint64_t value = 0;  // a mask of the sources that used the chunk or, where chunks are numbered, its id
  uint64_t tally = 0;  // the count, above the context
};

// How often one line of a list occurs in one context, and among which sources.
struct Occurrence {
  uint32_t line;
  uint32_t context;
  double count;
  uint64_t sources;
};

// The distinct chunks of a job, with their counts by context. Threads share it through their ChunkCaches. It
// is sharded by the chunk's hash, and each lock is taken for a batch of updates.
class ChunkIndex {
 public:
  struct NewChunks {
    uint32_t firstId = 0, count = 0;
    std::string lines;
  };

  static constexpr size_t kMaxUpdateCount = 128;

  explicit ChunkIndex(unsigned threads);

  size_t getShardCount() const { return shards_.size(); }

  // Adds the counts of up to kMaxUpdateCount `updates`, which all belong to `shard`. Long keys refer to
  // `longChunks`. If `ids` is empty, the values are masks of sources; otherwise it receives each chunk's id.
  // An index serves only one of these uses.
  void applyUpdates(size_t shard, std::span<ChunkEntry> updates, std::string_view longChunks,
                    std::span<uint32_t> ids);

  // The chunks that were given an id since the last call. Ids count from 0 in order of arrival.
  NewChunks takeNewChunks();
  // Whether they are worth a call into JavaScript.
  bool hasManyNewChunks() const { return newBytes_ >= size_t{64} << 10; }
  uint32_t getChunkCount() const { return chunkCount_; }
  size_t getTotalBytes() const { return totalBytes_; }

  // Must follow all the updates, and frees the tables. The lines of the occurrences are the ids.
  UninitializedVector<Occurrence> takeOccurrences(unsigned threads, const JobContext& job);

 private:
  struct alignas(64) Shard {
    size_t getHomeSlot(const ChunkEntry& entry) const;
    size_t findSlot(const ChunkEntry& update, size_t homeSlot) const;
    void internLongChunks(std::span<ChunkEntry> updates, std::string_view longChunks);
    void internNewChunks(std::span<const size_t> newSlots);
    void growTable();

    std::mutex mutex;
    LargeVector<ChunkEntry> slots;       // `tally` is 0 in an empty one
    LargeVector<uint32_t> chunkIndices;  // in `chunks`, by slot
    size_t entryCount = 0;
    Dictionary chunks;
    std::vector<uint32_t> ids;  // by index in `chunks`
  };

  void assignIds(Shard& shard);

  std::vector<Shard> shards_;
  std::mutex newChunksMutex_;
  NewChunks newChunks_;
  std::atomic<uint32_t> chunkCount_{0};
  std::atomic<size_t> newBytes_{0}, totalBytes_{0};
};

}  // namespace lexitail
