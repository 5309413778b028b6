#pragma once

#include <bit>
#include <type_traits>

#include "topics/lanes.h"

#ifdef __GNUC__
// For a loop of a few iterations, in which unrolling costs more than it saves.
#define LEXITAIL_NO_UNROLL _Pragma("GCC unroll 1")
#else
#define LEXITAIL_NO_UNROLL
#endif

namespace lexitail::topics {

// A `Size` parameter is a size_t or, for a loop that is to be unrolled, this.
template <size_t kSize>
using FixedSize = std::integral_constant<size_t, kSize>;

// Calls `visit(index)` for the multiples of `kStep` below `size`.
template <size_t kStep, class Size, class Visit>
LEXITAIL_INLINE inline void forEachMultiple(Size size, const Visit& visit) {
  const size_t end = size;
  if constexpr (std::is_same_v<Size, size_t>) {  // NOLINT(bugprone-branch-clone): the pragmas differ
    LEXITAIL_NO_UNROLL
    for (size_t index = 0; index < end; index += kStep) visit(index);
  } else {
    LEXITAIL_UNROLL
    for (size_t index = 0; index < end; index += kStep) visit(index);
  }
}

// A discrete distribution whose weights arrive a register at a time. It keeps a running sum in each lane, so
// a draw selects a lane and then a register, and needs only one prefix sum across lanes. The steps are
// separate calls so that the caller can overlap those of several distributions.
template <class Floats>
class LaneDistribution {
 public:
  // `buffer` is aligned, and has room for all the weights.
  void setBuffer(float* buffer) { buffer_ = buffer; }

  // `loadOperands(index, a, b)` gives the weights a·b of the register at `index`.
  template <class Size, class LoadOperands>
  LEXITAIL_INLINE void setWeights(Size size, const LoadOperands& loadOperands) {
    float* buffer = buffer_;
    Floats sums, a, b;
    sums.broadcastScalar(0);
    forEachMultiple<Floats::kLanes>(size, [&](size_t index) LEXITAIL_INLINE {
      loadOperands(index, a, b);
      sums.addProduct(a, b);
      sums.storeAligned(buffer + index);
    });
    sums.storeAligned(laneEnds_.data());
  }

  LEXITAIL_INLINE void sumLanes() {
    LaneOperations<Floats>::computePrefixSums(laneEnds_.data(), laneEnds_.data());
  }

  float getTotal() const { return laneEnds_.back(); }

  // `target` is uniform below the total.
  LEXITAIL_INLINE size_t selectLane(float target) const {
    const unsigned mask = LaneOperations<Floats>::maskAbove(laneEnds_.data(), target);
    return std::countr_zero(mask | 1U << (Floats::kLanes - 1));
  }

  // `size` is that of `setWeights`, and positive. `fraction` is uniform in [0, 1). Rounding can select a lane
  // of weight 0, so the caller must limit the result to its last index.
  template <class Size>
  LEXITAIL_INLINE size_t selectIndex(Size size, size_t lane, float fraction) const {
    const float* sums = buffer_ + lane;
    const size_t lastIndex = (size - 1) / Floats::kLanes * Floats::kLanes;
    const float target = fraction * sums[lastIndex];
    size_t registerIndex = 0;
    forEachMultiple<Floats::kLanes>(size, [&](size_t index) LEXITAIL_INLINE {
      if (index < lastIndex) registerIndex += sums[index] <= target;
    });
    return registerIndex * Floats::kLanes + lane;
  }

 private:
  LaneArray<Floats> laneEnds_;
  float* buffer_ = nullptr;
};

}  // namespace lexitail::topics
