// The patterns of phone and record numbers, and the order in which all patterns are tried.

#include "deid/patterns.h"

#include <algorithm>

namespace lexitail::deid {
namespace {

int skipExtension(const TokenList& tokens, int i) {
  static constexpr WordSet kExtensions("x", "ext", "extension");
  const int word = tokens[i].symbol == ',' ? i + 1 : i;
  const int number = tokens[word + 1].symbol == '.' ? word + 2 : word + 1;
  return kExtensions.contains(tokens[word]) && tokens[number].isNumber() && tokens[number].length > 1
             ? number + 1
             : i;
}

// Groups of digits with the separators of a phone number.
struct DigitGroups {
  int end = 0, digitCount = 0;
  uint64_t lengths = 0;  // a decimal digit for each group
  bool hasPunctuation = false;
};

DigitGroups readDigitGroups(const TokenList& tokens, int i, int maxDigitCount) {
  DigitGroups groups{.end = i};
  for (int next = i; groups.digitCount < maxDigitCount;) {
    const int number = tokens[next].symbol == '(' ? next + 1 : next;
    if (!tokens[number].isNumber() || (number > next && tokens[number + 1].symbol != ')')) break;
    groups.digitCount += tokens[number].length;
    groups.lengths = groups.lengths * 10 + std::min<int>(tokens[number].length, 9);
    groups.hasPunctuation |= number > next;
    groups.end = next = number + (number > next ? 2 : 1);
    if (tokens[next].symbol == '-' || isInfix(tokens, next, '.') || isInfix(tokens, next, '/')) {
      groups.hasPunctuation = true;
      ++next;
    } else if (tokens[next].gap > Gap::kSpace && tokens[next - 1].symbol != ')') {
      break;
    }
  }
  return groups;
}

Match matchPhone(const TokenList& tokens, int i) {
  if (tokens[i].symbol == '+') {
    const DigitGroups groups = readDigitGroups(tokens, i + 1, 13);
    const bool isPhone = groups.digitCount >= 10 && tokens[i + 1].isAttached() && !tokens[i].isAttached();
    return isPhone ? Match{Pattern::kPhone, skipExtension(tokens, groups.end)} : Match{};
  }
  const bool hasCountryCode = hasDigits(tokens[i], 1) && tokens[i].value == 1;
  const DigitGroups groups = readDigitGroups(tokens, i, hasCountryCode ? 11 : 10);
  if (groups.digitCount < 4 || (groups.digitCount < 10 && isUnitAt(tokens, groups.end))) return {};
  const bool isNational =
      groups.lengths == 334 || groups.lengths == 37 || (hasCountryCode && groups.lengths == 1334);
  const ValueLabel label = findLabel(tokens, i);
  if (label.token->hasKeyword(Keyword::kIdLabel)) return {};
  const bool isYear = groups.lengths == 4 && isNumberIn(tokens[i], 1900, 2099, 4);
  const bool hasLabel = label.token->hasKeyword(Keyword::kPhoneLabel) && !isYear &&
                        (groups.digitCount >= 7 || groups.lengths < 10 || groups.lengths == 14);
  const int end = skipExtension(tokens, groups.end);
  if (hasLabel || (isNational && groups.hasPunctuation)) return {Pattern::kPhone, end};
  const bool isLocal = groups.lengths == 34 && groups.hasPunctuation;
  return isNational || isLocal ? Match{Pattern::kPossiblePhone, end} : Match{};
}

Match matchLabelledId(const TokenList& tokens, int i) {
  Code code = readCode(tokens, i, "-_/.");
  // A short prefix in capitals may stand apart, as in "plate ABC 1234".
  const bool isPrefix = code.digitCount == 0 && code.letterCount <= 3 && tokens[i].casing == Casing::kUpper &&
                        !tokens[i].hasKeyword(Keyword::kIdLabel);
  if (code.digitCount == 0 && !isPrefix) return {};
  const ValueLabel label = findLabel(tokens, i);
  const bool isStrong = label.token->hasKeyword(Keyword::kIdLabel);
  if (!isStrong && !(label.token->hasKeyword(Keyword::kWeakIdLabel) && label.hasNumberWord)) return {};
  // A listed word with a short number is a term, as in "ID: COVID-19".
  if (!isPrefix && code.digitCount < 3 && tokens[i].length > 2 && tokens[i].classes.getListBits() != 0)
    return {};
  while (tokens[code.end].gap == Gap::kSpace && tokens[code.end].isNumber() && tokens[code.end].length > 1 &&
         code.digitCount < 16 && code.longestNumber < 6) {
    const Code next = readCode(tokens, code.end, "-");
    if (isUnitAt(tokens, next.end) || matchDate(tokens, code.end).isCertain() || next.letterCount > 0) break;
    code.end = next.end;
    code.digitCount += next.digitCount;
  }
  const bool isYear = code.end == i + 1 && isNumberIn(tokens[i], 1900, 2099, 4) && !label.hasNumberWord &&
                      tokens[i - 1].symbol != ':';
  const bool isAge = code.digitCount <= 2 && code.longestWord >= 2 && tokens[i].isNumber();
  const bool isQuantity = code.digitCount < 6 && isUnitAt(tokens, code.end);
  const bool isLongEnough =
      code.digitCount >= 3 || (code.digitCount > 0 && code.digitCount + code.letterCount >= 6);
  return isLongEnough && !isYear && !isAge && !isQuantity ? Match{Pattern::kId, code.end} : Match{};
}

Match matchUnlabelledId(const TokenList& tokens, int i) {
  // Accession numbers of variants, trials and publications identify no patient.
  static constexpr WordSet kPublicPrefixes("rs", "nct", "nm", "np", "pmid", "pmc", "omim", "isrctn",
                                           "snomed");
  if (tokens[i].isAttached() && (tokens[i - 1].isAlphanumeric() || tokens[i - 2].isAlphanumeric()) &&
      !tokens[i - 1].isSymbolIn(":#=(/,;"))
    return {};
  const Code code = readCode(tokens, i, "-_");
  const bool hasUnit = isUnitAt(tokens, code.end) || tokens[code.end - 1].hasKeyword(Keyword::kUnit);
  if (code.digitCount < 4 || kPublicPrefixes.contains(tokens[i]) ||
      kPublicPrefixes.contains(*findLabel(tokens, i).token))
    return {};
  const bool isSocialSecurityNumber =
      code.end == i + 5 && code.digitCount == 9 && hasDigits(tokens[i], 3) && hasDigits(tokens[i + 2], 2);
  const bool isRound = code.letterCount == 0 && tokens.getText(tokens[code.end - 1]).ends_with("000");
  const bool isCertain = isSocialSecurityNumber || (code.longestNumber >= 7 && !isRound) ||
                         (code.longestNumber >= 6 && code.letterCount > 0) ||
                         (code.alternationCount >= 4 && code.digitCount >= 6 && code.longestNumber >= 3);
  if (hasUnit && !isSocialSecurityNumber) return {};
  if (isCertain) return {Pattern::kId, code.end};
  const bool isYearRange =
      code.letterCount == 0 && isNumberIn(tokens[i], 1900, 2099, 4) && code.longestNumber == 4;
  const bool isPossible = code.longestNumber >= 3 && (code.digitCount >= 5 || code.letterCount > 0);
  return isPossible && !isYearRange && !isRound ? Match{Pattern::kPossibleId, code.end} : Match{};
}

// A label that is attached to its value, as in "MRN12345", stays in the text.
Match matchId(const TokenList& tokens, int i) {
  if (tokens[i].hasKeyword(Keyword::kIdLabel) && tokens[i].length > 2) return {};
  const Match match = matchLabelledId(tokens, i);
  return match ? match : matchUnlabelledId(tokens, i);
}

// Rejects most words without trying each pattern.
bool canStartPattern(const TokenList& tokens, int i) {
  static constexpr WordSet kNumberWords("ninety", "hundred", "twenty", "thirty", "nonagenarian",
                                        "centenarian");
  const Token &token = tokens[i], &next = tokens[i + 1];
  if (!token.isWord())
    return token.isNumber() || ((token.symbol == '(' || token.symbol == '+') && next.isNumber());
  return (next.isAttached() && (next.isAlphanumeric() || tokens[i + 2].isAttached())) ||
         token.classes.getKeyword() != Keyword::kNone ||
         tokens[i + 2].classes.getKeyword() != Keyword::kNone || token.casing == Casing::kUpper ||
         kNumberWords.contains(token) || tokens[i - 1].symbol == '@' || tokens[i + 3].hash == hashWord("dot");
}

// The first certain match, or else the first possible one.
Match matchAnyPattern(const TokenList& tokens, int i) {
  if (!tokens[i].isAlphanumeric()) return matchPhone(tokens, i);
  Match possible;
  for (const auto matchPattern :
       {matchNetworkAddress, matchDate, matchAge, matchLocation, matchPhone, matchId}) {
    const Match match = matchPattern(tokens, i);
    if (match.isCertain()) return match;
    if (!possible) possible = match;
  }
  return possible;
}

}  // namespace

Code readCode(const TokenList& tokens, int i, std::string_view joiners) {
  constexpr int kMaxCodeTokens = 64;
  Code code{.end = i};
  for (int next = i; tokens[next].isAlphanumeric() && next - i < kMaxCodeTokens;) {
    const Token& token = tokens[next];
    (token.isNumber() ? code.digitCount : code.letterCount) += token.length;
    int& longest = token.isNumber() ? code.longestNumber : code.longestWord;
    longest = std::max<int>(longest, token.length);
    code.end = ++next;
    if (!tokens[next].isAttached()) break;
    if (tokens[next].isAlphanumeric()) {
      ++code.alternationCount;
    } else if (tokens[next].isSymbolIn(joiners) && tokens[next + 1].isAttached()) {
      ++next;
    }
  }
  return code;
}

ValueLabel findLabel(const TokenList& tokens, int i) {
  static constexpr WordSet kNumberWords("number", "numbers", "no", "num", "nbr", "code");
  static constexpr WordSet kFillers("is", "was", "of", "as", "at", "ending", "ends", "in", "with", "s");
  bool hasNumberWord = false;
  int index = i - 1;
  for (; index > i - 7; --index) {
    const Token& token = tokens[index];
    const bool isNumberWord = token.symbol == '#' || kNumberWords.contains(token);
    const bool endsSentence = token.symbol == '.' && tokens[index - 1].length > 4;
    const bool isPunctuation = token.isSymbolIn(":.-=('\"*[|");
    if (endsSentence || !(isNumberWord || isPunctuation || kFillers.contains(token))) break;
    hasNumberWord |= isNumberWord;
  }
  return {&tokens[index], hasNumberWord};
}

void markPatterns(TokenList& tokens, std::vector<PatternSpan>& certainSpans) {
  certainSpans.clear();
  for (int i = 0; i < tokens.size(); ++i) {
    if (!canStartPattern(tokens, i)) continue;
    const Match match = matchAnyPattern(tokens, i);
    // A certain match may start inside a possible one.
    if (!match || (tokens[i].patternTag != 0 && !match.isCertain())) continue;
    for (int next = i; next < match.end; ++next)
      tokens[next].patternTag =
          static_cast<uint8_t>(2 * static_cast<int>(match.pattern) + (next > i ? 1 : 0));
    if (!match.isCertain()) continue;
    certainSpans.push_back({i, match});
    i = match.end - 1;
  }
}

}  // namespace lexitail::deid
