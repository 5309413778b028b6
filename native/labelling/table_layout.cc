#include "labelling/table_layout.h"

#include <algorithm>

#include "scan/ascii.h"

namespace lexitail::labelling {
namespace {

constexpr uint32_t kMaxRowWords = 48;
constexpr size_t kMaxRowBytes = 1000;
constexpr int kTabWidth = 8;

}  // namespace

TableLine getTableLine(std::string_view text, std::span<const Token> tokens, uint32_t first) {
  const TokenRange range{first, findLineEnd(tokens, first)};
  // The search is bounded, because the scanner also ends a line at other characters.
  const size_t offset = tokens[first].offset, windowBegin = offset - std::min(offset, kMaxRowBytes);
  const std::string_view after = text.substr(offset, kMaxRowBytes + 1);
  const size_t begin =
      windowBegin + (text.substr(windowBegin, offset - windowBegin).find_last_of("\r\n") + 1);
  const size_t end = offset + std::min(after.size(), after.find_first_of("\r\n"));
  const bool isTooLong = range.end - range.begin > kMaxRowWords || end - begin > kMaxRowBytes;
  return {range, begin, text.substr(begin, isTooLong ? 0 : end - begin)};
}

std::vector<TableWord> locateTableWords(const TableLine& line, char delimiter, std::span<const Token> tokens,
                                        const PieceTable& pieces) {
  const std::string_view text = line.text;
  // An index before the line wraps around, and so is past its end too.
  const auto isGap = [&](size_t adjacent, size_t next) {
    if (adjacent >= text.size()) return true;
    const char c = text[adjacent];
    if (c != ' ') return c == '\t' || c == '|' || c == '_' || c == delimiter;
    return next >= text.size() || !(isLetter(text[next]) || isDigit(text[next]));
  };
  size_t index = 0;
  int column = 0;
  const auto skipCharacter = [&] {
    const int width = text[index] == '\t' ? kTabWidth - column % kTabWidth : 1;
    column += delimiter == 0 ? width : static_cast<int>(text[index] == delimiter);
    for (++index; index < text.size() && (text[index] & 0xC0) == 0x80;) ++index;
  };
  std::vector<TableWord> words;
  uint32_t chunkUnits = 0;
  for (const Token& token : tokens.subspan(line.tokens.begin, line.tokens.end - line.tokens.begin)) {
    for (; index < std::min(text.size(), token.offset - line.offset); chunkUnits = 0) skipCharacter();
    const PieceTable::Details& details = pieces.getDetails(token);
    for (; chunkUnits < details.start && index < text.size(); ++chunkUnits) skipCharacter();
    const int begin = column;
    const bool followsGap = isGap(index - 1, index - 2);
    for (; chunkUnits < details.end && index < text.size(); ++chunkUnits) skipCharacter();
    words.push_back({begin, column, followsGap, isGap(index, index + 1)});
  }
  return words;
}

}  // namespace lexitail::labelling
