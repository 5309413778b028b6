#include "classify/dense_features.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/input_error.h"

namespace lexitail::learning {
namespace {

// The shares are a few percent. This gives them about the spread of the other features, under one penalty.
constexpr double kValenceScale = 20;

}  // namespace

DenseIndex::DenseIndex(const DenseDefinition& definition, Dictionary& words)
    : hasValence_(!definition.positiveWords.empty() || !definition.negativeWords.empty()) {
  const auto getWord = [&](std::string_view text) -> Word& {
    const size_t id = words.internText(text);
    words_.resize(std::max(words_.size(), id + 1));
    return words_[id];
  };
  forEachLine(definition.positiveWords, [&](std::string_view text) { getWord(text).valence = 1; });
  forEachLine(definition.negativeWords, [&](std::string_view text) { getWord(text).valence = -1; });
  if (definition.topicModel.empty()) return;
  uint32_t wordCount = 0;
  forEachLine(definition.topicWords,
              [&](std::string_view text) { getWord(text).topicWordPlusOne = ++wordCount; });
  const topics::Model model = topics::parseModel(definition.topicModel);
  if (model.getVocabularySize() != wordCount) {
    throw InputError("BAD_FORMAT", "expected " + std::to_string(model.getVocabularySize()) +
                                       " topic words, found " + std::to_string(wordCount));
  }
  topicCount_ = model.getTopicCount();
  inference_.emplace(model);
}

DenseExtractor::DenseExtractor(const DenseIndex& index) : index_(index) {
  if (index.inference_) estimator_.emplace(*index.inference_);
}

void DenseExtractor::computeFeatures(std::span<const uint32_t> words, size_t wordCount,
                                     std::span<float> features) {
  if (features.empty()) return;
  std::array<double, 3> valenceCounts{};  // negative, neutral, positive
  topicWords_.clear();
  for (const uint32_t word : words) {
    if (word / 2 >= index_.words_.size()) continue;
    const auto [topicWordPlusOne, valence] = index_.words_[word / 2];
    if (topicWordPlusOne != 0) topicWords_.push_back(topicWordPlusOne - 1);
    ++valenceCounts[1 + (word % 2 == 0 ? valence : -valence)];
  }
  // Square roots of proportions are a vector of unit length, like that of the words.
  if (estimator_) {
    std::ranges::transform(estimator_->inferProportions(topicWords_), features.begin(),
                           [](double proportion) { return static_cast<float>(std::sqrt(proportion)); });
  }
  if (!index_.hasValence_) return;
  const double scale = kValenceScale / std::max(1.0, static_cast<double>(wordCount));
  features[index_.topicCount_] = static_cast<float>(scale * valenceCounts[2]);
  features[index_.topicCount_ + 1] = static_cast<float>(scale * valenceCounts[0]);
}

}  // namespace lexitail::learning
