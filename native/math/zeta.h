#pragma once

// Power sums. `Number` is double, or Jet for the derivatives with respect to α.

#include <array>
#include <cmath>
#include <limits>

#include "math/jet.h"

namespace lexitail {

// B(2j) / (2j)! for j = 1, 2, ...: the coefficients of the Euler–Maclaurin formula.
inline constexpr std::array kEulerMaclaurin{1. / 12,          -1. / 720,
                                            1. / 30240,       -1. / 1209600,
                                            1. / 47900160,    -691. / 1307674368000.0,
                                            1. / 74724249600, -3617. / 10670622842880000.0};

// step · Σ (1 + k·step)^−α minus the corresponding integral, by Euler–Maclaurin, for 1/step ≥ |α| + 8.
template <class Number>
Number computeSumMinusIntegral(Number alpha, double step) {
  const double absAlpha = std::abs(getValue(alpha));
  Number excess{step / 2};
  Number derivative = alpha * (step * step);
  double errorBound = (absAlpha + 1) * (absAlpha + 1) * step * step * step;
  double order = 1;
  for (const double coefficient : kEulerMaclaurin) {
    excess = excess + derivative * coefficient;
    if (errorBound < 1e-12) break;
    derivative = derivative * (alpha + order) * (alpha + (order + 1)) * (step * step);
    errorBound *= (absAlpha + order) * (absAlpha + order + 1) * step * step;
    order += 2;
  }
  return excess;
}

// ∫ u^−α du from 1 to e^logSpan.
template <class Number>
Number computePowerIntegral(Number alpha, double logSpan) {
  using std::exp;
  const Number exponent = (alpha + -1.0) * -logSpan;
  if (std::abs(getValue(exponent)) > 0.1) return (exp(exponent) + -1.0) * (logSpan / exponent);
  Number series{1};
  for (int k = 11; k > 1; --k) series = series * exponent * (1.0 / k) + 1.0;
  return series * logSpan;
}

// step · Σ (1 + k·step)^−α over the k ≥ 0 with 1 + k·step < e^logSpan; for step = 0, the integral.
// With step = 1/x and an infinite `logSpan` this is Hurwitz's ζ(α, x) · x^(α−1), which neither overflows nor
// underflows, and which requires α > 1.
template <class Number>
Number computeScaledZeta(Number alpha, double step,
                         double logSpan = std::numeric_limits<double>::infinity()) {
  using std::exp;
  const bool isUnbounded = std::isinf(logSpan);
  const double end = isUnbounded ? logSpan : std::exp(logSpan);
  Number partialSum{0};
  Number term{1};
  double x = 1;
  double logX = 0;
  // Euler–Maclaurin converges once x/step exceeds |α|. For large α the terms become negligible earlier.
  for (int k = 1; x < (std::abs(getValue(alpha)) + 8) * step; ++k) {
    partialSum = partialSum + term;
    x = 1 + k * step;
    logX = step > 0.05 ? std::log(x) : std::log1p(k * step);  // std::log is faster
    term = exp(alpha * -logX);
    if (x > end - step / 2 || (k > 2 && getValue(term) < 1e-20)) return partialSum * step;
    if (!std::isfinite(getValue(term))) return term;
  }

  Number remainder = computeSumMinusIntegral(alpha, step / x);
  if (isUnbounded) return partialSum * step + term * (remainder + 1.0 / (alpha + -1.0)) * x;
  const Number decayFactor = exp((alpha + -1.0) * (logX - logSpan));
  remainder = remainder + computePowerIntegral(alpha, logSpan - logX) +
              decayFactor * computeSumMinusIntegral(alpha, step / end) * -1.0;
  return partialSum * step + term * remainder * x;
}

}  // namespace lexitail
