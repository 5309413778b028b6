#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/simd.h"

namespace lexitail {

// The CRC-32 of RFC 1952.
uint32_t computeCrc32(std::string_view bytes, Simd simd);

// The CRC-32 of the concatenation of two strings, from the CRC of each and the size of the second.
uint32_t combineCrc32(uint32_t first, uint32_t second, uint64_t secondSize);

}  // namespace lexitail
