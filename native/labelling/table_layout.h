#pragma once

// Finds the columns of the words on a line of a table.

#include <span>
#include <string_view>
#include <vector>

#include "labelling/piece_table.h"

namespace lexitail::labelling {

struct TableLine {
  TokenRange tokens;
  size_t offset;          // in the note
  std::string_view text;  // empty if the line is too long for a table
};

struct TableWord {
  // The columns [begin, end), in characters. In a delimited table, both are the index of the word's cell.
  int begin, end;
  // A gap is a delimiter, several spaces, or the edge of the line.
  bool followsGap, precedesGap;
};

// `first` is the line's first token.
TableLine getTableLine(std::string_view text, std::span<const Token> tokens, uint32_t first);

// Returns an entry for each token of `line`. `delimiter` is 0 if spaces and tabs align the columns.
std::vector<TableWord> locateTableWords(const TableLine& line, char delimiter, std::span<const Token> tokens,
                                        const PieceTable& pieces);

}  // namespace lexitail::labelling
