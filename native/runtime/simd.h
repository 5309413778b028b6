#pragma once

// Sixty-four bytes at a time, on each instruction set. A test on them gives a mask with one bit per byte.
// Code is written once over these classes and run through `withBytes64`.

#include <bit>
#include <cstdint>

#if defined(__x86_64__) || defined(_M_X64)
#include <immintrin.h>
#define LEXITAIL_X86
#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#else
#error "lexitail needs a 64-bit x86 or Arm processor"
#endif

#if defined(LEXITAIL_X86) && defined(__GNUC__)
#define LEXITAIL_AVX2 [[gnu::target("avx2,bmi,bmi2,popcnt,pclmul"), gnu::flatten]]
#define LEXITAIL_AVX512_BYTES [[gnu::target("avx512bw,avx512vbmi2,avx2,bmi,bmi2,popcnt"), gnu::flatten]]
#else
#define LEXITAIL_AVX2
#define LEXITAIL_AVX512_BYTES
#endif

// Keeps a cold function out of the loops that are compiled for each instruction set.
#ifdef __GNUC__
#define LEXITAIL_NOINLINE [[gnu::noinline]]
#else
#define LEXITAIL_NOINLINE
#endif

namespace lexitail {

enum class Simd : uint8_t { kBaseline, kAvx2, kAvx512 };

// The widest instruction set that this processor supports.
Simd detectSimd();

inline void prefetch(const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#elif defined(LEXITAIL_X86)
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

// Prevents the vectorization of a chain of scalar steps, where packing would cost more than it saves.
inline void keepScalar([[maybe_unused]] uint64_t& value) {
#ifdef __GNUC__
  asm volatile("" : "+r"(value));
#endif
}

// Appends `base` plus the index of each bit of `mask`, and returns the new end. It writes in groups of
// kGroupSize whether or not that many bits are set, which avoids an unpredictable branch.
template <int kGroupSize>
uint32_t* appendBitIndices(uint32_t* out, uint64_t mask, uint32_t base) {
  uint32_t* const end = out + std::popcount(mask);
  do {
    for (int i = 0; i < kGroupSize; ++i) {
      *out++ = base + static_cast<uint32_t>(std::countr_zero(mask));
      mask &= mask - 1;
      keepScalar(mask);
    }
  } while (mask != 0);
  return end;
}

// NOLINTBEGIN(modernize-avoid-c-arrays)
#ifdef LEXITAIL_X86

class BaselineBytes64 {
 public:
  explicit BaselineBytes64(const char* at) {
    for (int i = 0; i < 4; ++i) lanes_[i] = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at) + i);
  }

  uint64_t matchByte(char byte) const {
    uint64_t mask = 0;
    for (int i = 0; i < 4; ++i) mask |= toBitMask(_mm_cmpeq_epi8(lanes_[i], _mm_set1_epi8(byte))) << (16 * i);
    return mask;
  }

  // Both ends are included, and bytes compare as unsigned.
  uint64_t matchRange(char low, char high) const {
    uint64_t mask = 0;
    for (int i = 0; i < 4; ++i) mask |= toBitMask(compareRange(lanes_[i], low, high)) << (16 * i);
    return mask;
  }

  // Writes the bytes with A to Z in lower case and, with `digits`, every digit as 0.
  void storeFolded(char* to, bool digits) const {
    for (int i = 0; i < 4; ++i) {
      const __m128i lower = _mm_and_si128(compareRange(lanes_[i], 'A', 'Z'), _mm_set1_epi8(0x20));
      const __m128i zero = _mm_and_si128(compareRange(lanes_[i], '0', '9'), _mm_set1_epi8(digits ? 0x0F : 0));
      _mm_storeu_si128(reinterpret_cast<__m128i*>(to) + i,
                       _mm_andnot_si128(zero, _mm_or_si128(lanes_[i], lower)));
    }
  }

 private:
  static uint64_t toBitMask(__m128i test) { return static_cast<uint32_t>(_mm_movemask_epi8(test)); }
  static __m128i compareRange(__m128i lane, char low, char high) {
    const __m128i offset = _mm_sub_epi8(lane, _mm_set1_epi8(low));
    return _mm_cmpeq_epi8(offset, _mm_min_epu8(offset, _mm_set1_epi8(static_cast<char>(high - low))));
  }

  __m128i lanes_[4];
};

class Avx2Bytes64 {
 public:
  LEXITAIL_AVX2 explicit Avx2Bytes64(const char* at) {
    for (int i = 0; i < 2; ++i) lanes_[i] = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(at) + i);
  }

  LEXITAIL_AVX2 uint64_t matchByte(char byte) const {
    const __m256i pattern = _mm256_set1_epi8(byte);
    return toBitMask(_mm256_cmpeq_epi8(lanes_[0], pattern)) | toBitMask(_mm256_cmpeq_epi8(lanes_[1], pattern))
                                                                  << 32;
  }

  LEXITAIL_AVX2 uint64_t matchRange(char low, char high) const {
    return toBitMask(compareRange(lanes_[0], low, high)) | toBitMask(compareRange(lanes_[1], low, high))
                                                               << 32;
  }

  LEXITAIL_AVX2 void storeFolded(char* to, bool digits) const {
    for (int i = 0; i < 2; ++i) {
      const __m256i lower = _mm256_and_si256(compareRange(lanes_[i], 'A', 'Z'), _mm256_set1_epi8(0x20));
      const __m256i zero =
          _mm256_and_si256(compareRange(lanes_[i], '0', '9'), _mm256_set1_epi8(digits ? 0x0F : 0));
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(to) + i,
                          _mm256_andnot_si256(zero, _mm256_or_si256(lanes_[i], lower)));
    }
  }

 private:
  LEXITAIL_AVX2 static uint64_t toBitMask(__m256i test) {
    return static_cast<uint32_t>(_mm256_movemask_epi8(test));
  }
  LEXITAIL_AVX2 static __m256i compareRange(__m256i lane, char low, char high) {
    const __m256i offset = _mm256_sub_epi8(lane, _mm256_set1_epi8(low));
    return _mm256_cmpeq_epi8(offset,
                             _mm256_min_epu8(offset, _mm256_set1_epi8(static_cast<char>(high - low))));
  }

  __m256i lanes_[2];
};

class Avx512Bytes64 {
 public:
  LEXITAIL_AVX512_BYTES explicit Avx512Bytes64(const char* at) : bytes_(_mm512_loadu_si512(at)) {}

  LEXITAIL_AVX512_BYTES uint64_t matchByte(char byte) const {
    return _mm512_cmpeq_epi8_mask(bytes_, _mm512_set1_epi8(byte));
  }

  LEXITAIL_AVX512_BYTES uint64_t matchRange(char low, char high) const {
    return _mm512_cmple_epu8_mask(_mm512_sub_epi8(bytes_, _mm512_set1_epi8(low)),
                                  _mm512_set1_epi8(static_cast<char>(high - low)));
  }

  LEXITAIL_AVX512_BYTES void storeFolded(char* to, bool digits) const {
    const __m512i lower = _mm512_mask_add_epi8(bytes_, matchRange('A', 'Z'), bytes_, _mm512_set1_epi8(0x20));
    _mm512_storeu_si512(
        to, _mm512_mask_mov_epi8(lower, digits ? matchRange('0', '9') : 0, _mm512_set1_epi8('0')));
  }

  // Like `appendBitIndices`, in groups of 16. The masked forms avoid a false warning from GCC 12.
  LEXITAIL_AVX512_BYTES static uint32_t* compressBitIndices(uint32_t* out, uint64_t mask, uint32_t base) {
    constexpr int64_t kFirst = 0x0706050403020100, kStep = 0x0808080808080808;
    const __m512i identity =
        _mm512_setr_epi64(kFirst, kFirst + kStep, kFirst + 2 * kStep, kFirst + 3 * kStep, kFirst + 4 * kStep,
                          kFirst + 5 * kStep, kFirst + 6 * kStep, kFirst + 7 * kStep);
    uint32_t* const end = out + std::popcount(mask);
    __m512i indices = _mm512_maskz_compress_epi8(mask, identity);
    do {
      const __m512i group =
          _mm512_maskz_cvtepu8_epi32(0xFFFF, _mm512_maskz_extracti32x4_epi32(0xF, indices, 0));
      _mm512_storeu_si512(out, _mm512_add_epi32(group, _mm512_set1_epi32(static_cast<int>(base))));
      indices = _mm512_maskz_alignr_epi32(0xFFFF, indices, indices, 4);
      out += 16;
    } while (out < end);
    return end;
  }

 private:
  __m512i bytes_;
};

// Inlining `work` into one of these compiles it for the instruction set.
template <class Work>
LEXITAIL_AVX2 void withAvx2(const Work& work) {
  work.template operator()<Avx2Bytes64>();
}

template <class Work>
LEXITAIL_AVX512_BYTES void withAvx512(const Work& work) {
  work.template operator()<Avx512Bytes64>();
}

#else

class BaselineBytes64 {
 public:
  explicit BaselineBytes64(const char* at) : lanes_(vld1q_u8_x4(reinterpret_cast<const uint8_t*>(at))) {}

  uint64_t matchByte(char byte) const {
    return toBitMask([&](uint8x16_t lane) { return vceqq_u8(lane, broadcastByte(byte)); });
  }

  uint64_t matchRange(char low, char high) const {
    return toBitMask([&](uint8x16_t lane) { return compareRange(lane, low, high); });
  }

  void storeFolded(char* to, bool digits) const {
    for (int i = 0; i < 4; ++i) {
      const uint8x16_t lower = vandq_u8(compareRange(lanes_.val[i], 'A', 'Z'), broadcastByte(0x20));
      const uint8x16_t zero =
          vandq_u8(compareRange(lanes_.val[i], '0', '9'), broadcastByte(digits ? 0x0F : 0));
      vst1q_u8(reinterpret_cast<uint8_t*>(to) + 16 * i, vbicq_u8(vorrq_u8(lanes_.val[i], lower), zero));
    }
  }

 private:
  static uint8x16_t broadcastByte(char byte) { return vdupq_n_u8(static_cast<uint8_t>(byte)); }
  static uint8x16_t compareRange(uint8x16_t lane, char low, char high) {
    return vcleq_u8(vsubq_u8(lane, broadcastByte(low)), broadcastByte(static_cast<char>(high - low)));
  }

  // NEON has no move-mask: each byte keeps its own bit, and pairwise sums gather them.
  template <class Test>
  uint64_t toBitMask(const Test& test) const {
    const uint8x16_t place = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    const auto compareLane = [&](int i) { return vandq_u8(test(lanes_.val[i]), place); };
    const uint8x16_t sums =
        vpaddq_u8(vpaddq_u8(compareLane(0), compareLane(1)), vpaddq_u8(compareLane(2), compareLane(3)));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
  }

  uint8x16x4_t lanes_;
};

#endif
// NOLINTEND(modernize-avoid-c-arrays)

// Calls `work.operator()<Bytes64>()` with the class for the instruction set.
template <class Work>
void withBytes64([[maybe_unused]] Simd simd, const Work& work) {
#ifdef LEXITAIL_X86
  if (simd == Simd::kAvx512) return withAvx512(work);
  if (simd == Simd::kAvx2) return withAvx2(work);
#endif
  work.template operator()<BaselineBytes64>();
}

// Calls scalar code, compiled with the bit manipulation instructions that come with AVX2 if `simd` has them.
template <class Work>
void withBitInstructions([[maybe_unused]] Simd simd, const Work& work) {
#ifdef LEXITAIL_X86
  if (simd != Simd::kBaseline) return withAvx2([&]<class>() { work(); });
#endif
  work();
}

}  // namespace lexitail
