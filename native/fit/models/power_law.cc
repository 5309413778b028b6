#include "fit/models/power_law.h"

#include <algorithm>

#include "fit/families.h"
#include "math/batch.h"
#include "math/zeta.h"

namespace lexitail {
namespace {

// A kernel that increases by more than a factor of e^kMaxLogRise over the support would overflow.
constexpr double kMaxLogRise = 600;

// The mean and the variance of ln(X / xmin).
std::pair<double, double> computeLogMoments(double alpha, double step, double logSpan) {
  const Jet zeta = computeScaledZeta(Jet{alpha, 1, 0}, step, logSpan);
  const double mean = -zeta.first / zeta.value;
  return {mean, zeta.second / zeta.value - mean * mean};
}

double estimateUnboundedAlpha(double meanLog, double step) {
  if (step == 0) return 1 + 1 / meanLog;
  double alpha =
      1 + (step <= 0.5 ? approximateExponent(meanLog, step) : 1 / (meanLog + computeLogHalfStep(step)));
  // Newton's method on ln E[ln(X/xmin)] = ln meanLog, which is nearly linear even for large α.
  for (int iteration = 0; iteration < 100; ++iteration) {
    const auto [mean, variance] = computeLogMoments(alpha, step, kInfinity);
    const double delta = std::max(std::log(mean / meanLog) * mean / variance, (1 - alpha) / 2);
    if (!std::isfinite(delta)) break;
    alpha += delta;
    // Convergence is quadratic, so the remaining error is about delta².
    if (std::abs(delta) < 1e-6 * (alpha - 1)) break;
  }
  return alpha;
}

std::unique_ptr<Model> fitPowerLaw(const Tail& tail) {
  return std::make_unique<PowerLaw>(tail.support, PowerLaw::estimateAlpha(tail.meanLog, tail.support));
}

std::unique_ptr<Model> createPowerLaw(Support support, const Parameters& parameters) {
  return std::make_unique<PowerLaw>(support, getParameter(parameters, "alpha"));
}

}  // namespace

const Family kPowerLaw{
    .name = "power-law", .freeParameterCount = 1, .fitModel = fitPowerLaw, .createModel = createPowerLaw};

double computeLogPowerSum(double alpha, const Support& support) {
  if (alpha <= 1 && !support.isBounded()) return kInfinity;
  return std::log(support.xmin) +
         std::log(computeScaledZeta(alpha, support.getRelativeStep(), support.computeLogSpan()));
}

PowerLaw::PowerLaw(Support support, double alpha) : Model(support), alpha_(alpha) {
  initializeNormalizer();
  if (support.discrete) logParetoRatio_ = logNormalizer_ + std::log((alpha - 1) / support.xmin);
}

double PowerLaw::estimateAlpha(double meanLog, const Support& support) {
  double alpha = estimateUnboundedAlpha(meanLog, support.getRelativeStep());
  if (!support.isBounded()) return alpha;
  // A finite xmax can only decrease the estimate. Newton's method, with bisection when a step leaves the
  // bracket.
  const double logSpan = support.computeLogSpan();
  double low = -kMaxLogRise / logSpan;
  double high = alpha;
  for (int iteration = 0; iteration < 100; ++iteration) {
    const auto [mean, variance] = computeLogMoments(alpha, support.getRelativeStep(), logSpan);
    const double delta = (mean - meanLog) / variance;
    if (delta * delta * variance < 1e-14 && variance > 0) return alpha + delta;
    (mean > meanLog ? low : high) = alpha;
    alpha = alpha + delta > low && alpha + delta < high ? alpha + delta : (low + high) / 2;
  }
  return alpha;
}

double PowerLaw::computeLogTailSum(double x) const {
  return computeLogKernel(x) + computeLogPowerSum(alpha_, support_.restrictToXmin(x));
}

Point PowerLaw::computeUpperQuantile(double logProbability, double lowerBound) const {
  if (!hasClosedFormQuantile()) return Model::computeUpperQuantile(logProbability, lowerBound);
  const double log = (logProbability + logParetoRatio_) / (1 - alpha_);
  const double paretoQuantile = support_.xmin * std::exp(log);
  if (!support_.discrete || paretoQuantile > 0x1p52) return {paretoQuantile, log};
  // ζ(α, x) is slightly less than the Pareto integral from x − ½, so rounding can only overshoot, and only
  // near a rounding boundary.
  double x = std::max(std::floor(paretoQuantile + 0.5), support_.xmin);
  if ((paretoQuantile + 0.5 - x) * x < alpha_) {
    while (computeLogSurvival(x) < logProbability) --x;
  }
  return {x, computeLogRatio(x, support_.xmin)};
}

void PowerLaw::computeUpperQuantiles(std::span<const double> logProbabilities, double lowerBound,
                                     std::span<Point> quantiles) const {
  const double xmin = support_.xmin;
  const auto computeLog = [offset = logParetoRatio_, slope = 1 / (1 - alpha_)](double logProbability) {
    return (logProbability + offset) * slope;
  };
  const double maxLog = support_.discrete ? std::log(0x1p51 / xmin) : kMaxBatchExponent;
  if (!hasClosedFormQuantile() || !(computeLog(logProbabilities.back()) < maxLog))
    return Model::computeUpperQuantiles(logProbabilities, lowerBound, quantiles);

  std::array<double, kMaxQuantileCount> buffer;
  const std::span ratios = std::span(buffer).first(logProbabilities.size());
  for (size_t i = 0; i < ratios.size(); ++i) ratios[i] = computeLog(logProbabilities[i]);
  computeExps(ratios);
  if (!support_.discrete) {
    for (size_t i = 0; i < ratios.size(); ++i)
      quantiles[i] = {xmin * ratios[i], computeLog(logProbabilities[i])};
    return;
  }
  for (size_t i = 0; i < ratios.size(); ++i) {
    const double paretoQuantile = xmin * ratios[i];
    double x = (paretoQuantile + 0x1p52) - 0x1p52;  // the nearest integer
    if (x < xmin || (paretoQuantile + 0.5 - x) * x < alpha_)
      x = computeUpperQuantile(logProbabilities[i], lowerBound).value;
    quantiles[i].value = x;
    ratios[i] = x;
  }
  for (double& ratio : ratios) ratio /= xmin;
  computeLogs(ratios);
  for (size_t i = 0; i < ratios.size(); ++i) quantiles[i].log = ratios[i];
}

}  // namespace lexitail
