#pragma once

#include <span>
#include <vector>

#include "corpus/corpus.h"
#include "scan/source.h"
#include "topics/notes.h"

namespace lexitail::topics {

struct SelectionOptions {
  std::span<const uint8_t> isCandidate;  // by the corpus's word id
  uint64_t minCount;                     // in the training notes
  bool dropsCopies;
  double holdoutShare;
  uint64_t seed;
  unsigned threads;
};

struct GroupMember {
  uint32_t trainingNote, group;
  uint8_t source;
};

// The notes of a corpus that have a word of the model's vocabulary.
struct SelectedNotes {
  NoteList training, heldOut;
  std::vector<uint32_t> corpusWords;  // by the model's word id
  std::vector<uint8_t> sources;       // by training note
  // One for each training note, and one for each dropped copy of it, which may be in another group.
  std::vector<GroupMember> members;
};

// For each note, the first note that has the same words in the same order.
std::vector<uint32_t> findFirstCopies(const Corpus& corpus, unsigned threads, const JobContext& job);

// Holds out random patients until they have `holdoutShare` of the notes, but never all patients.
SelectedNotes selectNotes(const Corpus& corpus, const SelectionOptions& options, const JobContext& job);

// What the privacy rule needs to know about each word or group.
struct Support {
  void addNote(size_t index, uint8_t source) {
    ++noteCounts[index];
    sourceMasks[index] |= getSourceMask(source);
  }

  std::vector<uint32_t> noteCounts;
  std::vector<uint64_t> sourceMasks;
};

Support countWordSupport(const SelectedNotes& notes, unsigned threads, const JobContext& job);
Support countGroupSupport(const SelectedNotes& notes, size_t groupCount);

}  // namespace lexitail::topics
