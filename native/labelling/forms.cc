#include "labelling/forms.h"

#include <algorithm>

#include "scan/ascii.h"

namespace lexitail::labelling {
namespace {

constexpr uint32_t kMaxFieldWords = 24;
constexpr uint32_t kMaxInlineFieldWords = 4;
constexpr uint32_t kOption = kYes | kNo | kUnknown;

bool isCapitalized(std::string_view text, const Token& token) {
  return token.offset < text.size() && isUpper(text[token.offset]);
}

// Whether a tab or several spaces precede `token`, as they do a column of a table.
bool followsColumnGap(std::string_view text, const Token& token) {
  const std::string_view before = text.substr(0, token.offset);
  return !token.hasMark(kEndsClause | kLineBreak) &&
         (before.ends_with('\t') || before.ends_with("\t ") || before.ends_with("  "));
}

// Whether the words from `begin` are the name of another field on the same line. A name of several words must
// have a yes or no answer, because "Lungs: no wheeze Abdomen: soft" has none.
bool startsInlineField(std::span<const Token> tokens, uint32_t begin) {
  for (uint32_t i = begin + 1; i <= begin + kMaxInlineFieldWords; ++i) {
    if (tokens[i].hasMark(kColon | kQuestion))
      return tokens[i].hasClass(kOption) || (i == begin + 1 && tokens[i].hasMark(kColon));
    if (tokens[i].hasMark(kEndsClause | kLineBreak)) break;
  }
  return false;
}

// The boxes of one line.
class CheckboxLine {
 public:
  CheckboxLine(std::span<Token> tokens, TokenRange line, std::vector<Scope>& scopes)
      : tokens_(tokens),
        line_(line),
        scopes_(scopes),
        isLabelFirst_(tokens[line.end - 1].hasClass(kBox) && !tokens[line.begin].hasClass(kBox)) {
    for (uint32_t i = line.begin; i < line.end; ++i) {
      if (tokens[i].hasClass(kBox)) boxes_.push_back(i);
    }
  }

  void readBoxes() {
    uint32_t fieldBegin = line_.begin;
    for (size_t first = 0; first < boxes_.size();) {
      const size_t end = findOptionsEnd(first);
      const TokenRange label = getLabel(first);
      if (end - first > 1 || (end > first && label.end - label.begin == 1)) {
        fieldBegin = readOptions(first, end, fieldBegin);
        first = end;
        continue;
      }
      const uint32_t box = boxes_[first++];
      if (tokens_[box].hasClass(kEmptyBox)) addScope(kNegated, label, box);
      Token& start = tokens_[isLabelFirst_ ? label.begin : box];
      if (!start.hasMark(kColon)) start.marks |= kStatementStart;
    }
  }

 private:
  TokenRange getLabel(size_t box) const {
    if (isLabelFirst_) return {box == 0 ? line_.begin : boxes_[box - 1] + 1, boxes_[box]};
    return {boxes_[box] + 1, box + 1 == boxes_.size() ? line_.end : boxes_[box + 1]};
  }

  // The word next to the box, on the side of its label.
  uint32_t getOption(size_t box) const { return isLabelFirst_ ? boxes_[box] - 1 : boxes_[box] + 1; }

  // Returns the end of the run of boxes from `first` whose labels are the options of one field.
  size_t findOptionsEnd(size_t first) const {
    size_t end = first;
    for (uint32_t seen = 0; end < boxes_.size(); ++end) {
      const TokenRange label = getLabel(end);
      if (label.begin == label.end) break;
      const uint32_t option = tokens_[getOption(end)].classes & kOption;
      if (option == 0 || (option & seen) != 0 || (end > first && boxes_[end] - boxes_[end - 1] != 2)) break;
      seen |= option;
    }
    return end;
  }

  // Returns the token after the options. A field's name precedes them, follows them, or is the previous line.
  uint32_t readOptions(size_t first, size_t end, uint32_t fieldBegin) {
    uint32_t checked = 0, cueBox = boxes_[first];
    for (size_t box = first; box < end; ++box) {
      Token& option = tokens_[getOption(box)];
      option.word = option.stem = kNoWord;
      if (!tokens_[boxes_[box]].hasClass(kCheckedBox)) continue;
      checked |= option.classes;
      cueBox = boxes_[box];
    }
    const uint32_t optionsEnd = std::max(boxes_[end - 1], getOption(end - 1)) + 1;
    TokenRange field{fieldBegin, std::min(boxes_[first], getOption(first))};
    uint32_t nextBegin = optionsEnd;
    if (field.begin >= field.end) {
      nextBegin = end == boxes_.size() || isLabelFirst_ ? line_.end : boxes_[end];
      field = optionsEnd < nextBegin ? TokenRange{optionsEnd, nextBegin}
                                     : TokenRange{findFieldBegin(tokens_, line_.begin), line_.begin};
    }
    if ((checked & kYes) == 0) addScope((checked & kUnknown) != 0 ? kPossible : kNegated, field, cueBox);
    return nextBegin;
  }

  void addScope(Context context, TokenRange range, uint32_t box) {
    const uint32_t id = tokens_[box].hasClass(kCheckedBox) ? 1 : 0;
    if (range.begin < range.end)
      scopes_.push_back({context, range, {Cue::Kind::kCheckbox, id, {box, box + 1}}});
  }

  std::span<Token> tokens_;
  TokenRange line_;
  std::vector<Scope>& scopes_;
  bool isLabelFirst_;
  std::vector<uint32_t> boxes_;
};

}  // namespace

bool isAnswer(std::string_view text, std::span<const Token> tokens, TokenRange words) {
  const Token &first = tokens[words.begin], &next = tokens[words.end];
  const bool isOption = first.hasClass(kOption) && words.end - words.begin == 1;
  // At a line wrap inside "Lungs: no wheeze", the next line starts in lower case and is not a field.
  const bool endsLine =
      next.hasMark(kLineBreak) &&
      (next.hasMark(kEndsSentence) || isCapitalized(text, next) || startsInlineField(tokens, words.end));
  if (first.hasMark(kSeparatesField) && !(first.hasMark(kListItem) && !first.hasMark(kColon | kQuestion))) {
    return endsLine || next.hasMark(kEndsClause | kCloseBracket | kOpenBracket | kCell) ||
           (next.hasMark(kDash) && !next.hasMark(kJoined)) ||
           (!first.hasMark(kOpenBracket) && startsInlineField(tokens, words.end));
  }
  if (followsColumnGap(text, first))
    return endsLine || next.hasMark(kEndsClause) || followsColumnGap(text, next);
  // "Wheeze No" at the end of a line, or "No" as a line of its own.
  return isOption && words.begin > 0 && isCapitalized(text, first) && endsLine &&
         !first.hasMark(kStop | kParagraph) && !tokens[words.begin - 1].hasClass(kNonContent) &&
         first.offset + 1 < text.size() && isLower(text[first.offset + 1]);
}

// Commas are inside a name only in a question, in a series with a conjunction, or before a colon in a line
// that has no other field and no verb.
uint32_t findFieldBegin(std::span<const Token> tokens, uint32_t value) {
  if (value == 0) return 0;
  const bool isQuestion = tokens[value].hasMark(kQuestion);
  bool isInSeries = isQuestion, isPlainList = tokens[value].hasMark(kColon | kCell);
  uint32_t i = value - 1, lastItem = kNoWord;
  for (; i > 0 && value - i < kMaxFieldWords; --i) {
    const Token& token = tokens[i];
    if (token.hasMark(kEndsSentence | kSemicolon | kCell)) break;
    if (token.hasMark(kColon) || tokens[i - 1].hasClass(kOption)) {
      // The "N" of "(Y/N)" is part of the name.
      if (!token.hasMark(kColon) && (token.hasClass(kOption) || tokens[i - 1].hasMark(kOpenBracket)))
        continue;
      isPlainList = false;
      break;
    }
    isInSeries = isInSeries || token.hasClass(kConjunction);
    isPlainList = isPlainList && !tokens[i - 1].hasClass(kFiniteVerb);
    if (token.hasMark(kComma) && !isInSeries && lastItem == kNoWord) lastItem = i;
  }
  return isPlainList || lastItem == kNoWord ? i : lastItem;
}

void readCheckboxes(std::span<Token> tokens, std::vector<Scope>& scopes) {
  for (uint32_t begin = 0, end = 0; begin + 1 < tokens.size(); begin = end) {
    end = findLineEnd(tokens, begin);
    CheckboxLine(tokens, {begin, end}, scopes).readBoxes();
  }
}

}  // namespace lexitail::labelling
