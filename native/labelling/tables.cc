#include "labelling/tables.h"

#include <algorithm>
#include <cstdlib>

#include "labelling/table_layout.h"
#include "scan/ascii.h"

namespace lexitail::labelling {
namespace {

// A table ends after more than this many consecutive lines that are not rows, such as subheadings.
constexpr uint32_t kMaxNonRowCount = 2;
// The characters between a mark and its column's heading, where spaces align them.
constexpr int kMaxMarkDistance = 2;

// Returns the first of two adjacent tokens that are "yes" and "no" in either order, or else `range.end`.
uint32_t findOptionPair(std::span<const Token> tokens, TokenRange range) {
  constexpr uint32_t kBothColumns = kYesColumn | kNoColumn;
  for (uint32_t i = range.begin; i + 1 < range.end; ++i) {
    const uint32_t first = tokens[i].classes & kBothColumns;
    if (first != 0 && (first ^ (tokens[i + 1].classes & kBothColumns)) == kBothColumns) return i;
  }
  return range.end;
}

// Consecutive tabs align the columns, as spaces do.
char detectTableDelimiter(std::string_view header, const Token& secondOption) {
  const auto hasText = [&](std::string_view part) { return header.find(part) != std::string_view::npos; };
  if (hasText("|")) return '|';
  if (hasText("\t")) return hasText("\t\t") ? '\0' : '\t';
  if (secondOption.hasMark(kComma)) return ',';
  return secondOption.hasMark(kSemicolon) ? ';' : '\0';
}

// One table, or several side by side, each with its own pair of options and its own names.
class TableReader {
 public:
  // `first` is the first token of a line that has a pair of options.
  TableReader(std::string_view text, const PieceTable& pieces, std::span<Token> tokens,
              std::vector<Scope>& scopes, uint32_t first)
      : text_(text),
        pieces_(pieces),
        tokens_(tokens),
        scopes_(scopes),
        header_(getTableLine(text, tokens, first)) {}

  // Returns the token after the table's last row, or after the header if it has no rows.
  uint32_t readTable() {
    uint32_t tableEnd = header_.tokens.end;
    if (!readHeader()) return tableEnd;
    const size_t firstScope = scopes_.size();
    size_t rowScope = firstScope;  // the first scope of the previous row
    uint32_t nameBegin = tableEnd, previousRow = kNoWord, nonRowCount = 0;
    bool hasMarks = false;
    for (uint32_t begin = tableEnd; nonRowCount <= kMaxNonRowCount && loadLine(begin);
         begin = line_.tokens.end) {
      const uint32_t end = line_.tokens.end;
      if (marks_.empty() && begin == tableEnd && previousRow != kNoWord &&
          continuesName(previousRow, begin)) {
        if (scopes_.size() > rowScope)
          scopes_.push_back({scopes_[rowScope].context, line_.tokens, scopes_[rowScope].cue});
      } else if (marks_.empty() && continuesName(begin, end) && begin == nameBegin) {
        continue;
      } else if (!marks_.empty() || (nonRowCount == 0 && isUnansweredRow())) {
        rowScope = scopes_.size();
        readRow(nameBegin);
        hasMarks = hasMarks || !marks_.empty();
        previousRow = nameBegin;
        tableEnd = end;
        nonRowCount = 0;
      } else {
        ++nonRowCount;
      }
      nameBegin = end;
    }
    if (!hasMarks) {
      scopes_.resize(firstScope);
      return header_.tokens.end;
    }
    for (const uint32_t pair : pairs_) {
      for (Token& option : tokens_.subspan(header_.tokens.begin + pair, 2))
        option.word = option.stem = kNoWord;
    }
    return tableEnd;
  }

 private:
  bool readHeader() {
    const auto [begin, end] = header_.tokens;
    const uint32_t firstPair = findOptionPair(tokens_, header_.tokens);
    const auto isBox = [](const Token& token) { return token.hasClass(kBox); };
    if (header_.text.empty() || std::ranges::any_of(tokens_.subspan(begin, end - begin), isBox)) return false;
    delimiter_ = detectTableDelimiter(header_.text, tokens_[firstPair + 1]);
    headings_ = locateTableWords(header_, delimiter_, tokens_, pieces_);
    for (uint32_t i = firstPair; i < end; i = findOptionPair(tokens_, {i + 2, end})) {
      const bool isOneColumn = delimiter_ == 0 ? tokens_[i].offset == tokens_[i + 1].offset  // "Yes/No"
                                               : headings_[i - begin].end == headings_[i + 1 - begin].begin;
      if (!isOneColumn) pairs_.push_back(i - begin);
    }
    return !pairs_.empty();
  }

  // Returns false if the line from token `first` cannot be in this table. A mark is a box, or a lone "x".
  bool loadLine(uint32_t first) {
    if (first + 1 == tokens_.size()) return false;
    line_ = getTableLine(text_, tokens_, first);
    if (line_.text.empty() || findOptionPair(tokens_, line_.tokens) != line_.tokens.end) return false;
    words_ = locateTableWords(line_, delimiter_, tokens_, pieces_);
    marks_.clear();
    for (uint32_t i = 0; i < words_.size(); ++i) {
      const bool isAlone = (words_[i].followsGap || i + 1 == words_.size()) &&
                           (words_[i].precedesGap || (i == 0 && pairs_[0] == 0));
      if (tokens_[first + i].hasClass(isAlone ? kBox | kBoxMark : kBox)) marks_.push_back(i);
    }
    return true;
  }

  // Whether the line from token `next` continues the name from token `first`, which was wrapped.
  bool continuesName(uint32_t first, uint32_t next) const {
    return !tokens_[next].hasMark(kParagraph) && isLower(text_[tokens_[next].offset]) &&
           (!isLower(text_[tokens_[first].offset]) || tokens_[next - 1].hasClass(kNonContent));
  }

  // Whether the line has nothing under the options, and is neither a sentence nor a field.
  bool isUnansweredRow() const {
    const auto isVerb = [](const Token& token) { return token.hasClass(kFiniteVerb); };
    if (tokens_[line_.tokens.begin].hasMark(kParagraph) ||
        line_.text.find_first_of(":*") != std::string_view::npos)
      return false;
    if (delimiter_ != 0 ? line_.text.find(delimiter_) == std::string_view::npos
                        : line_.text.ends_with('.') ||
                              std::ranges::any_of(tokens_.subspan(line_.tokens.begin, words_.size()), isVerb))
      return false;
    return words_.back().end < headings_[pairs_[0]].begin ||
           words_.front().begin > headings_[pairs_[0] + 1].end;
  }

  // Returns the index of the heading above `mark`, or kNoWord if there is none. There is none either if runs
  // of spaces may have been collapsed, as in "Asthma X" under "Yes No".
  uint32_t findHeading(const TableWord& mark) const {
    const TableWord& option = headings_[pairs_[0]];
    if (!(mark.followsGap && mark.precedesGap) && !option.precedesGap &&
        !(option.followsGap && option.begin > 0))
      return kNoWord;
    const auto nearest = std::ranges::min_element(headings_, {}, [&](const TableWord& heading) {
      return std::abs(heading.begin + heading.end - mark.begin - mark.end);
    });
    const int distance = std::max(nearest->begin - mark.end, mark.begin - nearest->end);
    return distance > (delimiter_ == 0 ? kMaxMarkDistance : 0)
               ? kNoWord
               : static_cast<uint32_t>(nearest - headings_.begin());
  }

  // Returns the index in `words_` at which the table with the options `pairs_[table]` ends.
  uint32_t findTableEnd(size_t table, bool hasAllBoxes, bool startsWithOptions) const {
    if (table + 1 == pairs_.size()) return static_cast<uint32_t>(words_.size());
    if (hasAllBoxes) return startsWithOptions ? marks_[2 * table + 2] : marks_[2 * table + 1] + 1;
    const int column =
        startsWithOptions ? headings_[pairs_[table + 1]].begin : headings_[pairs_[table] + 1].end + 1;
    return static_cast<uint32_t>(
        std::ranges::count_if(words_, [&](const TableWord& word) { return word.begin < column; }));
  }

  // `nameBegin` is the first token of the current line, or of the previous one if the name is wrapped.
  void readRow(uint32_t nameBegin) {
    const uint32_t first = line_.tokens.begin;
    // A box for each option gives the columns even if the spaces that aligned them are lost.
    const bool hasAllBoxes =
        marks_.size() == 2 * pairs_.size() &&
        std::ranges::all_of(marks_, [&](uint32_t i) { return tokens_[first + i].hasClass(kBox); });
    const bool startsWithOptions =
        marks_.empty() ? words_[0].begin > headings_[pairs_[0]].end : marks_[0] == 0;
    uint32_t begin = 0;
    for (size_t table = 0; table < pairs_.size(); ++table) {
      const uint32_t pair = pairs_[table], option = header_.tokens.begin + pair,
                     end = findTableEnd(table, hasAllBoxes, startsWithOptions);
      if (end <= begin) continue;
      Scope scope{kNegated,
                  {table == 0 ? nameBegin : first + begin, first + end},
                  {Cue::Kind::kCheckbox, 0, {option, option + 2}}};
      bool isAffirmed = false;
      for (uint32_t i = 0; i < marks_.size(); ++i) {
        const uint32_t mark = first + marks_[i];
        if (marks_[i] < begin || marks_[i] >= end || tokens_[mark].hasClass(kEmptyBox)) continue;
        const uint32_t heading = hasAllBoxes ? pair + i % 2 : findHeading(words_[marks_[i]]);
        const bool isOption = heading == pair || heading == pair + 1;
        isAffirmed = isAffirmed || (isOption && tokens_[header_.tokens.begin + heading].hasClass(kYesColumn));
        scope.context = isOption ? kNegated : kPossible;
        scope.cue = {Cue::Kind::kCheckbox, 1, {mark, mark + 1}};
        if (!startsWithOptions) scope.range.end = mark;  // a comment may follow
      }
      if (!isAffirmed) scopes_.push_back(scope);
      if (!marks_.empty()) tokens_[scope.range.begin].marks |= kStatementStart;
      begin = end;
    }
    for (const uint32_t mark : marks_) tokens_[first + mark].classes &= ~kBox;
  }

  std::string_view text_;
  const PieceTable& pieces_;
  std::span<Token> tokens_;
  std::vector<Scope>& scopes_;
  TableLine header_, line_{};
  char delimiter_ = 0;
  std::vector<TableWord> headings_, words_;  // of `header_` and of `line_`
  std::vector<uint32_t> pairs_;              // the index in `headings_` of the first of each pair of options
  std::vector<uint32_t> marks_;              // indices in `words_`
};

}  // namespace

void readTables(std::string_view text, const PieceTable& pieces, std::span<Token> tokens,
                std::vector<Scope>& scopes) {
  const auto end = static_cast<uint32_t>(tokens.size() - 1);
  for (uint32_t begin = 0, pair = 0; (pair = findOptionPair(tokens, {begin, end})) < end;) {
    uint32_t first = pair;
    while (first > begin && !tokens[first].hasMark(kLineBreak)) --first;
    begin = tokens[pair + 1].hasMark(kLineBreak)
                ? pair + 1
                : TableReader(text, pieces, tokens, scopes, first).readTable();
  }
}

}  // namespace lexitail::labelling
