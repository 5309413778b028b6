#pragma once

// Elementary functions of many values at a time, in place. They are accurate to about two units in the last
// place, and use only basic arithmetic, so every instruction set gives the same bits.

#include <span>

namespace lexitail {

inline constexpr double kMaxBatchExponent = 700;

// Each value must be positive, finite and normal.
void computeLogs(std::span<double> values);

// The magnitude of each value must be at most kMaxBatchExponent.
void computeExps(std::span<double> values);

}  // namespace lexitail
