#include "scan/header_syntax.h"

#include <algorithm>
#include <array>

#include "scan/ascii.h"
#include "scan/layout.h"

namespace lexitail {
namespace {

constexpr size_t kMaxPrefixBytes = 100;
constexpr size_t kMaxUnknownTitleBytes = 60;
constexpr unsigned kMaxUnknownTitleWords = 6;
constexpr unsigned kMaxSentenceCaseWords = 3;

enum NumberKind : uint8_t { kArabic = 1, kDotted, kRoman, kAlphabetic };

constexpr std::string_view kOpeningLenticular = "\xE3\x80\x90", kClosingLenticular = "\xE3\x80\x91";

size_t countLeading(std::string_view text, std::string_view characters) {
  return std::min(text.find_first_not_of(characters), text.size());
}

// U+2500 to U+257F.
bool startsWithBoxDrawing(std::string_view text) {
  return text.size() >= 3 && text[0] == '\xE2' && (text[1] == '\x94' || text[1] == '\x95');
}

// "1.", "2)", "(3)", "4.1", "IV." or "b)".
HeaderPrefix parseNumber(std::string_view text) {
  const size_t begin = text.starts_with('(') ? 1 : 0;
  const std::string_view rest = text.substr(begin, 8);
  const auto getByte = [&](size_t i) { return i < rest.size() ? rest[i] : '\0'; };
  size_t size = 0;
  while (size < 2 && isDigit(getByte(size))) ++size;
  NumberKind kind = kArabic;
  if (size == 0) {
    while (getByte(size) == 'I' || getByte(size) == 'V' || getByte(size) == 'X') ++size;
    kind = size > 0 ? kRoman : kAlphabetic;
    if (size == 0 && !isLetter(getByte(size++))) return {};
  } else if (getByte(size) == '.' && isDigit(getByte(size + 1))) {
    kind = kDotted;
    size += isDigit(getByte(size + 2)) ? 3 : 2;
    if (getByte(size) == ' ') return {begin + size, Marker::kNumber, kind};
  }
  if (getByte(size) != '.' && getByte(size) != ')') return {};
  size += getByte(size + 1) == ')' || getByte(size + 1) == '-' ? 2 : 1;
  // Without a space, "H.P.I." and "A.M." would be numbered.
  if (kind >= kRoman && measureWhitespace(text.substr(begin + size)) == 0) return {};
  return {begin + size, Marker::kNumber, kind};
}

HeaderPrefix parseNonAsciiMarker(std::string_view text) {
  if (text.starts_with("\xC2\xB7")) return {2, Marker::kBullet};
  if (text.size() < 3) return {};
  // A byte order mark, or an invisible character from U+200B to U+200F.
  if (text.starts_with("\xEF\xBB\xBF") ||
      (text.starts_with("\xE2\x80") && text[2] >= '\x8B' && text[2] <= '\x8F'))
    return {3};
  if (text.starts_with(kOpeningLenticular)) return {3, Marker::kBracket};
  if (startsWithBoxDrawing(text)) return {3, Marker::kFrame};
  // Dashes, U+2022, U+2023, arrows, shapes, dingbats, and the private-use bullets of Word's symbol fonts.
  const auto second = static_cast<uint8_t>(text[1]);
  const bool isBullet =
      measureDash(text) > 0 || text.starts_with("\xE2\x80\xA2") || text.starts_with("\xE2\x80\xA3") ||
      (text[0] == '\xE2' && second >= 0x86 && second <= 0x9E) || (text[0] == '\xEF' && second <= 0x83);
  return isBullet ? HeaderPrefix{3, Marker::kBullet} : HeaderPrefix{};
}

HeaderPrefix parseMarker(std::string_view text) {
  const auto measureRun = [&] { return countLeading(text, text.substr(0, 1)); };
  switch (text[0]) {
    case '#':
      return {measureRun(), Marker::kHash, static_cast<uint8_t>(measureRun())};
    case '*':
      return {measureRun(), std::array{Marker::kBullet, Marker::kBold,
                                       Marker::kFrame}[std::min<size_t>(measureRun(), 3) - 1]};
    case '_':
      // Exactly three are a masked word.
      if (measureRun() == 3) return {};
      return {measureRun(), measureRun() < 3 ? Marker::kBold : Marker::kFrame};
    case '-':
    case '+':
    case '>':
    case '=':
    case '~':
      return {measureRun(), measureRun() == 1 ? Marker::kBullet : Marker::kFrame};
    case '[':
    case '<':
    case '{':
      return text.starts_with("[**") ? HeaderPrefix{} : HeaderPrefix{measureRun(), Marker::kBracket};
    default:
      return isAscii(text[0]) ? parseNumber(text) : parseNonAsciiMarker(text);
  }
}

constexpr bool isClosingMark(char c) {
  return c == '*' || c == '#' || c == '=' || c == '~' || c == ']' || c == '>' || c == '}';
}

// A label that ends in one of these introduces the rest of a sentence.
bool isContinuationWord(std::string_view word) {
  constexpr std::array<std::string_view, 26> kWords{
      "for",    "of",      "with",     "to",       "by",        "as",        "is",      "are",  "was",
      "were",   "include", "includes", "included", "including", "following", "follows", "show", "shows",
      "showed", "reveals", "revealed", "reports",  "denies",    "states",    "said",    "that"};
  return std::find(kWords.begin(), kWords.end(), word) != kWords.end();
}

// Counts the letters and words of a title.
struct LetterTally {
  void addLetter(bool isUpperLetter, bool isLowerLetter) {
    if (wordLength++ == 0) {
      startsLower = isLowerLetter;
      if (wordCount++ == 0) isFirstLower = isLowerLetter;
      capitalizedCount += isUpperLetter ? 1 : 0;
    }
    upperCount += isUpperLetter ? 1 : 0;
    lowerCount += isLowerLetter ? 1 : 0;
    hasLongLowerWord = hasLongLowerWord || (startsLower && wordLength > 4);
  }

  Casing getCasing() const {
    if (lowerCount == 0 && upperCount > 0) return upperCount <= 4 ? Casing::kAbbreviation : Casing::kUpper;
    if (isFirstLower) return Casing::kLower;
    if (wordCount == 1) return Casing::kWord;
    return capitalizedCount > 1 && !hasLongLowerWord && !startsLower ? Casing::kTitle : Casing::kSentence;
  }

  unsigned wordCount = 0, capitalizedCount = 0, upperCount = 0, lowerCount = 0, wordLength = 0;
  bool isFirstLower = false, startsLower = false, hasLongLowerWord = false;
};

// Adds the white-space character at `offset`.
inline void addWhitespace(Gap& gap, std::string_view text, size_t offset) {
  const char c = text[offset];
  if (c == '\n' || (c != ' ' && startsWithLineBreak(text.substr(offset)))) {
    gap.lineBreakCount += c == '\r' && offset + 1 < text.size() && text[offset + 1] == '\n' ? 0 : 1;
  } else if (gap.lineBreakCount == 0) {
    gap.width += c == '\t' ? 4 : 1;
  }
}

}  // namespace

HeaderPrefix parsePrefix(std::string_view text) {
  HeaderPrefix prefix;
  // Most texts start with a word that is no Roman numeral.
  if (text.size() > 2 && isLetter(text[0]) && isLetter(text[1]) && (isLower(text[1]) || text[0] < 'I'))
    return prefix;
  text = text.substr(0, kMaxPrefixBytes);
  while (prefix.size < text.size()) {
    const std::string_view rest = text.substr(prefix.size);
    const HeaderPrefix next = parseMarker(rest);
    if (prefix.marker == Marker::kNone) prefix = {prefix.size, next.marker, next.level};
    const size_t size = next.size > 0 || startsWithLineBreak(rest) ? next.size : measureWhitespace(rest);
    if (size == 0) break;
    prefix.size += size;
  }
  return prefix;
}

size_t measureClosingMarks(std::string_view text) {
  size_t size = 0;
  for (size_t i = text.starts_with(' ') ? 1 : 0; i < text.size();) {
    const std::string_view rest = text.substr(i);
    if (isClosingMark(rest[0])) {
      size = ++i;
    } else if (rest.starts_with("--") || rest.starts_with("__")) {
      size = i += countLeading(rest, rest.substr(0, 1));
    } else if (startsWithBoxDrawing(rest) || rest.starts_with(kClosingLenticular)) {
      size = i += 3;
    } else {
      break;
    }
  }
  return size;
}

std::string_view trimClosingMarks(std::string_view title) {
  while (!title.empty() && !isLetter(title.back())) {
    title = trimWhitespace(title);
    const bool isBold = title.ends_with("__") && !title.ends_with("___");
    const size_t size = isBold                                          ? 2
                        : title.ends_with(kClosingLenticular)           ? 3
                        : !title.empty() && isClosingMark(title.back()) ? 1
                                                                        : 0;
    if (size == 0) break;
    title.remove_suffix(size);
  }
  return title;
}

size_t measureDash(std::string_view text) {
  if (text.starts_with("\xE2\x80\x93") || text.starts_with("\xE2\x80\x94")) return 3;
  return countLeading(text.substr(0, 3), "-");
}

bool isRule(std::string_view line) {
  line = trimWhitespace(line);
  if (line.size() < 3 || line == "___") return false;
  return startsWithBoxDrawing(line) ? startsWithBoxDrawing(line.substr(line.size() - 3))
                                    : countLeading(line, "-=_~*") == line.size();
}

TitleShape analyzeTitle(std::string_view title) {
  LetterTally tally;
  bool isPlausible = title.size() > 1 && title.size() <= kMaxUnknownTitleBytes;
  for (size_t i = 0; i < title.size(); ++i) {
    const char c = title[i];
    if (isLetter(c)) {
      tally.addLetter(isUpper(c), isLower(c));
    } else if (c == '\xC3' && i + 1 < title.size()) {
      // Sharp s, U+00DF, occurs in both cases.
      const auto second = static_cast<uint8_t>(title[++i]);
      tally.addLetter(second < 0x9F, second > 0x9F);
    } else if (!isAscii(c) && measureWhitespace(title.substr(i)) == 0) {
      if ((c & 0xC0) != 0x80) tally.addLetter(false, false);
    } else if (c != '\'') {
      const bool isSeparator =
          c == ' ' || c == '/' || c == '&' || c == '-' || c == ',' || c == '(' || !isAscii(c);
      isPlausible = isPlausible && isSeparator && i > 0;
      if (c == '(') i = std::min(title.find(')', i), title.size());
      isPlausible = isPlausible && i < title.size();
      tally.wordLength = 0;
    }
  }
  const Casing casing = tally.getCasing();
  if (casing == Casing::kSentence) {
    isPlausible = isPlausible && tally.wordCount <= kMaxSentenceCaseWords &&
                  !isContinuationWord(title.substr(title.rfind(' ') + 1));
  }
  return {casing, static_cast<uint8_t>(tally.wordCount),
          isPlausible && casing != Casing::kLower && tally.wordCount > 0 &&
              tally.wordCount <= kMaxUnknownTitleWords};
}

Gap measureGapBefore(std::string_view text, size_t offset) {
  Gap gap{offset};
  while (gap.edge > 0) {
    const char c = text[gap.edge - 1];
    const size_t size = isAscii(c) ? size_t{c <= ' '} : measureTrailingWhitespace(text.substr(0, gap.edge));
    if (size == 0) break;
    gap.edge -= size;
    addWhitespace(gap, text, gap.edge);
  }
  return gap;
}

Gap measureGapAfter(std::string_view text, size_t offset) {
  Gap gap{offset};
  while (gap.edge < text.size()) {
    const char c = text[gap.edge];
    const size_t size = isAscii(c) ? size_t{c <= ' '} : measureWhitespace(text.substr(gap.edge));
    if (size == 0) break;
    addWhitespace(gap, text, gap.edge);
    gap.edge += size;
  }
  return gap;
}

}  // namespace lexitail
