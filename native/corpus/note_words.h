#pragma once

// The corpus as a bag of words for each note.

#include <span>
#include <vector>

#include "corpus/corpus.h"

namespace lexitail {

// Returns, by word id, the number of notes that contain the word.
std::vector<uint32_t> countDocumentFrequencies(const Corpus& corpus, unsigned threads, const JobContext& job);

// Returns, by id, a lower bound on the number of sources that use it. `ids` has an entry for each position of
// `corpus.words`: an id below `idCount`, or UINT32_MAX, which is ignored.
std::vector<uint8_t> countSources(const Corpus& corpus, std::span<const uint32_t> ids, size_t idCount,
                                  unsigned threads, const JobContext& job);

// A compressed sparse row matrix: note i has the entries in [starts[i], starts[i + 1]), sorted by word id.
struct NoteWords {
  std::vector<uint64_t> starts{0};
  std::vector<uint32_t> words, counts;
};

// Includes only the words for which `isKept` is non-zero.
NoteWords buildNoteWords(const Corpus& corpus, std::span<const uint8_t> isKept, unsigned threads,
                         const JobContext& job);

}  // namespace lexitail
