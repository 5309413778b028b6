#pragma once

#include <cstddef>
#include <span>

#include "io/csv_dialect.h"

namespace lexitail {

// Decodes the backslash escapes and doubled quotes of `field` in place, and returns its new size. `field`
// excludes any enclosing quotes.
size_t decodeCsvEscapes(std::span<char> field, CsvDialect dialect, bool isQuoted);

}  // namespace lexitail
