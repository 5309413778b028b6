#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace lexitail {

static_assert(std::endian::native == std::endian::little, "hashes and bit masks assume little-endian loads");

struct WideProduct {
  uint64_t low, high;
};

inline WideProduct multiplyWide(uint64_t a, uint64_t b) {
#ifdef _MSC_VER
  return {a * b, __umulh(a, b)};
#else
  const __uint128_t product = static_cast<__uint128_t>(a) * b;
  return {static_cast<uint64_t>(product), static_cast<uint64_t>(product >> 64)};
#endif
}

inline uint64_t loadWord(const void* at) {
  uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

// Mixes two words into one. The constants are digits of pi and e with 0xFF bytes written in. UTF-8 never
// holds that byte, so no text can zero a factor.
inline uint64_t mixWords(uint64_t a, uint64_t b) {
  const auto [low, high] = multiplyWide(a ^ 0x243F6A88FFA308D3, b ^ 0xB7E151FF8AED2A6B);
  return low ^ high;
}

// A fast, non-cryptographic hash. Counts files store masks made from it, so its values must not change.
uint64_t hashBytes(std::string_view bytes);

}  // namespace lexitail
