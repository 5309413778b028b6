#include "fit/model.h"

#include <algorithm>
#include <limits>

namespace lexitail {

double getParameter(const Parameters& parameters, std::string_view name) {
  for (const auto& [key, value] : parameters) {
    if (key == name) return value;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

double Model::computeLogSurvival(double x) const {
  if (x <= support_.xmin) return 0;
  if (x >= support_.getUpperLimit()) return -kInfinity;
  return std::min(computeLogTailSum(x) - logNormalizer_, 0.0);
}

// Newton's method in ln x, safeguarded by bisection whenever the Newton steps stop shrinking.
Point Model::computeUpperQuantile(double logProbability, double lowerBound) const {
  const auto roundToSupport = [&](double x) { return support_.discrete ? std::floor(x) : x; };
  const double spacing = support_.discrete ? 1 : 0;
  double low = lowerBound;
  double high = std::min(support_.getUpperLimit(), std::numeric_limits<double>::max());
  double x = low;
  double maxLogStep = 1;
  bool hasOvershot = false;
  while (high - low > spacing) {
    const double logSurvival = computeLogSurvival(x);
    const bool isBelowQuantile = logSurvival >= logProbability;
    (isBelowQuantile ? low : high) = x;
    hasOvershot = hasOvershot || !isBelowQuantile;

    const double step = (logSurvival - logProbability) * std::exp(logSurvival - computeLogMass(x)) / x;
    if (std::abs(step) < 1e-13 && x * 1e-13 > spacing) {
      low = x;
      break;
    }
    const bool isNewtonStep = std::abs(step) < maxLogStep;
    double next = std::max(roundToSupport(x * std::exp(isNewtonStep ? step : maxLogStep)), low + spacing);
    if ((hasOvershot && !isNewtonStep) || !(next > low && next < high))
      next = roundToSupport(std::sqrt(low) * std::sqrt(high));
    next = std::max(next, low + spacing);
    if (!(next > low && next < high)) break;
    const double logDistance = std::abs(computeLogRatio(next, x));
    maxLogStep = hasOvershot ? std::max(logDistance / 2, 2 * spacing / next) : 2 * maxLogStep;
    x = next;
  }
  return {low, computeLogRatio(low, support_.xmin)};
}

void Model::computeUpperQuantiles(std::span<const double> logProbabilities, double lowerBound,
                                  std::span<Point> quantiles) const {
  for (size_t i = 0; i < logProbabilities.size(); ++i) {
    quantiles[i] = computeUpperQuantile(logProbabilities[i], lowerBound);
    lowerBound = quantiles[i].value;
  }
}

}  // namespace lexitail
