#include "compare/saddlepoint.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "math/special.h"

namespace lexitail {
namespace {

constexpr double kMinSaddlepointZ = 2;
constexpr int kMaxIterations = 100;
// Of the tilted mean, in standard deviations. The error of the exponent is about half its square.
constexpr double kTolerance = 0.01;

// ln P(Z > z) for a standard normal Z.
double computeLogNormalTail(double z) {
  return computeLogGaussianTail(z, 0.5) - (z * z + std::log(2 * std::numbers::pi)) / 2;
}

}  // namespace

void DiscreteSum::clearTerms() {
  outcomes_.clear();
  terms_.clear();
}

DiscreteSum::Cumulants DiscreteSum::computeCumulants(double tilt) const {
  Cumulants cumulants;
  // The masses of most terms are multiplied, which saves a logarithm for each.
  double massProduct = 1;
  size_t begin = 0;
  for (const auto& [end, multiplicity] : terms_) {
    // Values are measured from the one with the largest exponent, so that no exponential overflows.
    size_t peak = begin;
    for (size_t i = begin + 1; i < end; ++i)
      peak = tilt * outcomes_[i].value > tilt * outcomes_[peak].value ? i : peak;
    double mass = 0, firstMoment = 0, secondMoment = 0;
    for (size_t i = begin; i < end; ++i) {
      const double offset = outcomes_[i].value - outcomes_[peak].value;
      const double weight = outcomes_[i].probability * (tilt * offset == 0 ? 1 : std::exp(tilt * offset));
      mass += weight;
      firstMoment += weight * offset;
      secondMoment += weight * offset * offset;
    }
    const double meanOffset = firstMoment / mass;
    cumulants.value += multiplicity * tilt * outcomes_[peak].value;
    cumulants.mean += multiplicity * (outcomes_[peak].value + meanOffset);
    cumulants.variance += multiplicity * (secondMoment / mass - meanOffset * meanOffset);
    if (multiplicity == 1 && massProduct > 1e-200) {
      massProduct *= mass;
    } else {
      cumulants.value += multiplicity * std::log(mass) + std::log(massProduct);
      massProduct = 1;
    }
    begin = end;
  }
  cumulants.value += std::log(massProduct);
  return cumulants;
}

double DiscreteSum::computeLogPValue(double sum) const {
  double variance = 0;
  size_t index = 0;
  for (const auto& [end, multiplicity] : terms_) {
    for (; index < end; ++index)
      variance +=
          multiplicity * outcomes_[index].probability * outcomes_[index].value * outcomes_[index].value;
  }
  if (sum == 0 || variance <= 0) return 0;
  const double sign = sum > 0 ? 1 : -1, distance = std::abs(sum);
  if (const double z = distance / std::sqrt(variance); z < kMinSaddlepointZ)
    return std::log(std::erfc(z / std::numbers::sqrt2));

  // Newton's method for the tilt at which the mean is `sum`, with bisection where a step leaves the bracket.
  double tilt = distance / variance, lower = 0, upper = std::numeric_limits<double>::infinity();
  Cumulants cumulants = computeCumulants(sign * tilt);
  for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
    const double excess = sign * cumulants.mean - distance;
    if (excess * excess < kTolerance * kTolerance * cumulants.variance) break;
    (excess > 0 ? upper : lower) = tilt;
    const double next = std::min(tilt - excess / cumulants.variance, 4 * tilt);
    tilt = next > lower && next < upper ? next : std::min((lower + upper) / 2, 4 * tilt);
    cumulants = computeCumulants(sign * tilt);
  }
  const double logChernoffBound = cumulants.value - tilt * distance;
  if (logChernoffBound >= 0) return 0;
  const double w = std::sqrt(-2 * logChernoffBound), v = tilt * std::sqrt(cumulants.variance);
  const double adjustedZ = v > 0 ? w + std::log(v / w) / w : 0;
  const double logTail = std::min(computeLogNormalTail(std::max(adjustedZ, 0.0)), logChernoffBound);
  return std::min(std::numbers::ln2 + logTail, 0.0);
}

}  // namespace lexitail
