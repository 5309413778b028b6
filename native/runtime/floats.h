#pragma once

// Wrappers of one SIMD register of floats for each instruction set. A kernel is a template over these
// classes, marked LEXITAIL_INLINE and called through `dispatchFloats`. Results differ between instruction
// sets in the least significant bits.

#include <cstddef>
#include <cstdint>

#include "runtime/simd.h"

#ifdef __GNUC__
#define LEXITAIL_INLINE __attribute__((always_inline))
// Unrolls a short loop over an array of registers, which would otherwise be spilled to memory.
#define LEXITAIL_UNROLL _Pragma("GCC unroll 16")
#else
#define LEXITAIL_INLINE
#define LEXITAIL_UNROLL
#endif

#if defined(LEXITAIL_X86) && defined(__GNUC__)
#define LEXITAIL_FMA [[gnu::target("avx2,fma,prfchw")]]
#define LEXITAIL_AVX512 [[gnu::target("avx512f,prfchw")]]
#else
#define LEXITAIL_FMA
#define LEXITAIL_AVX512
#endif

namespace lexitail {

// The number of floats in a register.
enum class Lanes : uint8_t { k4 = 4, k8 = 8, k16 = 16 };

// Returns the largest lane count that this processor supports.
Lanes detectFloatLanes();

// Acquires exclusive ownership of the cache line, so that a later write does not stall.
LEXITAIL_INLINE inline void prefetchForWrite(const float* address) {
#ifdef __GNUC__
  __builtin_prefetch(address, 1);
#else
  prefetch(address);
#endif
}

// All classes have the same members. Addresses must be aligned to the register size.
//   addProduct(a, b)  adds a·b to each lane
//   addPairs(next)    stores the sums of adjacent lanes of this register, followed by those of `next`
// No member passes a register by value, because the calling convention differs between instruction sets.

#ifdef LEXITAIL_X86

class Floats4 {
 public:
  static constexpr size_t kLanes = 4;
  void broadcastScalar(float value) { v_ = _mm_set1_ps(value); }
  void loadAligned(const float* source) { v_ = _mm_load_ps(source); }
  void storeAligned(float* destination) const { _mm_store_ps(destination, v_); }
  void addLanes(const Floats4& a) { v_ = _mm_add_ps(v_, a.v_); }
  void subtractLanes(const Floats4& a) { v_ = _mm_sub_ps(v_, a.v_); }
  void multiplyLanes(const Floats4& a) { v_ = _mm_mul_ps(v_, a.v_); }
  void divideLanes(const Floats4& a) { v_ = _mm_div_ps(v_, a.v_); }
  void clampLanes(float bound) { v_ = _mm_min_ps(_mm_max_ps(v_, _mm_set1_ps(-bound)), _mm_set1_ps(bound)); }
  void addProduct(const Floats4& a, const Floats4& b) { v_ = _mm_add_ps(v_, _mm_mul_ps(a.v_, b.v_)); }
  void addPairs(const Floats4& next) {
    v_ = _mm_add_ps(_mm_shuffle_ps(v_, next.v_, 0x88), _mm_shuffle_ps(v_, next.v_, 0xDD));
  }

 private:
  __m128 v_;
};

class Floats8 {
 public:
  static constexpr size_t kLanes = 8;
  LEXITAIL_FMA void broadcastScalar(float value) { v_ = _mm256_set1_ps(value); }
  LEXITAIL_FMA void loadAligned(const float* source) { v_ = _mm256_load_ps(source); }
  LEXITAIL_FMA void storeAligned(float* destination) const { _mm256_store_ps(destination, v_); }
  LEXITAIL_FMA void addLanes(const Floats8& a) { v_ = _mm256_add_ps(v_, a.v_); }
  LEXITAIL_FMA void subtractLanes(const Floats8& a) { v_ = _mm256_sub_ps(v_, a.v_); }
  LEXITAIL_FMA void multiplyLanes(const Floats8& a) { v_ = _mm256_mul_ps(v_, a.v_); }
  LEXITAIL_FMA void divideLanes(const Floats8& a) { v_ = _mm256_div_ps(v_, a.v_); }
  LEXITAIL_FMA void clampLanes(float bound) {
    v_ = _mm256_min_ps(_mm256_max_ps(v_, _mm256_set1_ps(-bound)), _mm256_set1_ps(bound));
  }
  LEXITAIL_FMA void addProduct(const Floats8& a, const Floats8& b) { v_ = _mm256_fmadd_ps(a.v_, b.v_, v_); }
  LEXITAIL_FMA void addPairs(const Floats8& next) {
    const __m256 sums =
        _mm256_add_ps(_mm256_shuffle_ps(v_, next.v_, 0x88), _mm256_shuffle_ps(v_, next.v_, 0xDD));
    v_ = _mm256_castpd_ps(_mm256_permute4x64_pd(_mm256_castps_pd(sums), 0xD8));
  }

 private:
  __m256 v_;
};

class Floats16 {
 public:
  static constexpr size_t kLanes = 16;
  LEXITAIL_AVX512 void broadcastScalar(float value) { v_ = _mm512_set1_ps(value); }
  LEXITAIL_AVX512 void loadAligned(const float* source) { v_ = _mm512_load_ps(source); }
  LEXITAIL_AVX512 void storeAligned(float* destination) const { _mm512_store_ps(destination, v_); }
  LEXITAIL_AVX512 void addLanes(const Floats16& a) { v_ = _mm512_add_ps(v_, a.v_); }
  LEXITAIL_AVX512 void subtractLanes(const Floats16& a) { v_ = _mm512_sub_ps(v_, a.v_); }
  LEXITAIL_AVX512 void multiplyLanes(const Floats16& a) { v_ = _mm512_mul_ps(v_, a.v_); }
  LEXITAIL_AVX512 void divideLanes(const Floats16& a) { v_ = _mm512_div_ps(v_, a.v_); }
  // The unmasked intrinsics trigger a false-positive warning in GCC 12.
  LEXITAIL_AVX512 void clampLanes(float bound) {
    v_ = _mm512_maskz_max_ps(0xFFFF, v_, _mm512_set1_ps(-bound));
    v_ = _mm512_maskz_min_ps(0xFFFF, v_, _mm512_set1_ps(bound));
  }
  LEXITAIL_AVX512 void addProduct(const Floats16& a, const Floats16& b) {
    v_ = _mm512_fmadd_ps(a.v_, b.v_, v_);
  }
  LEXITAIL_AVX512 void addPairs(const Floats16& next) {
    const __m512i even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    const __m512i odd = _mm512_setr_epi32(1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
    v_ = _mm512_add_ps(_mm512_permutex2var_ps(v_, even, next.v_), _mm512_permutex2var_ps(v_, odd, next.v_));
  }

 private:
  __m512 v_;
};

// Inlining `kernel` into one of these functions compiles it for that instruction set.
template <class Kernel>
LEXITAIL_FMA void runWithFloats8(const Kernel& kernel) {
  kernel.template operator()<Floats8>();
}

template <class Kernel>
LEXITAIL_AVX512 void runWithFloats16(const Kernel& kernel) {
  kernel.template operator()<Floats16>();
}

#else

class Floats4 {
 public:
  static constexpr size_t kLanes = 4;
  void broadcastScalar(float value) { v_ = vdupq_n_f32(value); }
  void loadAligned(const float* source) { v_ = vld1q_f32(source); }
  void storeAligned(float* destination) const { vst1q_f32(destination, v_); }
  void addLanes(const Floats4& a) { v_ = vaddq_f32(v_, a.v_); }
  void subtractLanes(const Floats4& a) { v_ = vsubq_f32(v_, a.v_); }
  void multiplyLanes(const Floats4& a) { v_ = vmulq_f32(v_, a.v_); }
  void divideLanes(const Floats4& a) { v_ = vdivq_f32(v_, a.v_); }
  void clampLanes(float bound) { v_ = vminq_f32(vmaxq_f32(v_, vdupq_n_f32(-bound)), vdupq_n_f32(bound)); }
  void addProduct(const Floats4& a, const Floats4& b) { v_ = vfmaq_f32(v_, a.v_, b.v_); }
  void addPairs(const Floats4& next) { v_ = vpaddq_f32(v_, next.v_); }

 private:
  float32x4_t v_;
};

#endif

// Calls `kernel.operator()<Floats>()` with the class that has `lanes` lanes.
template <class Kernel>
void dispatchFloats([[maybe_unused]] Lanes lanes, const Kernel& kernel) {
#ifdef LEXITAIL_X86
  if (lanes == Lanes::k16) return runWithFloats16(kernel);
  if (lanes == Lanes::k8) return runWithFloats8(kernel);
#endif
  kernel.template operator()<Floats4>();
}

}  // namespace lexitail
