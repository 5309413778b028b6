#pragma once

#include <memory>
#include <span>
#include <vector>

#include "annotate/scanned_block.h"
#include "topics/inference.h"

namespace lexitail::topics {

// The model's word ids for each chunk of an annotation sink. A copy stays valid and unchanged while another
// thread appends to the original.
class ChunkWords {
 public:
  // Defines the next chunks: chunk i has the next `lengths[i]` of `words`.
  void appendChunks(std::span<const uint32_t> lengths, std::span<const uint32_t> words);

  // For each note: its number of tokens in the vocabulary, followed by its proportions.
  std::vector<double> inferBlock(const Inference& inference, const ScannedBlock& block) const;

 private:
  // Copies share the storage, which is written only past their sizes, and is replaced when it is full.
  struct SharedArray {
    void append(uint32_t value);
    uint32_t operator[](size_t index) const { return (*storage)[index]; }

    std::shared_ptr<std::vector<uint32_t>> storage = std::make_shared<std::vector<uint32_t>>();
    size_t size = 0;
  };

  SharedArray ends_, words_;
};

}  // namespace lexitail::topics
