#include "runtime/random.h"

#include <numbers>

namespace lexitail {
namespace {

// One step of SplitMix64.
uint64_t computeSplitMix64(uint64_t x) {
  x += 0x9E3779B97F4A7C15;
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

// ln k! minus Stirling's approximation (k + ½) ln(k + 1) − (k + 1) + ½ ln 2π.
double computeStirlingError(double k) {
  const double n = k + 1;
  if (k < 12) {
    double factorial = 1;
    for (int i = 2; i <= k; ++i) factorial *= i;
    return std::log(factorial / std::sqrt(2 * std::numbers::pi)) - (k + 0.5) * std::log(n) + n;
  }
  const double r = 1 / n;
  return (1. / 12 - (1. / 360 - r * r / 1260) * r * r) * r;
}

// Sequential search of the CDF from k = 0, for a small mean n·p.
double drawBinomialByInversion(Random& random, double n, double p) {
  const double odds = p / (1 - p);
  double mass = std::exp(n * std::log1p(-p));
  double k = 0;
  double u = random.drawUniform();
  while (u > mass && mass > 0 && k < n) {
    u -= mass;
    mass *= odds * (n - k) / (k + 1);
    ++k;
  }
  return k;
}

// Hörmann's transformed rejection with squeeze (1993), for n·p ≥ 10.
double drawBinomialByRejection(Random& random, double n, double p) {
  const double standardDeviation = std::sqrt(n * p * (1 - p));
  const double b = 1.15 + 2.53 * standardDeviation;
  const double a = -0.0873 + 0.0248 * b + 0.01 * p;
  while (true) {
    const double u = random.drawUniform() - 0.5;
    const double v = random.drawUniform();
    const double boundaryDistance = 0.5 - std::abs(u);
    const double k = std::floor((2 * a / boundaryDistance + b) * u + n * p + 0.5);
    if (k < 0 || k > n) continue;
    if (boundaryDistance >= 0.07 && v <= 0.92 - 4.2 / b) return k;

    const double mode = std::floor((n + 1) * p);
    const double shift = k - mode;
    const double logMassOverMode = shift * std::log((n - k + 1) * p / ((k + 1) * (1 - p))) +
                                   (n - mode + 0.5) * std::log1p(shift / (n - k + 1)) -
                                   (mode + 0.5) * std::log1p(shift / (mode + 1)) +
                                   computeStirlingError(mode) + computeStirlingError(n - mode) -
                                   computeStirlingError(k) - computeStirlingError(n - k);
    if (std::log(v * (2.83 + 5.1 / b) * standardDeviation /
                 (a / (boundaryDistance * boundaryDistance) + b)) <= logMassOverMode)
      return k;
  }
}

}  // namespace

Random::Random(uint64_t seed, uint64_t stream, uint64_t replicate) {
  uint64_t key = computeSplitMix64(computeSplitMix64(computeSplitMix64(seed) + stream) + replicate);
  for (uint64_t& word : state_) word = key = computeSplitMix64(key);
}

double Random::drawBinomial(double trialCount, double p) {
  if (trialCount <= 0 || p <= 0) return 0;
  if (p >= 1) return trialCount;
  const double smallerProbability = p > 0.5 ? 1 - p : p;
  const double k = trialCount * smallerProbability < 10
                       ? drawBinomialByInversion(*this, trialCount, smallerProbability)
                       : drawBinomialByRejection(*this, trialCount, smallerProbability);
  return p > 0.5 ? trialCount - k : k;
}

}  // namespace lexitail
