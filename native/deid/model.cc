#include "deid/model.h"

#include <cstring>
#include <map>
#include <numeric>

#include "runtime/input_error.h"

namespace lexitail::deid {
namespace {

// Bounds the memory that a small file can claim.
constexpr size_t kMaxWeightCount = size_t{1} << 29;

void assertFormat(bool condition, const char* problem) {
  if (!condition) throw InputError("BAD_FORMAT", problem);
}

template <class T>
T takeValue(std::string_view& bytes) {
  assertFormat(bytes.size() >= sizeof(T), "its weights are truncated");
  T value{};
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

template <class T>
void appendValue(std::string& bytes, T value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

// `bytes` are the features of a stored `Weights`.
size_t countFeatures(std::string_view bytes) {
  size_t count = 0;
  for (size_t offset = sizeof(uint32_t); offset < bytes.size(); ++count)
    offset += 1 + static_cast<uint8_t>(bytes[offset]) * (sizeof(Label) + sizeof(int16_t)) + sizeof(uint32_t);
  return count;
}

}  // namespace

WordList::WordList(std::vector<Entry> entries) : entries_(std::move(entries)), bucketStarts_((1 << 16) + 1) {
  for (size_t i = 0; i < entries_.size(); ++i) {
    assertFormat(i == 0 || entries_[i - 1].hash < entries_[i].hash, "its word list is not sorted");
    ++bucketStarts_[(entries_[i].hash >> 16) + 1];
  }
  std::partial_sum(bucketStarts_.begin(), bucketStarts_.end(), bucketStarts_.begin());
}

WordList parseWordList(std::string_view bytes) {
  assertFormat(bytes.size() % sizeof(WordList::Entry) == 0, "its word list is truncated");
  std::vector<WordList::Entry> entries(bytes.size() / sizeof(WordList::Entry));
  for (WordList::Entry& entry : entries) entry = takeValue<WordList::Entry>(bytes);
  return WordList(std::move(entries));
}

std::string serializeWordList(std::string_view phrases, std::span<const uint32_t> classes) {
  std::map<uint32_t, uint32_t> bitsByHash;
  TokenList tokens;
  for (const uint32_t bits : classes) {
    const std::string_view phrase = phrases.substr(0, phrases.find('\n'));
    phrases.remove_prefix(std::min(phrases.size(), phrase.size() + 1));
    tokens.tokenizeText(phrase);
    uint32_t hash = tokens[0].hash;
    for (int i = 1; i < tokens.size(); ++i) {
      bitsByHash[hash] |= WordClasses::kPhrasePrefixBit;
      bitsByHash[tokens[i].hash] |= WordClasses::kPhraseContinuationBit;
      hash = hashValues(hash, tokens[i].hash);
    }
    // Of two phrases with one hash, the first is kept.
    if (WordClasses{bitsByHash[hash]}.getListBits() == 0) bitsByHash[hash] |= bits;
  }
  std::string bytes;
  for (const auto& [hash, bits] : bitsByHash) appendValue(bytes, WordList::Entry{hash, {bits}});
  return bytes;
}

void Model::assertConsistent() const {
  const size_t typeCount = propagations.size();
  const auto isValidType = [typeCount](uint8_t type) { return type < typeCount || type == kNoType; };
  assertFormat(typeCount <= kMaxTypeCount && weights.labelCount <= countLabels(typeCount) &&
                   patternTypes.size() == kCertainPatternCount &&
                   std::ranges::all_of(patternTypes, isValidType) && knownNameType < typeCount &&
                   knownIdType < typeCount,
               "its weights have more types than its header");
}

Weights::Weights(size_t typeCount)
    : labelCount(countLabels(typeCount)),
      stride(computeStride(labelCount)),
      transitions(labelCount * labelCount),
      rows(stride) {}

Weights Weights::parseBytes(std::string_view bytes) {
  const auto typeCount = takeValue<uint8_t>(bytes);
  assertFormat(typeCount <= kMaxTypeCount, "it has more than 126 types");
  Weights weights(typeCount);
  weights.gateThreshold = takeValue<int16_t>(bytes);
  for (float& transition : weights.transitions) transition = takeValue<int16_t>(bytes);
  const size_t rowCount = 1 + countFeatures(bytes);
  assertFormat(rowCount * weights.stride <= kMaxWeightCount, "it has more than 2^29 weights");
  weights.index.reserveRows(rowCount);
  weights.rows.reserve(rowCount * weights.stride);
  while (!bytes.empty()) {
    const auto hash = takeValue<uint32_t>(bytes);
    assertFormat(hash % 2 == 1, "a feature hash is even");
    const std::span row = weights.addFeature(hash);
    for (auto count = takeValue<uint8_t>(bytes); count > 0; --count) {
      const auto label = takeValue<Label>(bytes);
      const auto weight = takeValue<int16_t>(bytes);
      assertFormat(label < row.size() && std::abs(weight) <= kMaxWeight, "a label or weight is out of range");
      row[label] = weight;
    }
  }
  return weights;
}

std::string Weights::serializeToBytes() const {
  std::string bytes;
  appendValue(bytes, static_cast<uint8_t>(labelCount / 2));
  appendValue(bytes, gateThreshold);
  for (const float transition : transitions) appendValue(bytes, static_cast<int16_t>(transition));
  for (size_t row = 1; row < index.getRowCount(); ++row) {
    const std::span values(&rows[row * stride], labelCount + 1);
    appendValue(bytes, index.getHash(row));
    appendValue(bytes, static_cast<uint8_t>(values.size() - std::ranges::count(values, 0)));
    for (size_t label = 0; label < values.size(); ++label) {
      if (values[label] == 0) continue;
      appendValue(bytes, static_cast<Label>(label));
      appendValue(bytes, values[label]);
    }
  }
  return bytes;
}

std::span<int16_t> Weights::addFeature(uint32_t hash) {
  const size_t row = index.addFeature(hash);
  rows.resize(index.getRowCount() * stride);
  return {&rows[row * stride], labelCount + 1};
}

// All the rows are found first, so that their cache misses overlap.
void Weights::addScores(std::span<const FeatureList> lists, int16_t* scores) const {
  std::array<const int16_t*, kMaxListCount * kMaxFeatureCount> found;
  size_t count = 0;
  for (const FeatureList& features : lists) {
    for (const uint32_t hash : features) {
      found[count] = &rows[index.findRow(hash) * stride];
      prefetch(found[count++]);
    }
  }
  const int16_t* const* row = found.data();
  for (const FeatureList& features : lists) {
    for (size_t i = 0; i < features.size(); ++i) addScoreBlocks(*row++, scores, stride);
    scores += stride;
  }
}

int Weights::computeMargin(const int16_t* scores) const {
  int16_t best = INT16_MIN;
  for (size_t label = 1; label < labelCount; ++label) best = std::max(best, scores[label]);
  return scores[0] - best;
}

}  // namespace lexitail::deid
