#include "deid/known_values.h"

#include <algorithm>

#include "deid/patterns.h"

namespace lexitail::deid {
namespace {

// Longer values, such as comments, match only word by word.
constexpr size_t kMaxValueLength = 64;
constexpr std::array<std::string_view, 10> kMissingValues{"NULL", "null", "NA",      "N/A",     "NaN",
                                                          "None", "none", "UNKNOWN", "Unknown", "unknown"};

// Whether at most `limit` insertions, deletions, substitutions and transpositions turn `a` into `b`.
bool isWithinDistance(std::u32string_view a, std::u32string_view b, size_t limit) {
  if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > limit) return false;
  const size_t common = std::ranges::mismatch(a, b).in1 - a.begin();
  a.remove_prefix(common);
  b.remove_prefix(common);
  if (a.empty() || b.empty()) return true;
  if (limit == 0) return false;
  const bool isTransposed = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return isWithinDistance(a.substr(1), b.substr(1), limit - 1) ||
         isWithinDistance(a.substr(1), b, limit - 1) || isWithinDistance(a, b.substr(1), limit - 1) ||
         (isTransposed && isWithinDistance(a.substr(2), b.substr(2), limit - 1));
}

std::u32string_view trimZeros(std::u32string_view text) {
  return text.substr(std::min(text.find_first_not_of(U'0'), text.size()));
}

// Whether `token` is part of a value, and not a separator.
bool hasContent(const Token& token) {
  return token.isAlphanumeric() || (token.kind == Kind::kSymbol && token.symbol == 0);
}

// A quick test that `token` is a word that starts no text within `limit` (0 or 1) edits of `value`, which has
// at least 2 characters.
bool hasOtherStart(const TokenList& tokens, const Token& token, std::u32string_view value, size_t limit) {
  if (!token.isWord() || token.length < 2) return false;
  const std::string_view text = tokens.getText(token);
  const char32_t first = static_cast<uint8_t>(text[0]) | 0x20, second = static_cast<uint8_t>(text[1]) | 0x20;
  if ((first | second) >= 0x80) return false;
  return first != value[0] && (limit == 0 || (first != value[1] && second != value[0] && second != value[1]));
}

// An ordinary word is not taken for a misspelt name: "Marie" does not match "marine".
bool canBeMisspelling(const Token& token) {
  const WordClasses classes = token.classes;
  const bool isName = classes.getFirstNameLevel() != 0 || classes.getSurnameLevel() != 0;
  return classes.getClinicalKind() == 0 && !classes.isFunctionWord() &&
         (classes.getDictionaryLevel() == 0 || (token.isCapitalized() && isName && !classes.isCommonWord()));
}

// `part` is the token of `word`.
void findWord(const TokenList& tokens, const Token& part, std::u32string_view word,
              std::vector<KnownMatch>& matches) {
  const int limit = static_cast<int>(word.size() >= 4) + static_cast<int>(word.size() >= 8);
  std::u32string candidate;
  for (int i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const bool isFuzzy = canBeMisspelling(token) && token.length >= 4 && token.isWord() &&
                         std::abs(token.length - part.length) <= limit;
    if (!isFuzzy && token.hash != part.hash) continue;
    // For a patient named Will or He, the lower-case word in cased text is not the name.
    if (token.classes.isFunctionWord() && token.casing == Casing::kLower) continue;
    candidate.clear();
    appendFolded(tokens.getText(token), candidate);
    if (isWithinDistance(candidate, word, isFuzzy ? limit : 0)) matches.push_back({i, i + 1, false});
  }
}

void findWholeValue(const TokenList& tokens, std::u32string_view value, bool hasDigits,
                    std::vector<KnownMatch>& matches) {
  // A short number is also a dose or a count, so it must be the whole of its chunk, with no unit.
  const bool isShort = hasDigits && value.size() < 5;
  const size_t limit = hasDigits && value.size() >= 6 ? 1 : 0;
  std::u32string folded;
  for (int begin = 0; begin < tokens.size(); ++begin) {
    if (hasOtherStart(tokens, tokens[begin], value, limit) || !hasContent(tokens[begin])) continue;
    if (isShort && tokens[begin].isAttached() && tokens[begin - 2].isNumber()) continue;
    int matchEnd = 0;
    folded.clear();
    for (int end = begin + 1; end <= std::min<int>(tokens.size(), begin + 2 * kMaxValueLength); ++end) {
      if (!hasContent(tokens[end - 1])) continue;
      appendFolded(tokens.getText(tokens[end - 1]), folded);
      const std::u32string_view candidate = trimZeros(folded);
      if (candidate.size() > value.size() + limit) break;
      const bool isMeasurement =
          isShort && (isUnitAt(tokens, end) || (tokens[end + 1].isNumber() && tokens[end + 1].isAttached()));
      if (isMeasurement) continue;
      if (isWithinDistance(candidate, value, limit)) matchEnd = end;
      if (candidate == value) break;
    }
    if (matchEnd > 0) matches.push_back({begin, matchEnd, hasDigits});
  }
}

}  // namespace

std::vector<KnownMatch> findKnownValues(const TokenList& tokens, std::span<const std::string> values,
                                        const WordList& words) {
  std::vector<KnownMatch> matches;
  TokenList parts;
  for (const std::string& value : values) {
    parts.tokenizeText(value);
    if (std::ranges::count(kMissingValues, value) > 0) continue;
    std::u32string folded;
    bool hasDigits = false;
    for (int i = 0; i < parts.size(); ++i) {
      if (hasContent(parts[i])) appendFolded(parts.getText(parts[i]), folded);
      hasDigits |= parts[i].isNumber();
    }
    const std::u32string_view whole = trimZeros(folded);
    if ((hasDigits || parts.size() > 1) && whole.size() >= 2 && whole.size() <= kMaxValueLength)
      findWholeValue(tokens, whole, hasDigits, matches);
    for (int i = 0; i < parts.size(); ++i) {
      const WordClasses classes = words.findClasses(parts[i].hash);
      const Keyword keyword = classes.getKeyword();
      // Titles, and the ordinary words of an address or code, identify nobody alone.
      const bool isGeneric =
          keyword == Keyword::kTitle || keyword == Keyword::kCredential ||
          (hasDigits && (classes.isCommonWord() || keyword != Keyword::kNone || parts[i].length < 4));
      if (!parts[i].isWord() || parts[i].length < 2 || (isGeneric && parts.size() > 1)) continue;
      std::u32string word;
      appendFolded(parts.getText(parts[i]), word);
      findWord(tokens, parts[i], word, matches);
    }
  }
  return matches;
}

}  // namespace lexitail::deid
