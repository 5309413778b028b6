#include "runtime/simd.h"

#ifdef _MSC_VER
#include <windows.h>
#endif

namespace lexitail {

Simd detectSimd() {
#if !defined(LEXITAIL_X86)
  const bool avx2 = false;
#elif defined(_MSC_VER)
  const bool avx2 = IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE);
#else
  const bool avx2 =
      __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("pclmul");
  if (avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2"))
    return Simd::kAvx512;
#endif
  return avx2 ? Simd::kAvx2 : Simd::kBaseline;
}

}  // namespace lexitail
