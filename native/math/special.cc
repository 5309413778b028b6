#include "math/special.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace lexitail {
namespace {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
constexpr double kLogRootTwoPi = 0.9189385332046727;
// Near z = s both expansions of Γ(s, z) need a few times √s terms.
constexpr int kMaxTerms = 200'000;

// ln Γ(x) − ((x − ½) ln x − x + ½ ln 2π), for x ≥ 15.
double evaluateStirlingSeries(double x) {
  const double r = 1 / (x * x);
  return (1. / 12 - (1. / 360 - (1. / 1260 - (1. / 1680 - r / 1188) * r) * r) * r) / x;
}

// Γ(s, z) e^z z^−s by Legendre's continued fraction, evaluated by Lentz's method.
double evaluateGammaFraction(double s, double z) {
  double denominator = z + 1 - s;
  double c = std::numeric_limits<double>::max();
  double d = 1 / denominator;
  double result = d;
  for (int i = 1; i < kMaxTerms; ++i) {
    const double numerator = i * (s - i);
    denominator += 2;
    d = 1 / (denominator + numerator * d);
    c = denominator + numerator / c;
    result *= c * d;
    if (std::abs(c * d - 1) < 2 * kEpsilon) return result;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

// For s > 1 and z < s + 1: Γ(s) minus the series of the lower incomplete gamma function.
double computeLogUpperGammaByComplement(double s, double z) {
  // For large s, the terms of ln Γ(s) + z − s ln z are regrouped to avoid cancellation.
  const double logCompleteGamma = s < 15 ? computeLogGamma(s) + z - s * std::log(z)
                                         : z - s + s * std::log1p((s - z) / z) - std::log(s) / 2 +
                                               kLogRootTwoPi + evaluateStirlingSeries(s);
  return computeLogDifference(logCompleteGamma, computeLogScaledLowerGamma(s, z));
}

// For z < 2 and s ≤ 1: Γ(s, 2) plus the termwise integral from z to 2, which has no pole at integer s.
double computeLogUpperGammaNearZero(double s, double z) {
  const double logSpan = std::log(2 / z);
  // All terms are divided by max(z^s, 2^s).
  const double logScale = std::max(0.0, s * logSpan);
  const double scaledZPower = std::exp(-logScale);
  const double scaledTwoPower = std::exp(s * logSpan - logScale);
  double sum = scaledTwoPower * std::exp(-2) * evaluateGammaFraction(s, 2);
  double powerOfZ = scaledZPower;
  double powerOfTwo = scaledTwoPower;
  for (int k = 0; k < 28; ++k) {
    // The difference cancels if the two powers are close.
    sum += std::abs(s + k) * logSpan > 1
               ? (powerOfTwo - powerOfZ) / (s + k)
               : (s + k > 0 ? powerOfTwo : powerOfZ) * integrateExponential(-std::abs(s + k), logSpan);
    powerOfZ *= -z / (k + 1);
    powerOfTwo *= -2.0 / (k + 1);
  }
  return std::log(sum) + logScale + z;
}

}  // namespace

double computeLogGamma(double x) {
  double product = 1;
  while (x < 15) product *= x++;
  return (x - 0.5) * std::log(x) - x + kLogRootTwoPi + evaluateStirlingSeries(x) - std::log(product);
}

double computeLogScaledUpperGamma(double s, double z) {
  if (!std::isfinite(s + z)) return std::numeric_limits<double>::quiet_NaN();
  if (s > 1 && z < s + 1) return computeLogUpperGammaByComplement(s, z);
  if (z < 2 && s > -20) return computeLogUpperGammaNearZero(s, z);
  return std::log(evaluateGammaFraction(s, z));
}

double computeLogScaledLowerGamma(double s, double z) {
  double term = 1 / s;
  double sum = term;
  for (int k = 1; term > sum * kEpsilon; ++k) {
    if (k == kMaxTerms) return std::numeric_limits<double>::quiet_NaN();
    term *= z / (s + k);
    sum += term;
  }
  return std::log(sum);
}

// Temme's uniform expansion to first order, in η with η²/2 = μ − ln(1 + μ) and μ = z/s − 1.
double computeLogScaledGammaNearPeak(GammaPart part, double s, double offset) {
  const double sign = part == GammaPart::kUpper ? 1 : -1;
  const double eta = std::copysign(std::sqrt(2 * computeLog1pDeficit(offset / s)), offset);
  const double logLeadingTerm = computeLogGaussianTail(sign * s * eta, s / 2);
  const double coefficient = -1. / 3 + eta * (1. / 12 - eta * (2. / 135 - eta / 864));
  return logLeadingTerm + std::log1p(sign * coefficient / s * std::exp(-logLeadingTerm)) +
         evaluateStirlingSeries(s);
}

double computeLog1pDeficit(double u) {
  if (std::abs(u) > 0.02) return u - std::log1p(u);
  double sum = 0;
  for (int k = 11; k >= 2; --k) sum = 1.0 / k - u * sum;
  return u * u * sum;
}

double computeLogRisingOverPower(double x, double n) {
  // Shifts both arguments up to 15, where Stirling's series is accurate. `excess` is Π(1 + n/y) − 1 over the
  // shifts.
  double y = x;
  double excess = 0;
  while (std::min(y, y + n) < 15) excess += (1 + excess) * (n / y++);
  const double shiftCorrection = y == x ? 0 : n * std::log(y / x) - std::log1p(excess);
  return (y + n - 0.5) * std::log1p(n / y) - n + (evaluateStirlingSeries(y + n) - evaluateStirlingSeries(y)) +
         shiftCorrection;
}

double computeLogGaussianTail(double a, double b) {
  const double x = a / (2 * std::sqrt(b));
  if (x < 12) return x * x + std::log(std::erfc(x) * std::sqrt(std::numbers::pi / (4 * b)));
  // The asymptotic series 1/a · Σ (2k − 1)!! (−2b/a²)^k, which holds down to b = 0.
  double sum = 1;
  double term = 1;
  for (int k = 1; std::abs(term) > kEpsilon; k += 2) {
    term *= -k / (2 * x * x);
    sum += term;
  }
  return std::log(sum / a);
}

double computeLogSum(double a, double b) { return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b))); }

double computeLogDifference(double a, double b) { return a + computeLogComplement(std::min(b - a, 0.0)); }

double computeLogComplement(double x) { return x > -1 ? std::log(-std::expm1(x)) : std::log1p(-std::exp(x)); }

double integrateExponential(double rate, double t) { return rate == 0 ? t : std::expm1(rate * t) / rate; }

}  // namespace lexitail
