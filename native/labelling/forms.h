#pragma once

// Reads the parts of a note that are forms rather than prose: fields with answers, table rows and check
// boxes.

#include <span>
#include <string_view>
#include <vector>

#include "labelling/rules.h"

namespace lexitail::labelling {

// Whether `words` are the whole value of a field: true for the "No" of "Fever: No", and false for that of
// "Lungs: no wheeze".
bool isAnswer(std::string_view text, std::span<const Token> tokens, TokenRange words);

// Returns the first token of the field name or question whose value begins at `value`.
uint32_t findFieldBegin(std::span<const Token> tokens, uint32_t value);

// Appends a scope for the label of each empty box, and for each field whose "yes" box is not checked. Sets
// `word` to kNoWord for the labels "yes" and "no", which are then not triggers.
void readCheckboxes(std::span<Token> tokens, std::vector<Scope>& scopes);

}  // namespace lexitail::labelling
