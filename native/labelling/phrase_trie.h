#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "labelling/token.h"

namespace lexitail::labelling {

// One spelling of a term.
struct Phrase {
  uint32_t term;
  uint32_t allowedMarks;      // the marks inside the term, which may then be inside a match too
  uint32_t acronyms;          // a bit for each word that matches only in upper case
  uint32_t affixPlusOne = 0;  // the index of the affix that negates the term in this spelling
};

// Finds phrases in a note's tokens. Any word may match by its stem, and have a sign that the phrase lacks.
class PhraseTrie {
 public:
  void addPhrase(std::span<const uint32_t> words, const Phrase& phrase);

  // A fast filter, false for nearly every token.
  bool canStartPhrase(const Token& token) const {
    return (getRootChild(token.word) | getRootChild(token.stem)) != 0;
  }

  // Calls `visit(phrase, end, isStemMatch)` for each phrase that starts at `begin`, exact matches first.
  // `isStemMatch` refers to the first word.
  template <class Visit>
  void matchPhrases(std::span<const Token> tokens, uint32_t begin, const Visit& visit) const {
    for (const bool isStemMatch : {false, true}) {
      const uint32_t node = getRootChild(isStemMatch ? tokens[begin].stem : tokens[begin].word);
      if (node == 0) continue;
      traverseNodes(tokens, node, begin + 1, 0,
                    [&](const Phrase& phrase, uint32_t end) { visit(phrase, end, isStemMatch); });
    }
  }

 private:
  struct Node {
    uint64_t childFilter = 0;  // the union of the children's filter bits
    std::vector<Phrase> phrases;
  };

  static uint64_t getFilterBit(uint32_t word) { return uint64_t{1} << (word % 64); }
  static uint64_t packEdgeKey(uint32_t node, uint32_t word) { return uint64_t{node} << 32 | word; }

  uint32_t getRootChild(uint32_t word) const {
    return rootChildren_[std::min<size_t>(word, rootChildren_.size() - 1)];
  }

  uint32_t getChild(uint32_t node, uint32_t word) const {
    if (word == kNoWord || (nodes_[node].childFilter & getFilterBit(word)) == 0) return 0;
    const auto child = children_.find(packEdgeKey(node, word));
    return child == children_.end() ? 0 : child->second;
  }

  // The sentinel token has no word, so the traversal stops there.
  template <class Visit>
  void traverseNodes(std::span<const Token> tokens, uint32_t node, uint32_t end, uint32_t interiorMarks,
                     const Visit& visit) const {
    for (; node != 0; ++end) {
      while (tokens[end].hasClass(kFragment)) ++end;
      for (const Phrase& phrase : nodes_[node].phrases) {
        if ((interiorMarks & (kEndsPhrase | kSemicolon) & ~phrase.allowedMarks) == 0) visit(phrase, end);
      }
      if (tokens[end].hasClass(kSuffixPlus | kSuffixMinus)) {
        traverseNodes(tokens, getChild(node, tokens[end].word), end + 1, interiorMarks, visit);
        ++end;
      }
      interiorMarks |= tokens[end].marks;
      if (const uint32_t child = getChild(node, tokens[end].stem))
        traverseNodes(tokens, child, end + 1, interiorMarks, visit);
      node = getChild(node, tokens[end].word);
    }
  }

  std::vector<uint32_t> rootChildren_{0};  // by word id, with a final 0 for all larger ids
  std::vector<Node> nodes_{Node{}};
  std::unordered_map<uint64_t, uint32_t> children_;
};

}  // namespace lexitail::labelling
