#include "fit/pitman_yor.h"

#include <algorithm>

#include "fit/tail.h"
#include "math/special.h"

namespace lexitail {
namespace {

// The 97.5% quantile of the standard normal distribution. A 95% interval ends where √(2 · (ln L_max − ln L))
// equals it.
constexpr double kCriticalValue = 1.959963984540054;
constexpr double kMaxDiscount = 1 - 1e-9;
// The bounds of the search over ln(θ + d).
constexpr double kMinLogConcentration = -20;
constexpr double kMaxLogConcentration = 60;

// ln Γ(x + n) − ln Γ(x)
double computeLogRisingFactorial(double x, double n) {
  return n * std::log(x) + computeLogRisingOverPower(x, n);
}

// With K words, N tokens and counts nⱼ, for 0 ≤ d < 1 and θ > −d:
// ln L = Σ_{i<K} ln(θ + i·d) − ln((θ + 1)⋯(θ + N − 1)) + Σⱼ ln((1 − d)⋯(nⱼ − 1 − d)).
class PartitionLikelihood {
 public:
  explicit PartitionLikelihood(const Tail& tail) : tail_(tail) {
    for (const Bin& bin : tail.bins) tokenCount_ += bin.count * bin.value;
  }

  double computeExactValue(double d, double theta) const {
    double sum = computeTotalsTerm(d, theta) - computeLogGamma(tokenCount_);
    for (const Bin& bin : tail_.bins) sum += bin.count * computeLogRisingFactorial(1 - d, bin.value - 1);
    return sum;
  }

  // This term and `computeCountsTerm` sum to ln L minus a constant, which is omitted to keep them small.
  double computeTotalsTerm(double d, double theta) const {
    const double shiftedTheta = theta + d;
    const double newWordTerm =
        (tail_.observationCount - 1) * std::log(shiftedTheta) +
        (d > 0 ? computeLogRisingOverPower(shiftedTheta / d, tail_.observationCount - 1) : 0);
    return newWordTerm -
           (theta < tokenCount_
                ? computeLogRisingFactorial(tokenCount_, theta) - computeLogGamma(theta + 1)
                : computeLogRisingFactorial(theta + 1, tokenCount_ - 1) - computeLogGamma(tokenCount_));
  }

  double computeCountsTerm(double d) const {
    tail_.job.throwIfStopped();
    double sum = -tail_.observationCount * computeLogGamma(1 - d);
    for (const auto [value, count] : tail_.getNodes()) sum += count * computeLogRisingFactorial(value, -d);
    return sum;
  }

 private:
  const Tail& tail_;
  double tokenCount_ = 0;
};

// Returns the endpoint of the confidence interval between `argmax` and `limit`, or `limit` if the interval
// extends that far.
double findIntervalEndpoint(const UnivariateFunction& evaluateProfile, double argmax, double limit,
                            double initialStep) {
  const double maximum = evaluateProfile(argmax);
  const auto computeMargin = [&](double x) {
    return kCriticalValue - std::sqrt(2 * std::max(maximum - evaluateProfile(x), 0.0));
  };
  double inside = argmax;
  for (double step = initialStep; inside != limit; step *= 4) {
    const double outside = limit > argmax ? std::min(argmax + step, limit) : std::max(argmax - step, limit);
    if (computeMargin(outside) < 0) return findRoot(computeMargin, inside, outside);
    inside = outside;
  }
  return limit;
}

}  // namespace

std::optional<PitmanYorFit> fitPitmanYor(const Spectrum& counts, const JobContext& job) {
  if (countObservations(counts.bins) < 2 || counts.bins.back().value == 1) return std::nullopt;
  const Tail tail(counts, counts.origin, job);
  const PartitionLikelihood likelihood(tail);

  const auto optimizeTheta = [&](double d) {
    const auto evaluateObjective = [&](double logShiftedTheta) {
      return likelihood.computeTotalsTerm(d, std::exp(logShiftedTheta) - d);
    };
    return std::exp(maximizeOnInterval(evaluateObjective, kMinLogConcentration,
                                       std::log(tail.observationCount) / 2, kMaxLogConcentration)) -
           d;
  };
  const UnivariateFunction evaluateDiscountProfile = [&](double d) {
    return likelihood.computeTotalsTerm(d, optimizeTheta(d)) + likelihood.computeCountsTerm(d);
  };
  double d = maximizeOnInterval(evaluateDiscountProfile, 0, 0.5, kMaxDiscount);
  if (d < 1e-6) d = 0;
  const double theta = optimizeTheta(d);

  // Parameterized by ln(θ + 1), in which the profile is nearly quadratic.
  const UnivariateFunction evaluateConcentrationProfile = [&](double log1pTheta) {
    const double fixedTheta = std::expm1(log1pTheta);
    const double minDiscount = std::max(0.0, std::exp(kMinLogConcentration) - fixedTheta);
    const auto evaluateObjective = [&](double discount) {
      return likelihood.computeTotalsTerm(discount, fixedTheta) + likelihood.computeCountsTerm(discount);
    };
    return evaluateObjective(maximizeOnInterval(
        evaluateObjective, minDiscount, std::max(d, (3 * minDiscount + kMaxDiscount) / 4), kMaxDiscount));
  };
  const double step = 2 / std::sqrt(tail.observationCount);
  const auto findConcentrationEndpoint = [&](double limit) {
    return std::expm1(findIntervalEndpoint(evaluateConcentrationProfile, std::log1p(theta), limit, 8 * step));
  };
  return PitmanYorFit{
      d,
      theta,
      likelihood.computeExactValue(d, theta),
      {findIntervalEndpoint(evaluateDiscountProfile, d, 0, step),
       findIntervalEndpoint(evaluateDiscountProfile, d, kMaxDiscount, step)},
      {findConcentrationEndpoint(kMinLogConcentration / 2), findConcentrationEndpoint(kMaxLogConcentration)},
  };
}

}  // namespace lexitail
