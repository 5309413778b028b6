#include "corpus/term_counts.h"

#include <mutex>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <utility>

#include "runtime/parallel.h"
#include "scan/word_map.h"

namespace lexitail {
namespace {

constexpr uint32_t kNone = ~uint32_t{0};

// A trie over word ids of the terms whose words all occur in the corpus.
class TermTrie {
 public:
  struct Node {
    uint32_t term = kNone;     // the term that ends at this node
    uint64_t childFilter = 0;  // bit (word % 64) is set for each child, which avoids most lookups
  };

  TermTrie(const WordMap& terms, const Dictionary& vocabulary) : rootChildren_(vocabulary.size()), nodes_(1) {
    for (uint32_t term = 0; term < terms.getLineCount(); ++term) {
      uint32_t node = 0;
      for (const uint32_t termWord : terms.getWords(term)) {
        const std::optional<uint32_t> word = vocabulary.find(terms[termWord]);
        node = word ? addChild(node, *word) : 0;
        if (!word) break;
      }
      if (node != 0) nodes_[node].term = term;
    }
  }

  const Node& operator[](uint32_t node) const { return nodes_[node]; }
  // These two return 0 if there is no such child.
  uint32_t getRootChild(uint32_t word) const { return rootChildren_[word]; }
  uint32_t getChild(uint32_t node, uint32_t word) const {
    if ((nodes_[node].childFilter >> word % 64 & 1) == 0) return 0;
    const auto edge = edges_.find(uint64_t{node} << 32 | word);
    return edge == edges_.end() ? 0 : edge->second;
  }

 private:
  uint32_t addChild(uint32_t node, uint32_t word) {
    nodes_[node].childFilter |= uint64_t{1} << word % 64;
    uint32_t& child = node == 0 ? rootChildren_[word] : edges_[uint64_t{node} << 32 | word];
    if (child == 0) {
      child = static_cast<uint32_t>(nodes_.size());
      nodes_.emplace_back();
    }
    return child;
  }

  std::vector<uint32_t> rootChildren_;  // by word id
  std::unordered_map<uint64_t, uint32_t> edges_;
  std::vector<Node> nodes_;
};

struct Counter {
  uint64_t occurrences = 0;
  uint32_t noteCount = 0, lastNote = kNone;
};

// Calls `onTerm(term, begin, end)` for each occurrence in a note, in the order of `begin`.
template <class OnTerm>
void findTerms(const Corpus& corpus, size_t note, const TermTrie& trie, const OnTerm& onTerm) {
  const uint64_t noteEnd = corpus.noteStarts[note + 1];
  for (uint64_t begin = corpus.noteStarts[note]; begin < noteEnd; ++begin) {
    uint64_t end = begin + 1;
    for (uint32_t node = trie.getRootChild(corpus.words[begin]); node != 0; ++end) {
      if (trie[node].term != kNone) onTerm(trie[node].term, begin, end);
      node = end < noteEnd ? trie.getChild(node, corpus.words[end]) : 0;
    }
  }
}

}  // namespace

TermCounts countTerms(const Corpus& corpus, std::string_view terms, std::span<const uint8_t> spansSentences,
                      unsigned threads, const JobContext& job) {
  const WordMap termWords(terms, job);
  if (termWords.getLineCount() != spansSentences.size()) {
    throw std::length_error("expected " + std::to_string(termWords.getLineCount()) +
                            " entries in spansSentences, one per term, received " +
                            std::to_string(spansSentences.size()));
  }
  const TermTrie trie(termWords, corpus.vocabulary);
  const auto& sentenceStarts = corpus.sentenceStarts;

  TermCounts counts{std::vector<double>(termWords.getLineCount()),
                    std::vector<double>(termWords.getLineCount())};
  std::mutex mutex;
  parallelForSlices(corpus.getNoteCount(), size_t{4} * threads, threads, job,
                    [&](size_t, size_t firstNote, size_t endNote) {
                      std::vector<Counter> counters(termWords.getLineCount());
                      auto nextSentence = std::upper_bound(sentenceStarts.begin(), sentenceStarts.end(),
                                                           corpus.noteStarts[firstNote]);
                      for (auto note = static_cast<uint32_t>(firstNote); note < endNote; ++note) {
                        job.throwIfStopped();
                        findTerms(corpus, note, trie, [&](uint32_t term, uint64_t begin, uint64_t end) {
                          if (end - begin > 1 && !sentenceStarts.empty() && spansSentences[term] == 0) {
                            while (*nextSentence <= begin) ++nextSentence;
                            if (*nextSentence < end) return;
                          }
                          counters[term].occurrences += 1;
                          counters[term].noteCount += std::exchange(counters[term].lastNote, note) != note;
                        });
                      }
                      const std::scoped_lock lock(mutex);
                      for (size_t term = 0; term < counters.size(); ++term) {
                        counts.notes[term] += counters[term].noteCount;
                        counts.occurrences[term] += static_cast<double>(counters[term].occurrences);
                      }
                    });
  return counts;
}

}  // namespace lexitail
