#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lexitail::topics {

inline constexpr uint32_t kMaxTopicCount = 10'000;

struct Priors {
  std::vector<double> alpha;  // by topic: the Dirichlet prior of a note's proportions
  double beta = 0;            // the symmetric Dirichlet prior of a topic's words
  // Whether each note has a Pitman–Yor process. Without one, the other two fields are 0.
  bool isBursty = false;
  double discount = 0, concentration = 0;
};

// The priors, and the word × topic counts of the sampler's last state as a compressed sparse row matrix.
struct Model {
  struct Entry {
    uint32_t topic, count;
  };

  uint32_t getTopicCount() const { return static_cast<uint32_t>(priors.alpha.size()); }
  uint32_t getVocabularySize() const { return static_cast<uint32_t>(starts.size() - 1); }
  // In ascending order of topic.
  std::span<const Entry> getEntries(uint32_t word) const {
    return std::span(entries).subspan(starts[word], starts[word + 1] - starts[word]);
  }
  std::vector<double> sumByTopic() const;

  Priors priors;
  std::vector<uint64_t> starts{0};
  std::vector<Entry> entries;
};

// docs/topics.md specifies the layout. `parseModel` throws InputError (BAD_FORMAT) for any invalid input.
std::string serializeModel(const Model& model);
Model parseModel(std::string_view bytes);

}  // namespace lexitail::topics
