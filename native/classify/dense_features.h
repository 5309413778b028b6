#pragma once

// The features that describe a whole note: its topics and its valence.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scan/dictionary.h"
#include "topics/inference.h"

namespace lexitail::learning {

// What a classifier stores for its dense features. Each list has a word on each line.
struct DenseDefinition {
  std::string topicWords;  // in the order of the model's word ids
  std::string topicModel;  // empty if there are no topics
  std::string positiveWords, negativeWords;
};

// Calls `visit(line)` for each line of `lines` that ends in a line feed.
template <class Visit>
void forEachLine(std::string_view lines, const Visit& visit) {
  for (size_t begin = 0, end = 0; (end = lines.find('\n', begin)) != std::string_view::npos; begin = end + 1)
    visit(lines.substr(begin, end - begin));
}

// Thread-safe.
class DenseIndex {
 public:
  // Adds the definition's words to `words`. Throws InputError if it is invalid.
  DenseIndex(const DenseDefinition& definition, Dictionary& words);
  // The topics, and then the shares of positive and of negative words if there are lists of them.
  size_t size() const { return topicCount_ + (hasValence_ ? 2 : 0); }

 private:
  friend class DenseExtractor;
  struct Word {
    uint32_t topicWordPlusOne = 0;
    int valence = 0;
  };

  std::vector<Word> words_;
  std::optional<topics::Inference> inference_;
  size_t topicCount_ = 0;
  bool hasValence_;
};

// Computes the features of one note at a time. Not thread-safe.
class DenseExtractor {
 public:
  explicit DenseExtractor(const DenseIndex& index);

  // `words` are encoded as in WordRuns. `wordCount` includes the note's words that have no id.
  void computeFeatures(std::span<const uint32_t> words, size_t wordCount, std::span<float> features);

 private:
  const DenseIndex& index_;
  std::optional<topics::NoteEstimator> estimator_;
  std::vector<uint32_t> topicWords_;
};

}  // namespace lexitail::learning
