#pragma once

#include <cmath>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fit/spectrum.h"

namespace lexitail {

// The support of a model: the integers or the reals from xmin to xmax.
struct Support {
  double xmin;
  double xmax;  // may be infinite
  bool discrete;

  bool isBounded() const { return std::isfinite(xmax); }
  // The exclusive upper limit.
  double getUpperLimit() const { return discrete ? xmax + 1 : xmax; }
  double computeLogSpan() const { return isBounded() ? computeLogRatio(getUpperLimit(), xmin) : xmax; }
  // A continuous distribution is discretized by rounding, so it starts at xmin − ½.
  double getRoundingOffset() const { return discrete ? 0.5 : 0; }
  // The spacing of the values, divided by xmin. The discrete formulas are written in terms of it, and reduce
  // to the continuous ones at zero.
  double getRelativeStep() const { return discrete ? 1 / xmin : 0; }

  Support restrictToXmin(double x) const { return {x, xmax, discrete}; }
};

// (name, value) pairs. A parameter without a finite value is NaN or infinite.
using Parameters = std::vector<std::pair<std::string, double>>;

// Returns NaN if `parameters` has no entry for `name`.
double getParameter(const Parameters& parameters, std::string_view name);

// A probability distribution. A subclass defines the kernel, which is the unnormalized mass or density, and
// the kernel's tail sums.
class Model {
 public:
  static constexpr size_t kMaxQuantileCount = 256;

  virtual ~Model() = default;

  const Support& getSupport() const { return support_; }

  // ln P(X = x), or the log density for continuous data. `x` must be in the support.
  double computeLogMass(double x) const { return computeLogKernel(x) - logNormalizer_; }
  // ln P(X ≥ x). `x` must be an integer if the support is discrete.
  double computeLogSurvival(double x) const;
  // The largest x with ln P(X ≥ x) ≥ logProbability, which must be at least `lowerBound`. The result's `log`
  // is ln(x / xmin).
  virtual Point computeUpperQuantile(double logProbability, double lowerBound) const;
  // The same for each of up to kMaxQuantileCount descending `logProbabilities`.
  virtual void computeUpperQuantiles(std::span<const double> logProbabilities, double lowerBound,
                                     std::span<Point> quantiles) const;

  virtual Parameters getParameters() const = 0;
  // Whether `computeUpperQuantile` uses a formula rather than a search.
  virtual bool hasClosedFormQuantile() const { return false; }
  // Whether the parameters are on the boundary of the family, where the model reduces to a power law.
  virtual bool isCollapsed() const { return false; }

 protected:
  explicit Model(Support support) : support_(support) {}
  // Must be called at the end of each subclass's constructor.
  void initializeNormalizer() { logNormalizer_ = computeLogTailSum(support_.xmin); }

  virtual double computeLogKernel(double x) const = 0;
  // ln of the kernel's sum or integral from x to xmax.
  virtual double computeLogTailSum(double x) const = 0;

  Support support_;
  double logNormalizer_ = 0;
};

}  // namespace lexitail
