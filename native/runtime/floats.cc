#include "runtime/floats.h"

#ifdef _MSC_VER
#include <windows.h>
#endif

namespace lexitail {

Lanes detectFloatLanes() {
#if !defined(LEXITAIL_X86)
  return Lanes::k4;
#elif defined(_MSC_VER)
  if (IsProcessorFeaturePresent(PF_AVX512F_INSTRUCTIONS_AVAILABLE)) return Lanes::k16;
  return detectSimd() == Simd::kAvx2 ? Lanes::k8 : Lanes::k4;
#else
  if (__builtin_cpu_supports("avx512f")) return Lanes::k16;
  return detectSimd() == Simd::kAvx2 && __builtin_cpu_supports("fma") ? Lanes::k8 : Lanes::k4;
#endif
}

}  // namespace lexitail
