#include "embedding/concordance.h"

#include <algorithm>
#include <limits>

#include "runtime/input_error.h"

namespace lexitail {
namespace {

// Returns an empty vector if any word of `phrase` is not in `vocabulary`.
std::vector<uint32_t> lookUpWordIds(std::string_view phrase, const Dictionary& vocabulary) {
  std::vector<uint32_t> words;
  for (size_t begin = 0; begin < phrase.size();) {
    const size_t end = std::min(phrase.find('\t', begin), phrase.size());
    const auto word = vocabulary.find(phrase.substr(begin, end - begin));
    if (!word) return {};
    words.push_back(*word);
    begin = end + 1;
  }
  return words;
}

}  // namespace

Concordance::Concordance(std::shared_ptr<const Corpus> corpus, const JobContext& job)
    : corpus_(std::move(corpus)), starts_{0} {
  const auto& words = corpus_->words;
  if (words.size() > std::numeric_limits<uint32_t>::max()) {
    throw InputError("TOO_LARGE",
                     "the corpus has " + std::to_string(words.size()) +
                         " words, and the explorer supports about 4 billion; sample or filter the notes");
  }
  for (const double count : corpus_->counts) starts_.push_back(starts_.back() + static_cast<size_t>(count));
  positions_.resize(words.size());
  std::vector<size_t> writeOffsets = starts_;
  for (uint32_t position = 0; position < words.size(); ++position) {
    job.throwIfStopped();
    positions_[writeOffsets[words[position]]++] = position;
  }
  isSentenceStart_.resize(words.size() + 1);
  for (const uint64_t start : corpus_->sentenceStarts) isSentenceStart_[start] = true;
}

// The end of the corpus is marked as a sentence start, so this never reads past it.
bool Concordance::isPhraseMatch(std::span<const uint32_t> words, size_t begin) const {
  for (size_t i = 0; i < words.size(); ++i) {
    if ((i > 0 && isSentenceStart_[begin + i]) || corpus_->words[begin + i] != words[i]) return false;
  }
  return true;
}

Concordance::Occurrences Concordance::findPhrase(std::string_view phrase, size_t sampleSize,
                                                 const JobContext& job) const {
  const std::vector<uint32_t> words = lookUpWordIds(phrase, corpus_->vocabulary);
  if (words.empty()) return {};
  // Word ids are in descending order of frequency.
  const size_t rarestIndex = std::max_element(words.begin(), words.end()) - words.begin();
  const auto& noteStarts = corpus_->noteStarts;

  Occurrences occurrences;
  std::vector<uint32_t> notes;
  auto nextNote = noteStarts.begin();
  for (const uint32_t position : getPositions(words[rarestIndex])) {
    job.throwIfStopped();
    if (words.size() > 1 && (position < rarestIndex || !isPhraseMatch(words, position - rarestIndex)))
      continue;
    ++occurrences.count;
    if (position < *nextNote) continue;
    nextNote = std::upper_bound(nextNote, noteStarts.end(), position);
    notes.push_back(static_cast<uint32_t>(nextNote - noteStarts.begin() - 1));
  }
  occurrences.noteCount = static_cast<uint32_t>(notes.size());
  const size_t size = std::min(sampleSize, notes.size());
  for (size_t i = 0; i < size; ++i) occurrences.sampledNotes.push_back(notes[i * notes.size() / size]);
  return occurrences;
}

}  // namespace lexitail
