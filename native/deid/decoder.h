#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

// GCC otherwise unrolls a loop over one block completely, and then fails to vectorize it.
#if defined(__GNUC__) && !defined(__clang__)
#define LEXITAIL_VECTORIZE _Pragma("GCC unroll 4")
#else
#define LEXITAIL_VECTORIZE
#endif

namespace lexitail::deid {

// A token's label is 0 outside a span, 2t + 1 at the start of a span of type t, and 2t + 2 inside one.
using Label = uint8_t;
inline constexpr size_t kMaxTypeCount = 126;

constexpr Label toBeginLabel(size_t type) { return static_cast<Label>(2 * type + 1); }
constexpr Label toInsideLabel(size_t type) { return static_cast<Label>(2 * type + 2); }
constexpr size_t getLabelType(Label label) { return (label - 1) / 2; }
constexpr bool isInsideLabel(Label label) { return label != 0 && label % 2 == 0; }
constexpr size_t countLabels(size_t typeCount) { return 2 * typeCount + 1; }

inline constexpr size_t kScoreBlockSize = 16;

// The number of labels is odd, so a stride has room for one more score: see `Weights::gateThreshold`.
constexpr size_t computeStride(size_t labelCount) {
  return (labelCount + kScoreBlockSize - 1) / kScoreBlockSize * kScoreBlockSize;
}

// `count` is a multiple of kScoreBlockSize.
template <class Score>
void addScoreBlocks(const Score* __restrict source, Score* __restrict destination, size_t count) {
  for (size_t block = 0; block < count; block += kScoreBlockSize) {
    LEXITAIL_VECTORIZE
    for (size_t i = 0; i < kScoreBlockSize; ++i)
      destination[block + i] = static_cast<Score>(destination[block + i] + source[block + i]);
  }
}

// The Viterbi algorithm, for a run of tokens that has label 0 before and after it.
class Decoder {
 public:
  // `transitions` is indexed by [next][previous].
  void setTransitions(std::span<const float> transitions, size_t labelCount);
  // `scores` has a stride of values for each token, and is overwritten.
  void decodeLabels(std::span<float> scores, std::span<Label> labels) const;

 private:
  Label findPreviousLabel(const float* best, Label next) const;

  size_t labelCount_ = 0, stride_ = 0;
  std::vector<float> transitions_;  // by [previous][next]
};

}  // namespace lexitail::deid
