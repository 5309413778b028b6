#pragma once

// Reads tables whose header has a "Yes" and a "No" column, and whose rows have a mark in one of them.

#include <span>
#include <string_view>
#include <vector>

#include "labelling/piece_table.h"

namespace lexitail::labelling {

// Appends a scope for each row that has no mark under "Yes". The row is possible if its mark is under neither
// column, and otherwise negated. The header's "Yes" and "No" cease to be words, and the marks to be boxes.
void readTables(std::string_view text, const PieceTable& pieces, std::span<Token> tokens,
                std::vector<Scope>& scopes);

}  // namespace lexitail::labelling
