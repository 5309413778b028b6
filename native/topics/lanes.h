#pragma once

// The operations on one register that sampling needs beyond those of runtime/floats.h. Each takes aligned
// memory, which the compiler keeps in a register after inlining.

#include <array>

#include "runtime/floats.h"

namespace lexitail::topics {

inline size_t roundUpToLanes(size_t count, Lanes lanes) {
  const auto laneCount = static_cast<size_t>(lanes);
  return (count + laneCount - 1) / laneCount * laneCount;
}

// GCC deletes a call of `prefetch` from an always-inline function, as a call without side effects.
LEXITAIL_INLINE inline void prefetchLine(const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#else
  prefetch(address);
#endif
}

template <class Floats>
struct alignas(64) LaneArray : std::array<float, Floats::kLanes> {};

template <class Floats>
struct LaneOperations {
  static constexpr size_t kLanes = Floats::kLanes;

  static void convertCounts(const int32_t* counts, float* result) {
    for (size_t i = 0; i < kLanes; ++i) result[i] = static_cast<float>(counts[i]);
  }
  static void gatherValues(const float* table, const int32_t* indexes, float* result) {
    for (size_t i = 0; i < kLanes; ++i) result[i] = table[indexes[i]];
  }
  static void computePrefixSums(const float* values, float* result) {
    float sum = 0;
    for (size_t i = 0; i < kLanes; ++i) result[i] = sum += values[i];
  }
  // These two return a bit for each lane.
  static unsigned maskAbove(const float* values, float bound) {
    unsigned mask = 0;
    for (size_t i = 0; i < kLanes; ++i) mask |= unsigned{values[i] > bound} << i;
    return mask;
  }
  static unsigned maskEqual(const int32_t* values, int32_t value) {
    unsigned mask = 0;
    for (size_t i = 0; i < kLanes; ++i) mask |= unsigned{values[i] == value} << i;
    return mask;
  }
};

#ifdef LEXITAIL_X86

template <>
struct LaneOperations<Floats8> {
  LEXITAIL_FMA static __m256i loadIntegers(const int32_t* values) {
    return _mm256_load_si256(reinterpret_cast<const __m256i*>(values));
  }
  LEXITAIL_FMA static void convertCounts(const int32_t* counts, float* result) {
    _mm256_store_ps(result, _mm256_cvtepi32_ps(loadIntegers(counts)));
  }
  LEXITAIL_FMA static void gatherValues(const float* table, const int32_t* indexes, float* result) {
    _mm256_store_ps(result, _mm256_i32gather_ps(table, loadIntegers(indexes), 4));
  }
  LEXITAIL_FMA static void computePrefixSums(const float* values, float* result) {
    __m256 sums = _mm256_load_ps(values);
    sums = _mm256_add_ps(sums, _mm256_castsi256_ps(_mm256_slli_si256(_mm256_castps_si256(sums), 4)));
    sums = _mm256_add_ps(sums, _mm256_castsi256_ps(_mm256_slli_si256(_mm256_castps_si256(sums), 8)));
    const __m256 halfTotals = _mm256_permute_ps(sums, 0xFF);
    _mm256_store_ps(result, _mm256_add_ps(sums, _mm256_permute2f128_ps(halfTotals, halfTotals, 0x08)));
  }
  LEXITAIL_FMA static unsigned maskAbove(const float* values, float bound) {
    return _mm256_movemask_ps(_mm256_cmp_ps(_mm256_load_ps(values), _mm256_set1_ps(bound), _CMP_GT_OQ));
  }
  LEXITAIL_FMA static unsigned maskEqual(const int32_t* values, int32_t value) {
    const __m256i matches = _mm256_cmpeq_epi32(loadIntegers(values), _mm256_set1_epi32(value));
    return _mm256_movemask_ps(_mm256_castsi256_ps(matches));
  }
};

// The unmasked intrinsics trigger a false-positive warning in GCC 12.
template <>
struct LaneOperations<Floats16> {
  LEXITAIL_AVX512 static void convertCounts(const int32_t* counts, float* result) {
    _mm512_store_ps(result, _mm512_maskz_cvtepi32_ps(0xFFFF, _mm512_load_si512(counts)));
  }
  LEXITAIL_AVX512 static void gatherValues(const float* table, const int32_t* indexes, float* result) {
    _mm512_store_ps(
        result, _mm512_mask_i32gather_ps(_mm512_setzero_ps(), 0xFFFF, _mm512_load_si512(indexes), table, 4));
  }
  template <int Distance>
  LEXITAIL_AVX512 static void addShifted(__m512& sums) {
    const __m512i shifted =
        _mm512_maskz_alignr_epi32(0xFFFF, _mm512_castps_si512(sums), _mm512_setzero_si512(), 16 - Distance);
    sums = _mm512_add_ps(sums, _mm512_castsi512_ps(shifted));
  }
  LEXITAIL_AVX512 static void computePrefixSums(const float* values, float* result) {
    __m512 sums = _mm512_load_ps(values);
    addShifted<1>(sums);
    addShifted<2>(sums);
    addShifted<4>(sums);
    addShifted<8>(sums);
    _mm512_store_ps(result, sums);
  }
  LEXITAIL_AVX512 static unsigned maskAbove(const float* values, float bound) {
    return _mm512_cmp_ps_mask(_mm512_load_ps(values), _mm512_set1_ps(bound), _CMP_GT_OQ);
  }
  LEXITAIL_AVX512 static unsigned maskEqual(const int32_t* values, int32_t value) {
    return _mm512_cmpeq_epi32_mask(_mm512_load_si512(values), _mm512_set1_epi32(value));
  }
};

#endif

template <class Floats>
LEXITAIL_INLINE inline void loadCounts(Floats& destination, const int32_t* counts) {
  LaneArray<Floats> converted;
  LaneOperations<Floats>::convertCounts(counts, converted.data());
  destination.loadAligned(converted.data());
}

template <class Floats>
LEXITAIL_INLINE inline float sumLanes(const Floats& values) {
  LaneArray<Floats> sums;
  values.storeAligned(sums.data());
  LaneOperations<Floats>::computePrefixSums(sums.data(), sums.data());
  return sums.back();
}

}  // namespace lexitail::topics
