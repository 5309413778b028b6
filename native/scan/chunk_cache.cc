#include "scan/chunk_cache.h"

#include <algorithm>
#include <array>
#include <utility>

#include "scan/source.h"

namespace lexitail {
namespace {

using Key = ChunkEntry::Key;

constexpr size_t kInitialSlotCount = 1 << 10;
constexpr size_t kMaxSlotCount = 1 << 16;
constexpr size_t kQueueCapacity = ChunkIndex::kMaxUpdateCount;
constexpr size_t kChunksPerStep = 64;
constexpr size_t kMaxLongChunkBytes = size_t{256} << 10;
// One miss in kChallengeInterval challenges the resident of its slot, which stays if it has had
// kMinHitsToStay hits since the last challenge. So frequent chunks stay, and the cache follows a change of
// topic.
constexpr size_t kChallengeInterval = 16;
constexpr uint64_t kMinHitsToStay = 4;
constexpr uint64_t kNoPosition = ~uint64_t{0};
// Matches no chunk: a long one has the key 0 here, and no chunk starts with a space.
constexpr ChunkEntry kEmptySlot{{' ', 0}};

// For each length, the mask that keeps that many bytes of a key. The last, for any longer chunk, keeps none.
constexpr auto kKeyMasks = [] {
  std::array<Key, sizeof(Key) + 2> masks{};
  for (size_t length = 1; length <= sizeof(Key); ++length) {
    masks[length] = masks[length - 1];
    (length <= 8 ? masks[length].low : masks[length].high) |= uint64_t{0xFF} << (8 * ((length - 1) % 8));
  }
  return masks;
}();

inline Key loadKey(const Layout::Chunks& chunks, uint32_t start) {
  const Key mask = kKeyMasks[chunks.measureChunk<sizeof(Key) + 1>(start)];
  return {loadWord(chunks.bytes + start) & mask.low, loadWord(chunks.bytes + start + 8) & mask.high};
}

// A weak hash is enough here, since a collision costs only a miss.
inline size_t getSlotIndex(Key key, uint32_t context, int shift) {
  return (key.low + 2 * key.high + ChunkEntry::hashContext(context)) * 0x9E3779B97F4A7C15 >> shift;
}

int getHashShift(size_t slotCount) { return std::countl_zero(slotCount) + 1; }

}  // namespace

ChunkCache::ChunkCache(ChunkIndex& index)
    : index_(index),
      slots_(kInitialSlotCount, kEmptySlot),
      queues_(index.getShardCount() * kQueueCapacity),
      queueSizes_(index.getShardCount()) {}

template <bool kNumbers>
void ChunkCache::addChunks(const Layout& layout, std::span<const uint32_t> starts, uint32_t context,
                           uint64_t sources) {
  const Layout::Chunks chunks = layout.getChunks();
  std::array<Key, kChunksPerStep> keys;
  std::array<ChunkEntry*, kChunksPerStep> entries;
  size_t position = ids_.size();
  if constexpr (kNumbers) ids_.resize(position + starts.size());
  while (!starts.empty()) {
    const size_t count = std::min(starts.size(), kChunksPerStep);
    ChunkEntry* const slots = slots_.data();
    const int shift = getHashShift(slots_.size());
    uint32_t* const ids = kNumbers ? &ids_[position] : nullptr;
    // The first loop prefetches the slots, and the second updates them without a branch.
    for (size_t i = 0; i < count; ++i) {
      keys[i] = loadKey(chunks, starts[i]);
      entries[i] = &slots[getSlotIndex(keys[i], context, shift)];
      prefetch(entries[i]);
    }
    uint64_t misses = 0;
    for (size_t i = 0; i < count; ++i) {
      ChunkEntry& entry = *entries[i];
      const uint64_t difference =
          (entry.key.low ^ keys[i].low) | (entry.key.high ^ keys[i].high) | (entry.getContext() ^ context);
      uint64_t hitMask = difference == 0 ? ~uint64_t{0} : 0;
      keepScalar(hitMask);
      entry.tally += hitMask & ChunkEntry::kOneCount;
      if constexpr (kNumbers) {
        ids[i] = static_cast<uint32_t>(entry.value);
      } else {
        entry.value |= hitMask & sources;
      }
      misses = 2 * misses + hitMask + 1;
    }
    for (; misses != 0; misses &= misses - 1) {
      const size_t i = count - 1 - static_cast<size_t>(std::countr_zero(misses));
      ChunkEntry update{keys[i], kNumbers ? position + i : sources, ChunkEntry::kOneCount + context};
      uint64_t hash = update.key.computeHash();
      if (update.key.isLong()) [[unlikely]] {
        const std::string_view chunk = chunks.getChunk(starts[i]);
        update.key = ChunkEntry::createLongKey(longChunks_.size(), chunk.size());
        longChunks_.append(chunk);
        hash = hashBytes(chunk);
      }
      enqueueUpdate(update, hash);
    }
    if (!evictions_.empty()) enqueueEvictions();
    if (longChunks_.size() > kMaxLongChunkBytes) flushQueues();
    starts = starts.subspan(count);
    position += count;
  }
}

void ChunkCache::countChunks(const Layout& layout, std::span<const uint32_t> starts, uint32_t context,
                             uint32_t source) {
  withBitInstructions(layout.getSimd(),
                      [&] { addChunks<false>(layout, starts, context, getSourceMask(source)); });
}

void ChunkCache::numberChunks(const Layout& layout, std::span<const uint32_t> starts) {
  isNumbering_ = true;
  withBitInstructions(layout.getSimd(), [&] { addChunks<true>(layout, starts, 0, 0); });
}

std::vector<uint32_t> ChunkCache::takeIds() {
  flushQueues();
  std::vector<uint32_t> ids = ids_;
  ids_.clear();
  return ids;
}

inline void ChunkCache::enqueueUpdate(const ChunkEntry& update, uint64_t hash) {
  const size_t shard = (hash >> 56) & (queueSizes_.size() - 1);
  queues_[shard * kQueueCapacity + queueSizes_[shard]] = update;
  if (++queueSizes_[shard] == kQueueCapacity) flushShard(shard);
}

LEXITAIL_NOINLINE void ChunkCache::enqueueEvictions() {
  while (!evictions_.empty()) {
    ChunkEntry entry = evictions_.back();
    evictions_.pop_back();
    if (isNumbering_) entry.value = kNoPosition;
    enqueueUpdate(entry, entry.key.computeHash());
  }
}

LEXITAIL_NOINLINE void ChunkCache::flushShard(size_t shard) {
  const std::span updates(&queues_[shard * kQueueCapacity], std::exchange(queueSizes_[shard], 0));
  if (updates.empty()) return;
  std::array<uint32_t, kQueueCapacity> ids{};
  index_.applyUpdates(shard, updates, longChunks_, std::span(ids).first(isNumbering_ ? updates.size() : 0));
  for (size_t i = 0; isNumbering_ && i < updates.size(); ++i) {
    if (updates[i].value != kNoPosition) ids_[updates[i].value] = ids[i];
  }
  if (slots_.empty()) return;
  for (size_t i = (0 - missCount_) % kChallengeInterval; i < updates.size(); i += kChallengeInterval) {
    if (!updates[i].key.isLong()) offerEntry({updates[i].key, ids[i], updates[i].getContext()});
  }
  missCount_ += updates.size();
  // A small input never pays for a large table.
  if (slots_.size() < kMaxSlotCount && missCount_ > 32 * kInitialSlotCount) {
    for (const ChunkEntry& entry :
         std::exchange(slots_, LargeVector<ChunkEntry>(kMaxSlotCount, kEmptySlot))) {
      if (entry.getCount() > 0) evictions_.push_back(entry);
    }
  }
}

void ChunkCache::offerEntry(ChunkEntry challenger) {
  ChunkEntry& resident =
      slots_[getSlotIndex(challenger.key, challenger.getContext(), getHashShift(slots_.size()))];
  if (resident.getCount() > 0) evictions_.push_back(resident);
  if (resident.getCount() < kMinHitsToStay) resident = challenger;
  resident.tally = resident.getContext();
}

LEXITAIL_NOINLINE void ChunkCache::flushQueues() {
  for (size_t shard = 0; shard < queueSizes_.size(); ++shard) flushShard(shard);
  longChunks_.clear();
}

void ChunkCache::flushCounts() {
  for (const ChunkEntry& entry : std::exchange(slots_, {})) {
    if (entry.getCount() > 0) evictions_.push_back(entry);
  }
  enqueueEvictions();
  flushQueues();
}

}  // namespace lexitail
