#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/large_vector.h"
#include "scan/layout.h"

namespace lexitail {

// Two notes are near-duplicates if the Dice coefficient of their sets of adjacent words is at least this.
// Replacing a tenth of the words at random leaves 0.81. It equals the default in lib/duplicates/options.ts.
inline constexpr double kDefaultSimilarity = 0.7;

// Hashes the chunks of a text, without regard to ASCII case or placeholders.
class WordHasher {
 public:
  explicit WordHasher(Simd simd) : layout_(Folding::kCase, simd) {}

  // `text` is followed by kPadding bytes. The result is valid until the next call.
  std::span<const uint64_t> hashWords(std::string_view text);

 private:
  Layout layout_;
  std::vector<uint64_t> hashes_;
};

// A one-permutation MinHash (Li, Owen and Zhang, 2012) of a note's pairs of adjacent words.
struct Sketch {
  static constexpr size_t kBinCount = 128;
  // Notes with a Dice coefficient of 0.81 share one of the 20 bands of 3 bins with probability 0.9995.
  static constexpr size_t kBandCount = 20;
  // A byte of each bin's minimum, or 0 if the bin is empty.
  using Bins = std::array<uint8_t, kBinCount>;

  static Sketch fromWords(std::span<const uint64_t> wordHashes);

  Bins bins{};
  std::array<uint32_t, kBandCount> bands{};
};

// Finds the earlier notes that resemble a note, by locality-sensitive hashing. Each band refers to the latest
// note that had it, so a query compares at most kBandCount notes. It takes about 400 bytes for each note.
class SketchIndex {
 public:
  explicit SketchIndex(double minSimilarity) : minSimilarity_(minSimilarity) {}

  // Returns indices of notes of the same `group`. The result is valid until the next call.
  std::span<const uint32_t> findSimilarNotes(const Sketch& sketch, uint32_t group);
  // Notes are numbered from 0.
  void addNote(const Sketch& sketch, uint32_t group);

 private:
  struct Entry {
    uint32_t key = 0, note = 0;  // `key` is 0 in an empty slot
  };

  size_t getHomeSlot(uint32_t key) const { return uint64_t{key} * slots_.size() >> 32; }
  Entry& findSlot(uint32_t key);

  const double minSimilarity_;
  std::vector<Sketch::Bins> notes_;
  LargeVector<Entry> slots_ = LargeVector<Entry>(1024);
  size_t entryCount_ = 0;
  std::vector<uint32_t> matches_;
};

}  // namespace lexitail
