#pragma once

// The tagger's features, as hashes. Model files store them, so a change needs a new format version.

#include <array>
#include <cstdint>
#include <vector>

#include "deid/tokens.h"

namespace lexitail::deid {

// A token's own text gives features to the tokens up to this far on each side.
inline constexpr int kWindowRadius = 2;
inline constexpr int kWindowSize = 2 * kWindowRadius + 1;
// Bounds the features of one token, from its whole window and its context.
inline constexpr int kMaxFeatureCount = 64;

// The first value of each feature.
enum FeatureTemplate : uint8_t {
  kBias,
  kWord,
  kCasedWord,
  kClasses,
  kProfile,
  kShape,
  kDictionary,
  kFirstName,
  kSurname,
  kPlace,
  kKeyword,
  kClinical,
  kSuffix,
  kPrefix,
  kGaps,
  kLeftProfiles,
  kRightProfiles,
  kBothProfiles,
  kLeftWord,
  kRightWord,
  kLeftWords,
  kRightWords,
  kLeftBigram,
  kRightBigram,
  kPattern,
  kPatternLeft,
  kPatternRight,
  kPhrase,
  kField,
  kSection,
  kNextKeyword,
  kPreviousKeyword,
  kBeforeRun,
  kAfterRun,
  kRunContent,
  kChunkShape,
  kLeftTrigram,
  kRightTrigram,
  kRunPosition,
  kCharacters,
  kUnlistedLength,
};

class FeatureList {
 public:
  template <class... Values>
  void addFeature(Values... values) {
    hashes_[size_++] = hashValues(values...) | 1;  // 0 marks an empty slot in a table
  }
  size_t size() const { return size_; }
  const uint32_t* begin() const { return hashes_.data(); }
  const uint32_t* end() const { return hashes_.data() + size_; }

 private:
  std::array<uint32_t, kMaxFeatureCount> hashes_;  // uninitialized, because one is made for each token
  size_t size_ = 0;
};

// Sets `classes` and `profile`.
void classifyToken(const WordList& words, Token& token);

// Adds the features that `token` gives to the token from which it lies at `offset`. They depend only on its
// hash and casing, so their sum can be cached.
void addWordFeatures(const TokenList& tokens, const Token& token, int offset, FeatureList& features);

// The features that depend on several tokens.
class ContextFeatures {
 public:
  // `tokens` must be classified, and outlive the calls of `addFeatures`.
  void analyzeTokens(const TokenList& tokens, const WordList& words);
  void addFeatures(int i, FeatureList& features) const;
  // Whether token `i` is in a listed phrase, such as the name of a city.
  bool isInPhrase(int i) const { return contexts_[i].phrase != 0; }

 private:
  struct Context {
    uint32_t phrase;   // the classes of the listed phrase that contains the token, and the position in it
    uint32_t field;    // the word before the last colon on the line
    uint32_t section;  // the word before the colon of the last header
  };

  void markPhrase(int begin, const WordList& words);
  void addRunFeatures(int i, FeatureList& features) const;

  const TokenList* tokens_ = nullptr;
  std::vector<Context> contexts_;
};

}  // namespace lexitail::deid
