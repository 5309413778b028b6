#pragma once

#include <vector>

#include "deid/tokens.h"

namespace lexitail::deid {

struct TokenRange {
  int begin, end;
};

// Finds the names in English text that its layout or script makes certain, however the tagger scores their
// words. `tokens` must be classified.
std::vector<TokenRange> findCertainNames(const TokenList& tokens);

}  // namespace lexitail::deid
