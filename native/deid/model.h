#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "deid/decoder.h"
#include "deid/feature_index.h"
#include "deid/features.h"
#include "deid/patterns.h"
#include "runtime/simd.h"

namespace lexitail::deid {

// The sum of a token's weights cannot overflow 16 bits.
inline constexpr int kMaxWeight = INT16_MAX / kMaxFeatureCount;

// The tagger's parameters. In their stored form, all numbers are little-endian:
//   uint8 typeCount, int16 gateThreshold, int16 transitions[labelCount²], and then to the end, for each
//   feature: uint32 hash, uint8 count, count × (uint8 label, int16 weight)
struct Weights {
  static constexpr size_t kMaxListCount = 8;

  explicit Weights(size_t typeCount);
  // Throws InputError if `bytes` are not valid.
  static Weights parseBytes(std::string_view bytes);
  std::string serializeToBytes() const;

  // Returns the feature's weights by label and then for the gate, which are 0 at first.
  std::span<int16_t> addFeature(uint32_t hash);
  // Adds the weights of each of at most kMaxListCount `lists` to the next `stride` values of `scores`.
  void addScores(std::span<const FeatureList> lists, int16_t* scores) const;
  // By how much label 0 leads the others.
  int computeMargin(const int16_t* scores) const;

  size_t labelCount;
  size_t stride;  // `labelCount`, rounded up to a multiple of kScoreBlockSize
  // The gate is a binary classifier on word features alone, whose score follows those of the labels. A token
  // that it scores below this has label 0, which spares most tokens their context features.
  int16_t gateThreshold = INT16_MIN;
  std::vector<float> transitions;  // see `Decoder`
  FeatureIndex index;
  LargeVector<int16_t> rows;
};

// In UTF-16 code units.
struct Span {
  uint32_t start, end, type;
};

// Which words of a span are also masked wherever else they occur in the note.
enum class Propagation : uint8_t { kNone, kRareWords, kCapitalizedWords, kAllWords };

inline constexpr uint8_t kNoType = 255;

struct Model {
  WordList words;
  Weights weights;
  // By certain pattern: the type of its matches, or kNoType to leave them to the tagger.
  std::vector<uint8_t> patternTypes;
  std::vector<Propagation> propagations;  // by type
  // The types of a known value without digits, and with them.
  uint8_t knownNameType, knownIdType;
  // Whether `findCertainNames` applies. Its names have `knownNameType`.
  bool isEnglish;

  // Throws InputError if a type is out of range.
  void assertConsistent() const;
};

// Throws InputError if `bytes` are not a sequence of `WordList::Entry`.
WordList parseWordList(std::string_view bytes);
// `phrases` has a line for each of `classes`. The classes of equal phrases are merged.
std::string serializeWordList(std::string_view phrases, std::span<const uint32_t> classes);

}  // namespace lexitail::deid
