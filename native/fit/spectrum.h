#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <span>

#include "runtime/job_context.h"
#include "runtime/uninitialized_vector.h"

namespace lexitail {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// ln(x / origin), accurate also when `x` is close to `origin`.
inline double computeLogRatio(double x, double origin) {
  const double relativeDifference = (x - origin) / origin;
  if (std::abs(relativeDifference) < 0.5) return std::log1p(relativeDifference);
  const double ratio = x / origin;
  return std::isnormal(ratio) ? std::log(ratio) : std::log(x) - std::log(origin);
}

// A positive value and its logarithm. A draw from a very heavy tail can overflow `value` to infinity; `log`
// stays finite.
struct Point {
  double value;
  double log;  // ln(value / the spectrum's origin)
};

// One distinct value, and how many observations have it.
struct Bin : Point {
  double count;
};

using Bins = UninitializedVector<Bin>;

// A sample as its distinct values, ascending.
struct Spectrum {
  Bins bins;
  bool discrete = true;
  // The largest value that could have been observed.
  double xmax = kInfinity;
  // The smallest observed value. Replicates keep the origin of the data that they are drawn from.
  double origin = 1;

  // Sorts `values`, which must be positive, and merges duplicates.
  static Spectrum createFromCounts(std::span<const double> values, std::span<const double> counts,
                                   bool discrete, double xmax = kInfinity, const JobContext& job = {});

  Point createPoint(double value) const { return {value, computeLogRatio(value, origin)}; }

  // The index of the first bin at or above `value`.
  size_t findLowerBound(double value) const;

  // The spacing of the values, divided by `x`.
  double getRelativeStep(double x) const { return discrete ? 1 / x : 0; }
};

double countObservations(std::span<const Bin> bins);

}  // namespace lexitail
