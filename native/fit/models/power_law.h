#pragma once

#include "fit/model.h"

namespace lexitail {

// p(x) = x^−α / ζ(α, xmin), or the Pareto density for continuous data. With a finite xmax, α is
// unconstrained.
class PowerLaw final : public Model {
 public:
  PowerLaw(Support support, double alpha);

  // The exact maximum-likelihood α, from the mean of ln(x / xmin).
  static double estimateAlpha(double meanLog, const Support& support);

  // The log-likelihood per observation, from the mean of ln(x / xmin).
  double computeMeanLogMass(double meanLog) const { return -alpha_ * meanLog - logNormalizer_; }

  Point computeUpperQuantile(double logProbability, double lowerBound) const override;
  void computeUpperQuantiles(std::span<const double> logProbabilities, double lowerBound,
                             std::span<Point> quantiles) const override;
  bool hasClosedFormQuantile() const override { return !support_.isBounded(); }
  Parameters getParameters() const override { return {{"alpha", alpha_}}; }

 private:
  double computeLogKernel(double x) const override { return -alpha_ * computeLogRatio(x, support_.xmin); }
  double computeLogTailSum(double x) const override;

  double alpha_;
  double logParetoRatio_ = 0;  // ln(the kernel's sum / the Pareto integral)
};

// ln of the sum or integral of (x / xmin)^−α over `support`, whose xmin need not be an integer.
double computeLogPowerSum(double alpha, const Support& support);

// With h = x − ½ and a = α − 1, ζ(α, x) is close to h^−a / a · exp(−a·(a + 1) / 24h²). The functions below
// are the parts of that approximation, for step = 1/x ≤ 1. They are exact for continuous data, whose step is
// 0.

// ln x − ln h, to fourth order.
template <class Real>
Real computeLogHalfStep(Real step) {
  return step * (Real(1) / 2 + step * (Real(1) / 8 + step * (Real(1) / 24 + step * (Real(1) / 64))));
}

// 1/24h², to fourth order.
template <class Real>
Real computeZetaCorrection(Real step) {
  return step * step * (Real(1) / 24 + step * (Real(1) / 24 + step * (Real(1) / 32)));
}

// The maximum-likelihood a, from the mean of ln(x / xmin).
template <class Real>
Real approximateExponent(Real meanLog, Real step) {
  const Real paretoScale = meanLog + computeLogHalfStep(step);
  return paretoScale / (paretoScale * paretoScale - (2 + paretoScale) * computeZetaCorrection(step));
}

}  // namespace lexitail
