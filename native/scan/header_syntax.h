#pragma once

// The typography of a header, independent of the lexicon.

#include <cstdint>
#include <string_view>

namespace lexitail {

enum class Marker : uint8_t { kNone, kBullet, kNumber, kHash, kBold, kFrame, kBracket, kUnderline };

enum class Casing : uint8_t {
  kUpper,
  kAbbreviation,  // up to four letters, in upper case
  kTitle,         // "Social History"
  kWord,          // one capitalized word
  kSentence,      // "Social history", or a script without case
  kLower,
};

enum class Separator : uint8_t { kNone, kColon, kDash };

constexpr bool isUpperCase(Casing casing) { return casing <= Casing::kAbbreviation; }

// Whether a marker has a closing counterpart, after which the body may follow on the same line.
constexpr bool isEnclosing(Marker marker) { return marker >= Marker::kBold && marker <= Marker::kBracket; }

constexpr bool isSentenceEnd(char c) { return c == '.' || c == '!' || c == '?' || c == ';'; }

struct HeaderStyle {
  Marker marker = Marker::kNone;
  uint8_t level = 0;  // the count of `#`, or the kind of number
  Casing casing = Casing::kLower;
  Separator separator = Separator::kNone;
  uint8_t indent = 0;
  bool isBlock = false;  // the body starts on a later line
  bool followsBlankLine = false;
  bool isInline = false;  // within a line of a note that has its line breaks
};

// The numbers, bullets and frames before a title.
struct HeaderPrefix {
  size_t size = 0;
  Marker marker = Marker::kNone;  // the first of them
  uint8_t level = 0;
};

// `text` starts with no white space.
HeaderPrefix parsePrefix(std::string_view text);

// The size of the closing frame, bracket or bold mark at the start of `text`, with the spaces before it.
size_t measureClosingMarks(std::string_view text);
// Removes the same from the end of `title`.
std::string_view trimClosingMarks(std::string_view title);
// The size of the dash at the start of `text`, or 0.
size_t measureDash(std::string_view text);
// Whether `line` is a horizontal rule, such as "=====".
bool isRule(std::string_view line);

struct TitleShape {
  Casing casing;
  uint8_t wordCount;  // outside parentheses
  // Whether it could be a header that is not in the lexicon, as opposed to a sentence or a measurement.
  bool isPlausible;
};

TitleShape analyzeTitle(std::string_view title);

// A run of white space.
struct Gap {
  size_t edge;  // the offset of its far end
  unsigned lineBreakCount = 0;
  unsigned width = 0;  // in columns, up to the nearest line break; a tab has 4
};

Gap measureGapBefore(std::string_view text, size_t offset);
Gap measureGapAfter(std::string_view text, size_t offset);

}  // namespace lexitail
