#pragma once

#include <optional>

#include "fit/spectrum.h"

namespace lexitail {

// The grid to which continuous data were rounded: a constant step, a number of significant digits, or both.
class Rounding {
 public:
  // Returns nullopt if the values of `data`, which must have two bins, are on no such grid.
  static std::optional<Rounding> detectGrid(const Spectrum& data);

  // The distance from the grid value `x` to the next one.
  double getStep(double x) const;
  double roundValue(double x) const;

  // The values from getLowerEdge(x) to getUpperEdge(x) round to the grid value `x`. Both are positive.
  double getLowerEdge(double x) const;
  double getUpperEdge(double x) const { return x + getStep(x) / 2; }

 private:
  Rounding(double origin, double step, int digitCount)
      : origin_(origin), step_(step), digitCount_(digitCount) {}

  double origin_;
  double step_;     // 0 if there is no constant step
  int digitCount_;  // 0 if the significant digits are not limited
};

}  // namespace lexitail
