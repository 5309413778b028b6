#include <algorithm>
#include <limits>
#include <optional>

#include "fit/families.h"
#include "fit/models/power_law.h"
#include "math/special.h"
#include "math/zeta.h"

namespace lexitail {
namespace {

// Euler–Maclaurin converges where ln f changes by less than this per unit of x.
constexpr double kMaxLogSlope = 0.75;
// A tail is narrow if its standard deviation is less than this share of its mean.
constexpr double kMaxNarrowSpread = 0.05;

// A point x and −d ln f / d ln x there, which is α + λx. On a narrow tail α and λx are huge and nearly
// cancel, so f is evaluated relative to such a point.
struct Anchor {
  double x, exponent;
};

// p(x) ∝ f(x) = x^−α e^(−λx), for λ ≥ 0. For λ > 0, α is unconstrained.
class TruncatedPowerLaw final : public Model {
 public:
  TruncatedPowerLaw(Support support, double alpha, double lambda)
      : TruncatedPowerLaw(support, alpha, lambda, support.xmin) {}
  TruncatedPowerLaw(Support support, double alpha, double lambda, double anchorX)
      : Model(support), alpha_(alpha), lambda_(lambda), anchor_{anchorX, std::fma(lambda, anchorX, alpha)} {
    initializeNormalizer();
  }
  TruncatedPowerLaw(Support support, Anchor anchor, double lambda)
      : Model(support),
        alpha_(std::fma(-lambda, anchor.x, anchor.exponent)),
        lambda_(lambda),
        anchor_(anchor) {
    initializeNormalizer();
  }

  Parameters getParameters() const override { return {{"alpha", alpha_}, {"lambda", lambda_}}; }
  bool isCollapsed() const override { return lambda_ == 0; }

  // `meanLog` and `meanExcess` are sufficient statistics. The anchor must be at xmin.
  double computeLogLikelihood(const Tail& tail) const {
    tail.job.throwIfStopped();
    return -tail.observationCount * (alpha_ * tail.meanLog + lambda_ * tail.meanExcess + logNormalizer_);
  }

 private:
  double computeLogKernel(double x) const override {
    const double log = computeLogRatio(x, anchor_.x);
    if (std::abs(log) > 1e-3) return -alpha_ * log - lambda_ * (x - anchor_.x);
    return -anchor_.exponent * log - lambda_ * anchor_.x * computeLog1pDeficit((x - anchor_.x) / anchor_.x);
  }

  // α + λx.
  double computeLocalExponent(double x) const { return anchor_.exponent + lambda_ * (x - anchor_.x); }

  // Sums term by term until f is smooth enough for Euler–Maclaurin, or its terms are negligible.
  double computeLogTailSum(double x) const override {
    if (lambda_ == 0) return computeLogKernel(x) + computeLogPowerSum(alpha_, support_.restrictToXmin(x));
    if (!support_.discrete) return computeLogIntegral(x);
    // While f more than doubles at each step, only the last 60 terms are significant.
    x = std::max(x, std::floor(std::min(-alpha_ / (lambda_ + kMaxLogSlope), support_.xmax)) - 60);
    double logPartialSum = -kInfinity;
    for (int termCount = 0; termCount < 100'000; ++termCount, ++x) {
      if (x > support_.xmax) return logPartialSum;
      const double decayRate = computeLocalExponent(x) / x;
      if (x >= 12 && std::abs(decayRate) < kMaxLogSlope && x * x > 16 * std::abs(alpha_)) {
        const double integral = computeLogIntegral(x);
        const double endCorrection =
            support_.isBounded() ? computeSumMinusIntegral(support_.getUpperLimit(), integral) : 0;
        return computeLogSum(logPartialSum,
                             integral + std::log1p(computeSumMinusIntegral(x, integral) - endCorrection));
      }
      const double logTerm = computeLogKernel(x);
      if (!(decayRate <= 0 || logTerm > logPartialSum - 40)) return logPartialSum;
      logPartialSum = computeLogSum(logPartialSum, logTerm);
    }
    return std::numeric_limits<double>::quiet_NaN();
  }

  // ln ∫ f from x to the upper limit of the support.
  double computeLogIntegral(double x) const {
    const double shape = 1 - alpha_;
    const double end = support_.getUpperLimit();
    // Twelve standard deviations below its peak f is negligible, and the terms of its antiderivative cancel.
    if (shape > 1e4) x = std::max(x, std::min(shape / lambda_, end) * (1 - 12 / std::sqrt(shape)));
    const auto evaluateAntiderivative = [&](GammaPart part, double y) {
      const double logScale = computeLogKernel(y) + std::log(y);
      if (const double offset = computeLocalExponent(y) - 1; isNearGammaPeak(shape, offset))
        return logScale + computeLogScaledGammaNearPeak(part, shape, offset);
      return logScale + (part == GammaPart::kUpper ? computeLogScaledUpperGamma(shape, lambda_ * y)
                                                   : computeLogScaledLowerGamma(shape, lambda_ * y));
    };
    if (!support_.isBounded()) return evaluateAntiderivative(GammaPart::kUpper, x);
    // If most of f lies above xmax, the lower incomplete gamma functions cancel less than the upper ones.
    return shape > 0.25 && lambda_ * end < shape + 1
               ? computeLogDifference(evaluateAntiderivative(GammaPart::kLower, end),
                                      evaluateAntiderivative(GammaPart::kLower, x))
               : computeLogDifference(evaluateAntiderivative(GammaPart::kUpper, x),
                                      evaluateAntiderivative(GammaPart::kUpper, end));
  }

  // (Σ f − ∫ f from x to infinity) / e^logScale, by Euler–Maclaurin. The derivatives follow from x·f′ = −(α +
  // λx)·f.
  double computeSumMinusIntegral(double x, double logScale) const {
    double derivative = std::exp(computeLogKernel(x) - logScale);
    double excess = derivative / 2;
    double previous = 0;
    for (size_t order = 0; order < 2 * kEulerMaclaurin.size() - 1; ++order) {
      const auto n = static_cast<double>(order);
      const double next = -((computeLocalExponent(x) + n) * derivative + n * lambda_ * previous) / x;
      previous = std::exchange(derivative, next);
      if (order % 2 == 0) excess -= kEulerMaclaurin[order / 2] * derivative;
    }
    return excess;
  }

  double alpha_, lambda_;
  Anchor anchor_;
};

// On a narrow tail f is close to a normal density, far from the power law. Searches from that density, in
// units of the standard deviation. Returns nullopt if the tail is not narrow.
std::optional<TruncatedPowerLaw> fitNarrowTail(const Tail& tail) {
  const double mean = tail.support.xmin + tail.meanExcess;
  // Half a step keeps the start from being concentrated on one integer.
  double relativeVariance = std::pow(tail.support.getRoundingOffset() / mean, 2);
  for (const auto& [value, count] : tail.getNodes())
    relativeVariance += count / tail.observationCount * std::pow((value - mean) / mean, 2);
  const double spread = std::sqrt(relativeVariance);
  if (!(spread < kMaxNarrowSpread)) return std::nullopt;
  return tail.maximizeLikelihood({0, 1}, [&](const Vector& p) {
    return TruncatedPowerLaw(tail.support, Anchor{mean, p[0] / spread},
                             p[1] * p[1] / relativeVariance / mean);
  });
}

std::unique_ptr<Model> fitTruncatedPowerLaw(const Tail& tail) {
  const double alpha = PowerLaw::estimateAlpha(tail.meanLog, tail.support);
  const TruncatedPowerLaw limit(tail.support, alpha, 0);
  // The search starts near the power law, and uses units of the mean ln x and of the largest x − xmin.
  const double scale = tail.computeParetoScale();
  const double range = tail.bins.back().value - tail.support.xmin;
  const auto buildModel = [&](const Vector& p) {
    return TruncatedPowerLaw(tail.support, alpha + p[0] / scale, p[1] * p[1] / range);
  };
  const auto evaluateObjective = [&](const Vector& p) { return buildModel(p).computeLogLikelihood(tail); };
  const auto model =
      buildModel(maximizeObjective(evaluateObjective, {-0.1, 0.7}, 1 / std::sqrt(tail.observationCount)));
  const bool exceedsLimit =
      model.computeLogLikelihood(tail) - limit.computeLogLikelihood(tail) >= Tail::kMinLogLikelihoodGain;
  const TruncatedPowerLaw& best = exceedsLimit ? model : limit;
  const auto narrowModel = fitNarrowTail(tail);
  const bool isNarrowBetter =
      narrowModel && tail.approximateLogLikelihood(*narrowModel) - tail.approximateLogLikelihood(best) >=
                         Tail::kMinLogLikelihoodGain;
  return std::make_unique<TruncatedPowerLaw>(isNarrowBetter ? *narrowModel : best);
}

std::unique_ptr<Model> createTruncatedPowerLaw(Support support, const Parameters& parameters) {
  const double alpha = getParameter(parameters, "alpha");
  const double lambda = getParameter(parameters, "lambda");
  const double mode = -alpha / lambda;
  return std::make_unique<TruncatedPowerLaw>(
      support, alpha, lambda,
      std::isfinite(mode) ? std::clamp(mode, support.xmin, support.xmax) : support.xmin);
}

}  // namespace

const Family kTruncatedPowerLaw{.name = "truncated-power-law",
                                .freeParameterCount = 2,
                                .fitModel = fitTruncatedPowerLaw,
                                .createModel = createTruncatedPowerLaw,
                                .isAlternative = true};

}  // namespace lexitail
