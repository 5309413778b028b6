#include "labelling/statements.h"

#include <algorithm>

#include "scan/ascii.h"

namespace lexitail::labelling {
namespace {

// A line shorter than this is unlikely to have been ended by word wrapping.
constexpr uint32_t kShortLineBytes = 40;
// The same, where the next line does not start with a capital letter.
constexpr uint32_t kVeryShortLineBytes = 30;
constexpr uint32_t kMaxLabelWords = 4;

// Whether only spaces separate the chunk of `bracket` from a closing bracket.
bool isClosedByNextChunk(std::string_view text, const Token& bracket) {
  const size_t next = text.find_first_not_of(" _\xC2\xA0", text.find_first_of(" \t\n\xC2", bracket.offset));
  return next != std::string_view::npos && (text[next] == ']' || text[next] == ')');
}

// Returns the word that the hyphen `sign` divides, in lower case, or an empty string if it divides none.
std::string joinHyphenatedWord(std::string_view text, const Token& sign, const Token& next) {
  if (!next.hasMark(kLineBreak) || next.hasMark(kParagraph) || !isLower(text[next.offset])) return {};
  const size_t hyphen = text.rfind('-', next.offset);
  if (hyphen == std::string_view::npos || hyphen < sign.offset) return {};
  size_t begin = hyphen, end = next.offset;
  while (begin > sign.offset && isLetter(text[begin - 1])) --begin;
  while (end < text.size() && isLetter(text[end])) ++end;
  std::string word(text.substr(begin, hyphen - begin));
  word += text.substr(next.offset, end - next.offset);
  for (char& c : word) c |= 0x20;
  return word;
}

class StatementMarker {
 public:
  StatementMarker(std::string_view text, std::span<Token> tokens) : text_(text), tokens_(tokens) {}

  void markTokens() {
    for (uint32_t i = 0; i < tokens_.size(); ++i) {
      const uint32_t marks = tokens_[i].marks;
      if ((marks & (kLineBreak | kColon | kInitial)) == 0) continue;
      if ((marks & kInitial) != 0 && i > 0) markInitial(i);
      if ((marks & kColon) != 0 && i > 0) markLabel(i);
      if ((marks & kBullet) != 0 && (marks & (kLineBreak | kColon)) != 0) markBullet(i);
      if ((marks & kLineBreak) != 0) markLine(i);
    }
  }

 private:
  char getByte(size_t offset) const { return offset < text_.size() ? text_[offset] : ' '; }
  bool isCapitalized(uint32_t token) const { return isUpper(getByte(tokens_[token].offset)); }
  bool isTitleCase(size_t offset) const { return isUpper(getByte(offset)) && isLower(getByte(offset + 1)); }

  // Whether token `i` continues an unfinished statement. True after "No", except in "Fever: No".
  bool isContinuation(uint32_t i) const {
    const Token& last = tokens_[i - 1];
    return (tokens_[i].marks & (kComma | kColon)) != 0 ||
           (last.hasClass(kConnective | kConjunction | kPreposition) &&
            !last.hasMark(kColon | kDash | kQuestion | kCell));
  }

  // The period of an abbreviation also ends a sentence if a capital follows: "No hepatitis B. Has gout".
  void markInitial(uint32_t i) {
    Token& token = tokens_[i];
    if (token.hasClass(kContinuation)) return;
    const bool isAcronym =
        isCapitalized(i) && !tokens_[i - 1].hasClass(kLight) && !token.hasClass(kPreposition | kConjunction);
    if (isTitleCase(token.offset) || isAcronym) token.marks |= kStatementStart;
  }

  // Whether a line that starts in lower case is a new statement, like the second of "no allergies",
  // "diabetes".
  bool isTelegraphicLine(uint32_t i) const {
    const Token &token = tokens_[i], &first = tokens_[lineStart_];
    return token.offset - first.offset < kVeryShortLineBytes && first.hasMark(kEndsSentence) &&
           !tokens_[i - 1].hasClass(kLight) && !token.hasClass(kConjunction | kPreposition | kFragment) &&
           !token.hasMark(kJoined);
  }

  void markLine(uint32_t i) {
    afterShortLine_ = i > 0 && tokens_[i].offset - tokens_[lineStart_].offset < kShortLineBytes;
    if (afterShortLine_ && isCapitalized(i) && !isContinuation(i)) {
      // In all-uppercase text, an uppercase initial is not evidence of a new statement.
      const std::string_view line =
          text_.substr(tokens_[lineStart_].offset, tokens_[i].offset - tokens_[lineStart_].offset);
      if (isTitleCase(tokens_[i].offset) || std::any_of(line.begin(), line.end(), isLower))
        tokens_[i].marks |= kStatementStart;
    } else if (afterShortLine_ && !isContinuation(i) && isTelegraphicLine(i)) {
      tokens_[i].marks |= kStatementStart;
    }
    lineStart_ = i;
  }

  // Marks the start of a label of a few words before a colon, as in "Lungs: clear".
  void markLabel(uint32_t colon) {
    const uint32_t last = colon - 1;
    if (tokens_[last].hasClass(kConnective | kConjunction | kPreposition)) return;
    if (colon - lineStart_ <= kMaxLabelWords && (isCapitalized(lineStart_) || afterShortLine_))
      tokens_[lineStart_].marks |= kStatementStart;
    if (last == 0 || !isCapitalized(last) || tokens_[last].hasClass(kLight) || isContinuation(last)) return;
    if (!isCapitalized(last - 1) || (tokens_[last - 1].marks & kColon) != 0)
      tokens_[last].marks |= kStatementStart;
  }

  // A hyphen before a word is a minus sign, unless it starts a line and the note has evidence of a list.
  void markBullet(uint32_t i) {
    Token& token = tokens_[i];
    const bool startsLine = (token.marks & kLineBreak) != 0;
    const bool isHyphen = (token.classes & kHyphen) != 0;
    if (!startsLine) {
      if (isHyphen) pendingHyphen_ = i;
      return;
    }
    token.marks |= kListItem;
    if (getByte(token.offset) != '-' && !isHyphen) return;
    if (pendingHyphen_ != kNone) tokens_[pendingHyphen_].word = kNoWord;
    const bool afterHeading =
        (token.marks & kColon) != 0 ||
        (i > 0 && (tokens_[lineStart_].marks & kParagraph) != 0 && i - lineStart_ <= kMaxLabelWords);
    const bool isBullet =
        hasSeenList_ || pendingHyphen_ != kNone || afterHeading || isTitleCase(token.offset + 1);
    if (isHyphen && isBullet) token.word = kNoWord;
    pendingHyphen_ = isHyphen ? i : kNone;
    hasSeenList_ = true;
  }

  static constexpr uint32_t kNone = ~uint32_t{0};

  std::string_view text_;
  std::span<Token> tokens_;
  uint32_t lineStart_ = 0;  // the first token of the current line
  bool afterShortLine_ = false;
  uint32_t pendingHyphen_ = kNone;  // a hyphen that is a bullet if another follows
  bool hasSeenList_ = false;
};

}  // namespace

uint32_t resolveSigns(std::string_view text, const Dictionary& words, std::vector<Token>& tokens) {
  uint32_t classes = 0;
  for (const Token& token : tokens) classes |= token.classes;
  if ((classes & (kLoneBracket | kSuffixMinus)) == 0) return classes;

  // The sentinel has no class, so a sign always has a next token.
  size_t count = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    Token token = tokens[i];
    if (token.hasClass(kLoneBracket)) {
      const bool isChecked = tokens[i + 1].hasClass(kBoxMark) && tokens[i + 2].hasMark(kCloseBracket);
      Token& next = tokens[isChecked ? i + 2 : i + 1];
      if (!next.hasMark(kCloseBracket) || (!isChecked && !isClosedByNextChunk(text, token))) {
        tokens[i + 1].marks |= token.marks | kOpenBracket;
        continue;
      }
      next.marks &= ~kCloseBracket;
      token.classes = isChecked ? kCheckedBox : kEmptyBox;
      classes |= token.classes;
      i += isChecked ? 1 : 0;
    } else if (token.hasClass(kSuffixMinus) && count > 0) {
      Token& next = tokens[i + 1];
      const std::string joined = joinHyphenatedWord(text, token, next);
      if (!joined.empty()) {
        next.marks |= kJoined;
        if (const auto word = words.find(joined)) {
          tokens[count - 1].word = *word;
          next = {kNoWord, kNoWord, next.marks, next.piece, next.offset, kFragment};
        }
        continue;
      }
    }
    tokens[count++] = token;
  }
  tokens.resize(count);
  return classes;
}

void markStatements(std::string_view text, std::span<Token> tokens) {
  StatementMarker(text, tokens).markTokens();
}

}  // namespace lexitail::labelling
