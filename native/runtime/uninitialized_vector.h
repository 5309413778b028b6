#pragma once

#include <memory>
#include <utility>

#include "runtime/large_vector.h"

namespace lexitail {

template <class T>
struct UninitializedAllocator : LargeAllocator<T> {
  using LargeAllocator<T>::LargeAllocator;

  template <class... Arguments>
  void construct(T* address, Arguments&&... arguments) {
    if constexpr (sizeof...(arguments) > 0) std::construct_at(address, std::forward<Arguments>(arguments)...);
  }
};

// A LargeVector that leaves new elements uninitialized, so that its pages are first touched by the threads
// that fill it rather than by the thread that resizes it.
template <class T>
using UninitializedVector = std::vector<T, UninitializedAllocator<T>>;

}  // namespace lexitail
