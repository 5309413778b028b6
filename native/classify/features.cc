#include "classify/features.h"

#include <algorithm>
#include <utility>

#include "runtime/input_error.h"

namespace lexitail::learning {
namespace {

using namespace labelling;

constexpr uint32_t kCensoredWords = 3;
constexpr uint8_t kIsNegated = 1, kIsCensored = 2;
constexpr uint32_t kEndsRun = kEndsSentence | kComma | kSemicolon | kColon;

uint32_t getFilterBit(uint32_t word) { return 1U << (word / 2 % 32); }

}  // namespace

NoteLabel RunWriter::appendRuns(Matcher& note, WordRuns& runs) {
  const std::span tokens = note.getTokens();
  const auto size = static_cast<uint32_t>(tokens.size());
  states_.assign(size, 0);
  const auto markRange = [&](uint32_t begin, uint32_t end, uint8_t state) {
    for (uint32_t i = begin; i < std::min(end, size); ++i) states_[i] |= state;
  };
  for (const Scope& scope : note.getScopes()) {
    if (scope.context == kNegated) markRange(scope.range.begin, scope.range.end, kIsNegated);
  }
  NoteLabel noteLabel = NoteLabel::kAbsent;
  for (const Mention& mention : note.getMentions()) {
    const auto [begin, end] = mention.words;
    const auto label = static_cast<NoteLabel>(mention.label);
    noteLabel = std::min(noteLabel, label);
    // A word with an affix is a feature of its own.
    if (mention.hasContext(kNegated) && mention.cues[kNegated].kind != Cue::Kind::kAffix)
      markRange(begin, end, kIsNegated);
    if (!mention.isDenied() ? censoring_ != Censoring::kNone
                            : label == NoteLabel::kNegated && censoring_ == Censoring::kAnchorsAndNegations)
      markRange(begin - std::min(begin, kCensoredWords), end + kCensoredWords, kIsCensored);
  }

  size_t runStart = runs.words.size();
  for (uint32_t i = 0; i < size; ++i) {
    const bool isKept = tokens[i].word != kNoWord && states_[i] < kIsCensored;
    if ((!isKept || (tokens[i].marks & kEndsRun) != 0) && runs.words.size() > runStart) {
      runStart = runs.words.size();
      runs.ends.push_back(static_cast<uint32_t>(runStart));
    }
    if (isKept) runs.words.push_back(2 * tokens[i].word + states_[i]);
  }
  return noteLabel;
}

FeatureIndex::FeatureIndex(std::string_view features, Dictionary& words) {
  const auto internWord = [&](std::string_view text) {
    const bool isNegated = text.starts_with(kNegatedMark);
    const uint32_t word = 2 * words.internText(text.substr(isNegated ? 1 : 0)) + (isNegated ? 1 : 0);
    if (word >= words_.size()) words_.resize(word + 1);
    return word;
  };
  for (size_t begin = 0, end = 0; (end = features.find('\n', begin)) != std::string_view::npos;
       begin = end + 1) {
    const std::string_view text = features.substr(begin, end - begin);
    const size_t space = text.find(' ');
    const uint32_t first = internWord(text.substr(0, space));
    ++size_;
    if (space == std::string_view::npos) {
      words_[first].featurePlusOne = size_;
      continue;
    }
    const uint32_t second = internWord(text.substr(space + 1));
    const uint64_t pair = PairTable::packPair(first, second);
    if (phrases_[pair] != 0)
      throw InputError("BAD_FORMAT", "feature " + std::to_string(size_) + " duplicates an earlier phrase");
    words_[first].successorFilter |= getFilterBit(second);
    phrases_.incrementValue(pair, size_);
  }
}

void FeatureSet::addRun(std::span<const uint32_t> run) {
  const auto addFeature = [&](uint64_t featurePlusOne) {
    if (std::exchange(presenceFlags_[featurePlusOne], 1) == 0 && featurePlusOne != 0)
      featureIds_.push_back(static_cast<uint32_t>(featurePlusOne - 1));
  };
  for (size_t i = 0; i < run.size(); ++i) {
    if (run[i] >= index_.words_.size()) continue;
    const FeatureIndex::Word word = index_.words_[run[i]];
    addFeature(word.featurePlusOne);
    if (i + 1 < run.size() && (word.successorFilter & getFilterBit(run[i + 1])) != 0)
      addFeature(index_.phrases_[PairTable::packPair(run[i], run[i + 1])]);
  }
}

void FeatureSet::clear() {
  for (const uint32_t feature : featureIds_) presenceFlags_[feature + 1] = 0;
  featureIds_.clear();
}

}  // namespace lexitail::learning
