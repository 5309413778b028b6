#include "labelling/phrase_trie.h"

namespace lexitail::labelling {

void PhraseTrie::addPhrase(std::span<const uint32_t> words, const Phrase& phrase) {
  if (words.empty()) return;
  rootChildren_.resize(std::max<size_t>(rootChildren_.size(), words[0] + 2));
  uint32_t node = 0;
  for (const uint32_t word : words) {
    nodes_[node].childFilter |= getFilterBit(word);
    uint32_t& child = node == 0 ? rootChildren_[word] : children_[packEdgeKey(node, word)];
    if (child == 0) {
      child = static_cast<uint32_t>(nodes_.size());
      nodes_.emplace_back();
    }
    node = child;
  }
  nodes_[node].phrases.push_back(phrase);
}

}  // namespace lexitail::labelling
