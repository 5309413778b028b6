#pragma once

#include <bit>

#include "runtime/floats.h"
#include "runtime/large_vector.h"

namespace lexitail {

// Thread-local copies of the input rows in the current window. A copy is updated at about 12 consecutive
// centres, and the shared row only once, when the word leaves the window. This avoids cache-line contention
// on the rows of frequent words.
class WindowRows {
 public:
  WindowRows(size_t stride, size_t windowSize)
      : stride_(stride), mask_(std::bit_ceil(windowSize) - 1), rows_(2 * stride * (mask_ + 1)) {}

  // Copies `shared` and returns the local row for `position` in the note.
  template <class Floats>
  LEXITAIL_INLINE float* loadRow(size_t position, const float* shared) {
    float* const local = getLocalRow(position);
    float* const snapshot = local + stride_;
    for (size_t offset = 0, stride = stride_; offset < stride; offset += Floats::kLanes) {
      Floats value;
      value.loadAligned(shared + offset);
      value.storeAligned(local + offset);
      value.storeAligned(snapshot + offset);
    }
    return local;
  }

  // Adds the local row's change since `loadRow` to `shared`.
  template <class Floats>
  LEXITAIL_INLINE void flushRow(size_t position, float* shared) {
    const float* const local = getLocalRow(position);
    const float* const snapshot = local + stride_;
    for (size_t offset = 0, stride = stride_; offset < stride; offset += Floats::kLanes) {
      Floats delta, other;
      delta.loadAligned(local + offset);
      other.loadAligned(snapshot + offset);
      delta.subtractLanes(other);
      other.loadAligned(shared + offset);
      other.addLanes(delta);
      other.storeAligned(shared + offset);
    }
  }

 private:
  float* getLocalRow(size_t position) { return &rows_[2 * stride_ * (position & mask_)]; }

  size_t stride_;
  size_t mask_;
  LargeVector<float> rows_;  // each local row, followed by its snapshot from `loadRow`
};

}  // namespace lexitail
