#include "ingest/sketch.h"

#include <algorithm>
#include <utility>

namespace lexitail {
namespace {

constexpr uint32_t kEmptyBin = UINT32_MAX;

uint32_t getBandKey(uint32_t band, uint32_t group) { return (band + group * 0x9E3779B1) | 1; }

// Returns the Dice coefficient. The bytes of two different minima are equal once in 255 times.
double estimateSimilarity(const Sketch::Bins& a, const Sketch::Bins& b) {
  uint8_t equalCount = 0, emptyCount = 0;
  for (size_t bin = 0; bin < Sketch::kBinCount; ++bin) {
    equalCount += a[bin] == b[bin] ? 1 : 0;
    emptyCount += (a[bin] | b[bin]) == 0 ? 1 : 0;
  }
  if (emptyCount == Sketch::kBinCount) return 0;
  const double jaccard = (equalCount - emptyCount) / static_cast<double>(Sketch::kBinCount - emptyCount);
  return 2 * jaccard / (1 + jaccard);
}

}  // namespace

std::span<const uint64_t> WordHasher::hashWords(std::string_view text) {
  layout_.loadText(text);
  const std::span starts = layout_.getChunkStarts();
  const Layout::Chunks chunks = layout_.getChunks();
  if (hashes_.size() < starts.size()) hashes_.resize(starts.size());
  uint64_t* const hashes = hashes_.data();
  for (size_t i = 0; i < starts.size(); ++i) {
    // A word is identified by its length, up to 56, and by its first and last 8 bytes within that.
    const size_t length = chunks.measureChunk<56>(starts[i]);
    const size_t headLength = std::min<size_t>(length, 8);
    const char* const word = chunks.bytes + starts[i];
    const auto shift = static_cast<unsigned>(64 - 8 * headLength);
    hashes[i] = mixWords(loadWord(word) << shift, (loadWord(word + length - headLength) << shift) + length);
  }
  return {hashes, starts.size()};
}

Sketch Sketch::fromWords(std::span<const uint64_t> wordHashes) {
  Sketch sketch;
  if (wordHashes.empty()) return sketch;
  std::array<uint32_t, kBinCount> minima;
  minima.fill(kEmptyBin);
  uint64_t previous = 0;
  for (const uint64_t word : wordHashes) {
    const uint64_t pair = mixWords(std::exchange(previous, word), word);
    uint32_t& minimum = minima[pair % kBinCount];
    minimum = std::min(minimum, static_cast<uint32_t>(pair >> 33));
  }
  uint32_t borrowed = kEmptyBin;
  for (size_t bin = 0; bin < kBinCount; ++bin) {
    if (minima[bin] == kEmptyBin) continue;
    sketch.bins[bin] = static_cast<uint8_t>(1 + minima[bin] % 255);
    borrowed = minima[bin];
  }
  // For the bands, an empty bin takes the value of the bin before it (Shrivastava and Li, 2014).
  for (uint32_t& minimum : minima) borrowed = minimum = minimum == kEmptyBin ? borrowed : minimum;
  for (size_t band = 0; band < kBandCount; ++band) {
    const uint32_t* const first = &minima[2 * band];
    constexpr size_t kStride = kBinCount / 3;
    sketch.bands[band] = static_cast<uint32_t>(
        mixWords(uint64_t{first[0]} << 32 | first[kStride], uint64_t{first[2 * kStride]} << 32 | band));
  }
  return sketch;
}

SketchIndex::Entry& SketchIndex::findSlot(uint32_t key) {
  size_t i = getHomeSlot(key);
  while (slots_[i].key != 0 && slots_[i].key != key) i = (i + 1) & (slots_.size() - 1);
  return slots_[i];
}

std::span<const uint32_t> SketchIndex::findSimilarNotes(const Sketch& sketch, uint32_t group) {
  for (const uint32_t band : sketch.bands) prefetch(&slots_[getHomeSlot(getBandKey(band, group))]);
  matches_.clear();
  for (const uint32_t band : sketch.bands) {
    const Entry entry = findSlot(getBandKey(band, group));
    if (entry.key != 0 && std::ranges::find(matches_, entry.note) == matches_.end())
      matches_.push_back(entry.note);
  }
  std::erase_if(matches_, [&](uint32_t note) {
    return estimateSimilarity(sketch.bins, notes_[note]) < minSimilarity_;
  });
  return matches_;
}

void SketchIndex::addNote(const Sketch& sketch, uint32_t group) {
  for (const uint32_t band : sketch.bands) {
    Entry& slot = findSlot(getBandKey(band, group));
    entryCount_ += slot.key == 0 ? 1 : 0;
    slot = {getBandKey(band, group), static_cast<uint32_t>(notes_.size())};
  }
  notes_.push_back(sketch.bins);
  if (4 * entryCount_ < 3 * slots_.size()) return;
  for (const Entry entry : std::exchange(slots_, LargeVector<Entry>(2 * slots_.size()))) {
    if (entry.key != 0) findSlot(entry.key) = entry;
  }
}

}  // namespace lexitail
