#pragma once

#include <cstdint>
#include <vector>

#include "deid/tokens.h"

namespace lexitail::deid {

// The patterns up to kZip are certain, and a model may enforce them; lib/deid/types.ts lists them in this
// order. The others are only features of the tagger.
enum class Pattern : uint8_t {
  kNone,
  kDate,
  kAge,
  kPhone,
  kEmail,
  kUrl,
  kIp,
  kId,
  kZip,
  kPossibleDate,
  kPossibleAge,
  kPossiblePhone,
  kPossibleId,
};
inline constexpr size_t kCertainPatternCount = static_cast<size_t>(Pattern::kZip);

// A match from a given token up to the token `end`.
struct Match {
  Pattern pattern = Pattern::kNone;
  int end = 0;

  explicit operator bool() const { return pattern != Pattern::kNone; }
  bool isCertain() const { return pattern != Pattern::kNone && pattern <= Pattern::kZip; }
};

struct PatternSpan {
  int begin;
  Match match;
};

// Sets `patternTag` of the tokens, which must have their classes, and replaces `certainSpans`.
void markPatterns(TokenList& tokens, std::vector<PatternSpan>& certainSpans);

// Each of these tries its patterns at token `i`.
Match matchDate(const TokenList& tokens, int i);
Match matchAge(const TokenList& tokens, int i);
Match matchLocation(const TokenList& tokens, int i);
Match matchNetworkAddress(const TokenList& tokens, int i);

// Letters and digits without white space, which single symbols may join.
struct Code {
  int end = 0;
  int digitCount = 0, letterCount = 0;
  int longestNumber = 0, longestWord = 0;
  int alternationCount = 0;  // between adjacent letters and digits
};

Code readCode(const TokenList& tokens, int i, std::string_view joiners);

struct ValueLabel {
  const Token* token;
  bool hasNumberWord;
};

// The word that labels the value at `i`, as "policy" does in "policy no. is: 12".
ValueLabel findLabel(const TokenList& tokens, int i);

inline bool hasDigits(const Token& token, int length) { return token.isNumber() && token.length == length; }

// Whether token `i` is `symbol`, with no white space on either side.
inline bool isInfix(const TokenList& tokens, int i, char symbol) {
  return tokens[i].symbol == symbol && tokens[i].isAttached() && tokens[i + 1].isAttached();
}

// Whether the number before token `i` continues, as a decimal or in a series with `separator`.
inline bool continuesNumber(const TokenList& tokens, int i, char separator) {
  return (isInfix(tokens, i, separator) || isInfix(tokens, i, '.')) && tokens[i + 1].isNumber();
}

inline bool isNumberIn(const Token& token, int min, int max, int maxLength) {
  return token.isNumber() && token.length <= maxLength && token.value >= min && token.value <= max;
}

// Whether a unit of measurement starts at token `i`. A word before a colon is the label of the next field.
inline bool isUnitAt(const TokenList& tokens, int i) {
  if (tokens[i].gap > Gap::kSpace || tokens[i + 1].symbol == ':') return false;
  return tokens[i].symbol == '%' || tokens[i].hasKeyword(Keyword::kUnit);
}

}  // namespace lexitail::deid
