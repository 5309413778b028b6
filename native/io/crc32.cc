#include "io/crc32.h"

#include <array>

#include "runtime/hash.h"

namespace lexitail {
namespace {

// Polynomials over GF(2) are bit-reflected: the coefficient of x^0 is the most significant bit.
constexpr uint32_t kPolynomial = 0xEDB88320;
constexpr uint32_t kOne = 0x80000000;

constexpr uint32_t multiplyByX(uint32_t a) { return (a >> 1) ^ ((a & 1) * kPolynomial); }

constexpr uint32_t multiplyPolynomials(uint32_t a, uint32_t b) {
  uint32_t product = 0;
  for (; a != 0; a <<= 1, b = multiplyByX(b)) product ^= (a >> 31) * b;
  return product;
}

// x^exponent modulo the polynomial.
constexpr uint32_t computePowerOfX(uint64_t exponent) {
  uint32_t power = kOne;
  for (uint32_t square = kOne >> 1; exponent != 0; exponent >>= 1) {
    if ((exponent & 1) != 0) power = multiplyPolynomials(power, square);
    square = multiplyPolynomials(square, square);
  }
  return power;
}

// kTables[k][byte] is the remainder of `byte` followed by k zero bytes.
constexpr auto kTables = [] {
  std::array<std::array<uint32_t, 256>, 8> tables{};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    uint32_t remainder = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) remainder = multiplyByX(remainder);
      table[byte] = remainder;
    }
  }
  return tables;
}();

uint32_t updateWithTables(uint32_t state, std::string_view bytes) {
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    const uint64_t word = loadWord(bytes.data()) ^ state;
    state = 0;
    for (size_t i = 0; i < 8; ++i) state ^= kTables[7 - i][(word >> (8 * i)) & 0xFF];
  }
  for (const char byte : bytes)
    state = (state >> 8) ^ kTables[0][(state ^ static_cast<uint8_t>(byte)) & 0xFF];
  return state;
}

#ifdef LEXITAIL_X86

// Folds each 64 bytes into the next by carry-less multiplication, which leaves the remainder unchanged. It
// consumes whole blocks from `bytes`, which must hold at least one.
LEXITAIL_AVX2 uint32_t updateByFolding(uint32_t state, std::string_view& bytes) {
  constexpr int64_t kLowFactor = int64_t{computePowerOfX(512 + 32)} << 1;
  constexpr int64_t kHighFactor = int64_t{computePowerOfX(512 - 32)} << 1;
  const __m128i factors = _mm_set_epi64x(kHighFactor, kLowFactor);
  __m128i lanes[4];  // NOLINT(modernize-avoid-c-arrays)
  std::memcpy(lanes, bytes.data(), 64);
  lanes[0] = _mm_xor_si128(lanes[0], _mm_cvtsi32_si128(static_cast<int>(state)));
  for (bytes.remove_prefix(64); bytes.size() >= 64; bytes.remove_prefix(64)) {
    for (int i = 0; i < 4; ++i) {
      const __m128i folded = _mm_xor_si128(_mm_clmulepi64_si128(lanes[i], factors, 0x00),
                                           _mm_clmulepi64_si128(lanes[i], factors, 0x11));
      lanes[i] = _mm_xor_si128(folded, _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes.data()) + i));
    }
  }
  std::array<char, 64> remainder{};
  std::memcpy(remainder.data(), lanes, 64);
  return updateWithTables(0, {remainder.data(), 64});
}

#endif

}  // namespace

uint32_t computeCrc32(std::string_view bytes, [[maybe_unused]] Simd simd) {
  uint32_t state = ~uint32_t{0};
#ifdef LEXITAIL_X86
  if (simd != Simd::kBaseline && bytes.size() >= 128) state = updateByFolding(state, bytes);
#endif
  return ~updateWithTables(state, bytes);
}

uint32_t combineCrc32(uint32_t first, uint32_t second, uint64_t secondSize) {
  return first == 0 ? second : multiplyPolynomials(first, computePowerOfX(8 * secondSize)) ^ second;
}

}  // namespace lexitail
