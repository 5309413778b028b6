#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "deid/tokens.h"

namespace lexitail::deid {

struct KnownMatch {
  int begin, end;  // in tokens
  bool hasDigits;
};

// Finds `values` in the classified `tokens`, in any case, with any separators and with small misspellings.
// Each word of a value also matches alone.
std::vector<KnownMatch> findKnownValues(const TokenList& tokens, std::span<const std::string> values,
                                        const WordList& words);

}  // namespace lexitail::deid
