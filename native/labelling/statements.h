#pragma once

#include <string_view>
#include <vector>

#include "labelling/token.h"
#include "scan/dictionary.h"

namespace lexitail::labelling {

// Resolves the signs that depend on the next chunk. "[ ]" and "[ x ]" become boxes, other lone brackets are
// removed, and a word that is hyphenated at the end of a line is joined if `words` has it. Returns the
// union of the tokens' classes.
uint32_t resolveSigns(std::string_view text, const Dictionary& words, std::vector<Token>& tokens);

// Notes mix prose with form fields, and often omit full stops. Marks the tokens that start a list item
// (kListItem) or probably start a statement (kStatementStart), and sets `word` to kNoWord for a hyphen that
// is a bullet.
void markStatements(std::string_view text, std::span<Token> tokens);

}  // namespace lexitail::labelling
