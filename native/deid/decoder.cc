#include "deid/decoder.h"

#include <algorithm>
#include <array>

namespace lexitail::deid {

constexpr float kImpossible = -1e30F;

void Decoder::setTransitions(std::span<const float> transitions, size_t labelCount) {
  labelCount_ = labelCount;
  stride_ = computeStride(labelCount);
  transitions_.assign(labelCount * stride_, kImpossible);
  for (size_t next = 0; next < labelCount; ++next) {
    const bool isInside = isInsideLabel(static_cast<Label>(next));
    for (size_t previous = isInside ? next - 1 : 0; previous < (isInside ? next + 1 : labelCount); ++previous)
      transitions_[previous * stride_ + next] = transitions[next * labelCount + previous];
  }
}

Label Decoder::findPreviousLabel(const float* best, Label next) const {
  const auto getScore = [&](size_t previous) {
    return best[previous] + transitions_[previous * stride_ + next];
  };
  if (isInsideLabel(next)) return getScore(next) > getScore(next - 1) ? next : static_cast<Label>(next - 1);
  size_t result = 0;
  float maxScore = getScore(0);
  for (size_t previous = 1; previous < labelCount_; ++previous) {
    const float score = getScore(previous);
    result = score > maxScore ? previous : result;
    maxScore = std::max(maxScore, score);
  }
  return static_cast<Label>(result);
}

// Only the scores are kept, which lets the inner loop use SIMD. The path is recomputed from them.
void Decoder::decodeLabels(std::span<float> scores, std::span<Label> labels) const {
  for (size_t i = 0; i < labels.size(); ++i) {
    float* current = &scores[i * stride_];
    const float* best = i > 0 ? current - stride_ : nullptr;
    for (size_t block = 0; block < stride_; block += kScoreBlockSize) {
      std::array<float, kScoreBlockSize> maxima{};
      std::copy_n(&transitions_[block], kScoreBlockSize, maxima.begin());
      for (size_t previous = 1; previous < labelCount_ && best != nullptr; ++previous) {
        // Scores are relative to label 0, so that a long run loses no precision.
        const float lead = best[previous] - best[0];
        const float* row = &transitions_[previous * stride_ + block];
        LEXITAIL_VECTORIZE
        for (size_t j = 0; j < kScoreBlockSize; ++j) maxima[j] = std::max(maxima[j], lead + row[j]);
      }
      addScoreBlocks(maxima.data(), current + block, kScoreBlockSize);
    }
  }
  Label label = 0;
  for (size_t i = labels.size(); i-- > 0;) labels[i] = label = findPreviousLabel(&scores[i * stride_], label);
}

}  // namespace lexitail::deid
