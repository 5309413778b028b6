#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lexitail::labelling {

// Flags for the punctuation and layout between a word and the previous one.
enum Mark : uint32_t {
  // Punctuation, detected by lib/labelling/marks.ts.
  kComma = 1U << 0,
  kSemicolon = 1U << 1,
  kColon = 1U << 2,
  kOpenBracket = 1U << 3,
  kCloseBracket = 1U << 4,
  kDash = 1U << 5,
  kQuestion = 1U << 6,
  kLess = 1U << 7,
  kGreater = 1U << 8,
  kStop = 1U << 9,
  kInitial = 1U << 10,  // the period of "C." or "b.i.d.", which may also end a sentence
  kBullet = 1U << 11,   // starts a list item if it is at the start of a line
  kJoined = 1U << 12,   // a hyphen between two words, with no space
  kCell = 1U << 13,     // the border of a table cell, or a row of dots
  kPercent = 1U << 14,
  // Layout.
  kLineBreak = 1U << 15,
  kParagraph = 1U << 16,
  kListItem = 1U << 17,
  kStatementStart = 1U << 18,  // inferred without a full stop; ends a scope, but not a phrase
};

inline constexpr uint32_t kEndsPhrase = kStop | kParagraph | kListItem;
inline constexpr uint32_t kEndsSentence = kEndsPhrase | kStatementStart;
inline constexpr uint32_t kEndsClause = kEndsSentence | kComma | kSemicolon;
// The marks between the name of a form's field and its value.
inline constexpr uint32_t kSeparatesField = kColon | kDash | kQuestion | kCell | kOpenBracket;

// The grammatical functions of a word. lib/labelling/grammar.ts documents them, in this order.
enum WordClass : uint32_t {
  kAnd = 1U << 0,
  kOr = 1U << 1,
  kConnective = 1U << 2,
  kPreposition = 1U << 3,
  kLight = 1U << 4,
  kFiniteVerb = 1U << 5,
  kSingularVerb = 1U << 6,
  kBoundPrefix = 1U << 7,
  kContinuation = 1U << 8,
  kYes = 1U << 9,
  kNo = 1U << 10,
  kUnknown = 1U << 11,
  kFiller = 1U << 12,
  kDateIntroducer = 1U << 13,
  kDurationUnit = 1U << 14,
  kUnit = 1U << 15,
  kRangeIntroducer = 1U << 16,
  kLanguageMarker = 1U << 17,
  kHyphen = 1U << 18,
  kSign = 1U << 19,
  kSuffixPlus = 1U << 20,
  kSuffixMinus = 1U << 21,
  kEmptyBox = 1U << 22,
  kCheckedBox = 1U << 23,
  kLoneBracket = 1U << 24,
  kBoxMark = 1U << 25,
  kYesColumn = 1U << 26,
  kNoColumn = 1U << 27,
  // Assigned by the core.
  kNumber = 1U << 28,
  kFragment = 1U << 29,  // the rest of a word that is hyphenated at the end of a line
};

inline constexpr uint32_t kConjunction = kAnd | kOr;
inline constexpr uint32_t kNonContent = kConjunction | kConnective | kPreposition | kLight;
inline constexpr uint32_t kBox = kEmptyBox | kCheckedBox;

inline constexpr uint32_t kNoWord = std::numeric_limits<uint32_t>::max();

// A word of a note. A sentinel token after the last word holds the trailing marks.
struct Token {
  bool hasMark(uint32_t mask) const { return (marks & mask) != 0; }
  bool hasClass(uint32_t mask) const { return (classes & mask) != 0; }

  uint32_t word;
  uint32_t stem;  // the word without accents, clitics or a Hebrew prefix, if that is in the rules
  uint32_t marks;
  uint32_t piece;   // the index in the PieceTable
  uint32_t offset;  // the byte offset of its chunk in the note
  uint32_t classes;
};

// The token indices in [begin, end).
struct TokenRange {
  uint32_t begin, end;
};

// Returns the first token of the line after that of token `i`, which must not be the sentinel.
inline uint32_t findLineEnd(std::span<const Token> tokens, uint32_t i) {
  while (!tokens[++i].hasMark(kLineBreak)) continue;
  return i;
}

// Tokenized chunks. Each line of `words` is a word, which a tab and its stem may follow, and an empty line
// ends a chunk. Every line has an entry in `details`.
struct Pieces {
  struct Details {
    double marks;       // before the word, or after the last one
    double start, end;  // in the chunk, in UTF-16 units
    // The numeric value; infinite for part of a date, and NaN for a non-number. For a word with a stem, the
    // number of code units before the stem.
    double value;
  };

  // Calls `visit(word, details)` for each line.
  template <class Visit>
  void forEachLine(const Visit& visit) const {
    size_t begin = 0;
    for (const Details& lineDetails : details) {
      const size_t end = words.find('\n', begin);
      visit(std::string_view(words).substr(begin, end - begin), lineDetails);
      begin = end + 1;
    }
  }

  std::string words;
  std::vector<Details> details;
};

}  // namespace lexitail::labelling
