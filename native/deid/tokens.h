#pragma once

// The tagger's tokens. Model files store hashes made here, so a change to them needs a new format version.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "deid/word_classes.h"

namespace lexitail::deid {

// A mask is an existing placeholder, such as [**NAME**]. Padding lies outside the text.
enum class Kind : uint8_t { kPadding, kWord, kNumber, kSymbol, kMask };
// The white space before a token.
enum class Gap : uint8_t { kNone, kSpace, kWide, kLine, kParagraph };
// kUnknown is for words in text that is all in one case.
enum class Casing : uint8_t { kNone, kLower, kTitle, kUpper, kMixed, kUnknown };

struct Token {
  uint32_t begin = 0, end = 0;  // in bytes
  uint32_t hash = 0;            // of the text without case and accents
  WordClasses classes{};
  uint32_t profile = 0;  // a coarse summary of the shape and classes
  uint16_t value = 0;    // of a number, at most 65535; for a word, 16 more bits of its hash
  uint8_t length = 0;    // in characters, at most 255
  char symbol = 0;       // the ASCII equivalent of a symbol, if it has one
  Kind kind = Kind::kPadding;
  Gap gap = Gap::kParagraph;
  Casing casing = Casing::kNone;
  uint8_t patternTag = 0;  // 2 × its Pattern, plus 1 after the first token of the match

  bool isWord() const { return kind == Kind::kWord; }
  bool isNumber() const { return kind == Kind::kNumber; }
  // The digits of such a number say nothing about another, so they are not a feature.
  bool isLongNumber() const { return isNumber() && length > 2; }
  bool isAlphanumeric() const { return isWord() || isNumber(); }
  bool isAttached() const { return gap == Gap::kNone; }
  bool isCapitalized() const { return casing >= Casing::kTitle && casing <= Casing::kMixed; }
  bool hasKeyword(Keyword keyword) const { return classes.getKeyword() == keyword; }
  bool isSymbolIn(std::string_view symbols) const {
    bool isFound = false;
    for (const char c : symbols) isFound |= c == symbol;
    return isFound;
  }
};

// A run of letters, a run of digits or one other character is a token. `tokens[i]` is valid for
// kPadding indices beyond each end.
class TokenList {
 public:
  static constexpr int kPadding = 8;

  // Sets all but `classes`, `profile` and `patternTag`. `text` must outlive the tokens.
  void tokenizeText(std::string_view text);

  int size() const { return size_; }
  Token& operator[](int i) { return tokens_[i + kPadding]; }
  const Token& operator[](int i) const { return tokens_[i + kPadding]; }
  std::string_view getText(const Token& token) const {
    return text_.substr(token.begin, token.end - token.begin);
  }

 private:
  void markUnknownCasing();

  std::string_view text_;
  std::vector<Token> tokens_;
  int size_ = 0;
};

inline constexpr uint64_t kHashSeed = 0xCBF29CE484222325;
constexpr uint64_t addToHash(uint64_t state, uint64_t value) { return (state ^ value) * 0x9E3779B97F4A7C15; }
constexpr uint32_t finishHash(uint64_t state) { return static_cast<uint32_t>(state >> 32); }

template <class... Values>
constexpr uint32_t hashValues(Values... values) {
  uint64_t state = kHashSeed;
  ((state = addToHash(state, static_cast<uint64_t>(values))), ...);
  return finishHash(state);
}

// The hash of the token that spells `word`, which is in lower-case ASCII.
constexpr uint32_t hashWord(std::string_view word) {
  uint64_t state = kHashSeed;
  for (const char c : word) state = addToHash(state, static_cast<uint64_t>(c));
  return finishHash(state);
}

// The hashes of a few words, computed at compile time.
template <size_t Size>
class WordSet {
 public:
  template <class... Words>
  consteval explicit WordSet(const Words&... words) : hashes_{hashWord(words)...} {}

  bool contains(const Token& token) const {
    bool isFound = false;
    for (const uint32_t hash : hashes_) isFound |= hash == token.hash;
    return isFound;
  }

 private:
  std::array<uint32_t, Size> hashes_;
};
template <class... Words>
WordSet(const Words&...) -> WordSet<sizeof...(Words)>;

// Appends the characters of `text`, without case and accents.
void appendFolded(std::string_view text, std::u32string& folded);

// The number of UTF-16 code units that encode `text`.
uint32_t countUtf16Units(std::string_view text);

}  // namespace lexitail::deid
