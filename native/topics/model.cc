#include "topics/model.h"

#include <cstring>

#include "runtime/input_error.h"

namespace lexitail::topics {
namespace {

template <class T>
void appendValue(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void requireValid(bool isValid, const char* message) {
  if (!isValid) throw InputError("BAD_FORMAT", message);
}

template <class T>
T takeValue(std::string_view& bytes) {
  T value;
  requireValid(bytes.size() >= sizeof value, "the topic counts are truncated");
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

// The range is wider than any that training produces, and keeps the products of inference within a float.
double takePrior(std::string_view& bytes) {
  const auto prior = takeValue<double>(bytes);
  requireValid(prior >= 1e-7 && prior <= 1e7, "a prior is outside the range 1e-7 to 1e7");
  return prior;
}

}  // namespace

std::vector<double> Model::sumByTopic() const {
  std::vector<double> totals(getTopicCount());
  for (const auto [topic, count] : entries) totals[topic] += count;
  return totals;
}

std::string serializeModel(const Model& model) {
  const Priors& priors = model.priors;
  std::string bytes;
  for (const uint32_t value : {model.getTopicCount(), model.getVocabularySize(), uint32_t{priors.isBursty}})
    appendValue(bytes, value);
  for (const double alpha : priors.alpha) appendValue(bytes, alpha);
  appendValue(bytes, priors.beta);
  if (priors.isBursty) {
    appendValue(bytes, priors.discount);
    appendValue(bytes, priors.concentration);
  }
  for (uint32_t word = 0; word < model.getVocabularySize(); ++word) {
    appendValue(bytes, static_cast<uint32_t>(model.getEntries(word).size()));
    for (const Model::Entry& entry : model.getEntries(word)) appendValue(bytes, entry);
  }
  return bytes;
}

Model parseModel(std::string_view bytes) {
  const auto topicCount = takeValue<uint32_t>(bytes);
  const auto vocabularySize = takeValue<uint32_t>(bytes);
  const auto priorKind = takeValue<uint32_t>(bytes);
  requireValid(topicCount >= 1 && topicCount <= kMaxTopicCount,
               "the topic count is outside the range 1 to 10000");
  requireValid(vocabularySize >= 1, "the vocabulary is empty");
  requireValid(priorKind <= 1, "the kind of prior is neither 0 nor 1");
  Model model;
  Priors& priors = model.priors;
  for (uint32_t topic = 0; topic < topicCount; ++topic) priors.alpha.push_back(takePrior(bytes));
  priors.beta = takePrior(bytes);
  priors.isBursty = priorKind == 1;
  if (priors.isBursty) {
    priors.discount = takeValue<double>(bytes);
    requireValid(priors.discount >= 0 && priors.discount < 1, "the discount is outside the range [0, 1)");
    priors.concentration = takePrior(bytes);
  }
  for (uint32_t word = 0; word < vocabularySize; ++word) {
    uint32_t minTopic = 0;
    for (auto remaining = takeValue<uint32_t>(bytes); remaining > 0; --remaining) {
      const auto entry = takeValue<Model::Entry>(bytes);
      requireValid(entry.topic >= minTopic && entry.topic < topicCount && entry.count > 0,
                   "a word has a zero count, or a topic that is out of range or out of order");
      minTopic = entry.topic + 1;
      model.entries.push_back(entry);
    }
    model.starts.push_back(model.entries.size());
  }
  requireValid(bytes.empty(), "there are bytes after the topic counts");
  return model;
}

}  // namespace lexitail::topics
