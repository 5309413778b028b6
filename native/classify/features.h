#pragma once

// A feature is a word or a two-word phrase that occurs in a note. A negated word is a separate word, written
// with the prefix "!".

#include <string_view>
#include <vector>

#include "embedding/pair_table.h"
#include "labelling/matcher.h"
#include "scan/dictionary.h"

namespace lexitail::learning {

inline constexpr char kNegatedMark = '!';

// The words of notes, in runs whose boundaries no phrase may cross. A word is encoded as 2 · id, plus 1 if it
// is negated.
struct WordRuns {
  std::vector<uint32_t> words;
  std::vector<uint32_t> ends;  // offsets in `words`
};

// The lexicon's label, in the order of labelling::Label and of LABELS in lib/labelling/mention.ts.
enum class NoteLabel : uint8_t { kPositive, kNegated, kIrrelevant, kAbsent };

// The mentions that are omitted from a note, each with the three words on either side of it.
enum class Censoring : uint8_t {
  kNone,
  kAnchors,              // those that are not denied
  kAnchorsAndNegations,  // those too that give a note the label `negated`
};

// Of the matcher's current note, including words without an id. The last token is a sentinel.
inline size_t countWords(const labelling::Matcher& matcher) { return matcher.getTokens().size() - 1; }

// Extracts the runs of one note at a time. Not thread-safe.
class RunWriter {
 public:
  explicit RunWriter(Censoring censoring) : censoring_(censoring) {}

  NoteLabel appendRuns(labelling::Matcher& note, WordRuns& runs);

 private:
  Censoring censoring_;
  std::vector<uint8_t> states_;  // by token
};

// Maps words and phrases to feature ids. Thread-safe.
class FeatureIndex {
 public:
  // `features` has one feature per line. Adds their words to `words`.
  FeatureIndex(std::string_view features, Dictionary& words);
  uint32_t size() const { return size_; }

 private:
  friend class FeatureSet;
  struct Word {
    uint32_t featurePlusOne = 0;
    uint32_t successorFilter = 0;  // the filter bits of the words that follow it in a phrase
  };

  uint32_t size_ = 0;
  std::vector<Word> words_;
  PairTable phrases_;  // the values are feature ids plus 1
};

// The features of one note at a time. Not thread-safe.
class FeatureSet {
 public:
  explicit FeatureSet(const FeatureIndex& index) : index_(index), presenceFlags_(index.size() + 1) {}

  void addRun(std::span<const uint32_t> run);
  void clear();

  std::span<const uint32_t> getFeatureIds() const { return featureIds_; }
  // By feature id: 1 if the note has the feature.
  const uint8_t* getPresenceFlags() const { return presenceFlags_.data() + 1; }

 private:
  const FeatureIndex& index_;
  std::vector<uint8_t> presenceFlags_;  // by feature id plus 1
  std::vector<uint32_t> featureIds_;
};

}  // namespace lexitail::learning
