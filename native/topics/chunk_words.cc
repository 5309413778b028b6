#include "topics/chunk_words.h"

#include <numeric>
#include <stdexcept>

namespace lexitail::topics {

void ChunkWords::SharedArray::append(uint32_t value) {
  if (size == storage->size()) {
    auto larger = std::make_shared<std::vector<uint32_t>>(2 * size + 1024);
    std::copy(storage->begin(), storage->end(), larger->begin());
    storage = std::move(larger);
  }
  (*storage)[size++] = value;
}

void ChunkWords::appendChunks(std::span<const uint32_t> lengths, std::span<const uint32_t> words) {
  if (std::accumulate(lengths.begin(), lengths.end(), size_t{0}) != words.size())
    throw std::length_error("the sum of lengths must equal the size of words");
  auto end = static_cast<uint32_t>(words_.size);
  for (const uint32_t length : lengths) ends_.append(end += length);
  for (const uint32_t word : words) words_.append(word);
}

std::vector<double> ChunkWords::inferBlock(const Inference& inference, const ScannedBlock& block) const {
  NoteEstimator estimator(inference);
  std::vector<uint32_t> words;
  std::vector<double> values;
  for (size_t note = 0; note < block.size(); ++note) {
    words.clear();
    for (const uint32_t chunk : block[note].chunks) {
      for (size_t i = chunk == 0 ? 0 : ends_[chunk - 1]; i < ends_[chunk]; ++i) words.push_back(words_[i]);
    }
    const std::span<const double> proportions = estimator.inferProportions(words);
    values.push_back(static_cast<double>(words.size()));
    values.insert(values.end(), proportions.begin(), proportions.end());
  }
  return values;
}

}  // namespace lexitail::topics
