#include "scan/chunk_index.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "runtime/parallel.h"
#include "runtime/simd.h"

namespace lexitail {
namespace {

std::string_view getShortChunk(const ChunkEntry::Key& key) {
  const std::string_view bytes(reinterpret_cast<const char*>(&key), sizeof key);
  return bytes.substr(0, bytes.find('\0'));
}

}  // namespace

ChunkIndex::ChunkIndex(unsigned threads)
    : shards_(threads == 1 ? 4 : std::min(std::bit_ceil(8 * threads), 256U)) {}

// Scaling the hash to the table keeps entries in order when it doubles, so growing writes sequentially.
size_t ChunkIndex::Shard::getHomeSlot(const ChunkEntry& entry) const {
  const uint32_t hash =
      static_cast<uint32_t>(entry.key.computeHash()) + ChunkEntry::hashContext(entry.getContext());
  return uint64_t{hash} * slots.size() >> 32;
}

// The slot with the key and context of `update`, or the empty one where they belong.
size_t ChunkIndex::Shard::findSlot(const ChunkEntry& update, size_t homeSlot) const {
  for (size_t i = homeSlot;; i = (i + 1) & (slots.size() - 1)) {
    const ChunkEntry& entry = slots[i];
    if (((entry.key.low ^ update.key.low) | (entry.key.high ^ update.key.high) |
         (entry.getContext() ^ update.getContext())) == 0 ||
        entry.tally == 0)
      return i;
  }
}

void ChunkIndex::Shard::growTable() {
  const size_t size = std::max<size_t>(64, 2 * slots.size());
  const auto oldSlots = std::exchange(slots, LargeVector<ChunkEntry>(size));
  const auto oldIndices = std::exchange(chunkIndices, LargeVector<uint32_t>(size));
  for (size_t i = 0; i < oldSlots.size(); ++i) {
    if (oldSlots[i].tally == 0) continue;
    const size_t slot = findSlot(oldSlots[i], getHomeSlot(oldSlots[i]));
    slots[slot] = oldSlots[i];
    chunkIndices[slot] = oldIndices[i];
  }
}

// In the table, a long key refers to `chunks`.
void ChunkIndex::Shard::internLongChunks(std::span<ChunkEntry> updates, std::string_view longChunks) {
  std::vector<std::string_view> texts;
  for (const ChunkEntry& update : updates) {
    if (update.key.isLong()) texts.push_back(longChunks.substr(update.key.high, update.key.low >> 8));
  }
  if (texts.empty()) return;
  std::array<uint32_t, kMaxUpdateCount> indices{};
  chunks.internTexts(texts, indices);
  const uint32_t* index = indices.data();
  for (ChunkEntry& update : updates) {
    if (update.key.isLong()) update.key.high = *index++;
  }
}

// Sets `chunkIndices` for new entries with short keys.
void ChunkIndex::Shard::internNewChunks(std::span<const size_t> newSlots) {
  std::vector<std::string_view> texts(newSlots.size());
  for (size_t i = 0; i < texts.size(); ++i) texts[i] = getShortChunk(slots[newSlots[i]].key);
  std::array<uint32_t, kMaxUpdateCount> indices{};
  chunks.internTexts(texts, indices);
  for (size_t i = 0; i < texts.size(); ++i) chunkIndices[newSlots[i]] = indices[i];
}

void ChunkIndex::applyUpdates(size_t shardIndex, std::span<ChunkEntry> updates, std::string_view longChunks,
                              std::span<uint32_t> ids) {
  Shard& shard = shards_[shardIndex];
  const std::lock_guard lock(shard.mutex);
  while ((shard.entryCount + updates.size()) * 3 > shard.slots.size() * 2) shard.growTable();
  shard.internLongChunks(updates, longChunks);
  std::array<size_t, kMaxUpdateCount> slots, newSlots;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  size_t newCount = 0;
  for (size_t i = 0; i < updates.size(); ++i) {
    slots[i] = shard.getHomeSlot(updates[i]);
    prefetch(&shard.slots[slots[i]]);
  }
  for (size_t i = 0; i < updates.size(); ++i) {
    const ChunkEntry& update = updates[i];
    slots[i] = shard.findSlot(update, slots[i]);
    ChunkEntry& entry = shard.slots[slots[i]];
    if (entry.tally == 0) [[unlikely]] {
      ++shard.entryCount;
      entry = {update.key, 0, update.getContext()};
      shard.chunkIndices[slots[i]] = static_cast<uint32_t>(update.key.high);
      if (!update.key.isLong()) newSlots[newCount++] = slots[i];
    }
    entry.tally += update.tally - update.getContext();
    entry.value |= update.value;
  }
  if (newCount > 0) shard.internNewChunks(std::span(newSlots).first(newCount));
  if (shard.ids.size() < shard.chunks.size()) assignIds(shard);
  for (size_t i = 0; i < ids.size(); ++i) ids[i] = shard.ids[shard.chunkIndices[slots[i]]];
}

void ChunkIndex::assignIds(Shard& shard) {
  const std::string_view allLines = shard.chunks.getLines();
  const std::string_view lines =
      allLines.substr(shard.chunks[static_cast<uint32_t>(shard.ids.size())].data() - allLines.data());
  const auto count = static_cast<uint32_t>(shard.chunks.size() - shard.ids.size());
  std::unique_lock lock(newChunksMutex_);
  newChunks_.lines.append(lines);
  newChunks_.count += count;
  newBytes_ += lines.size();
  totalBytes_ += lines.size();
  uint32_t id = chunkCount_.fetch_add(count);
  lock.unlock();
  while (shard.ids.size() < shard.chunks.size()) shard.ids.push_back(id++);
}

ChunkIndex::NewChunks ChunkIndex::takeNewChunks() {
  const std::lock_guard lock(newChunksMutex_);
  newBytes_ = 0;
  return std::exchange(newChunks_, {chunkCount_, 0, {}});
}

UninitializedVector<Occurrence> ChunkIndex::takeOccurrences(unsigned threads, const JobContext& job) {
  std::vector<size_t> starts{0};
  for (const Shard& shard : shards_) starts.push_back(starts.back() + shard.entryCount);
  UninitializedVector<Occurrence> occurrences(starts.back());
  parallelForEach(shards_.size(), limitThreads(threads, occurrences.size()), job, [&](size_t i) {
    Shard& shard = shards_[i];
    shard.chunks = {};
    const auto slots = std::exchange(shard.slots, {});
    const auto chunkIndices = std::exchange(shard.chunkIndices, {});
    Occurrence* target = occurrences.data() + starts[i];
    for (size_t slot = 0; slot < slots.size(); ++slot) {
      const ChunkEntry& entry = slots[slot];
      if (entry.tally == 0) continue;
      *target++ = {shard.ids[chunkIndices[slot]], entry.getContext(), static_cast<double>(entry.getCount()),
                   entry.value};
    }
  });
  return occurrences;
}

}  // namespace lexitail
