#include <algorithm>
#include <queue>

#include "fit/families.h"
#include "fit/models/power_law.h"
#include "fit/suffix_sums.h"
#include "math/special.h"
#include "math/zeta.h"

namespace lexitail {
namespace {

// The minimum number of observations on each side of a breakpoint.
constexpr double kMinRegimeObservations = 10;

// p(x) ∝ x^−α₁ up to the breakpoint b, and b^(α₂−α₁) x^−α₂ above it.
class TwoRegime final : public Model {
 public:
  TwoRegime(Support support, double alpha1, double alpha2, double breakpoint)
      : Model(support), alpha1_(alpha1), alpha2_(alpha2), breakpoint_(breakpoint) {
    logKernelAtBreakpoint_ = -alpha1 * computeLogRatio(breakpoint, support.xmin);
    logUpperRegimeSum_ =
        logKernelAtBreakpoint_ + computeLogPowerSum(alpha2, support.restrictToXmin(breakpoint));
    initializeNormalizer();
  }

  Parameters getParameters() const override {
    return {{"alpha1", alpha1_}, {"alpha2", alpha2_}, {"breakpoint", breakpoint_}};
  }

  bool isCollapsed() const override { return alpha1_ == alpha2_; }

 private:
  double computeLogKernel(double x) const override {
    return x < breakpoint_ ? -alpha1_ * computeLogRatio(x, support_.xmin)
                           : logKernelAtBreakpoint_ - alpha2_ * computeLogRatio(x, breakpoint_);
  }

  double computeLogTailSum(double x) const override {
    if (x >= breakpoint_)
      return computeLogKernel(x) + computeLogPowerSum(alpha2_, support_.restrictToXmin(x));
    const Support lower{x, support_.discrete ? breakpoint_ - 1 : breakpoint_, support_.discrete};
    return computeLogSum(computeLogKernel(x) + computeLogPowerSum(alpha1_, lower), logUpperRegimeSum_);
  }

  double alpha1_, alpha2_, breakpoint_, logKernelAtBreakpoint_, logUpperRegimeSum_;
};

// The maximum-likelihood exponents for a breakpoint at `bin`.
struct BreakpointFit {
  size_t bin;
  double alpha1, alpha2;
  double logLikelihood;
};

// The profile likelihood of the breakpoint. For a fixed breakpoint the model is an exponential family with
// two sufficient statistics, and Newton's method finds its unique maximum.
class BreakpointProfile {
 public:
  explicit BreakpointProfile(const Tail& tail) : tail_(tail) { suffixSums_.accumulateBins(tail.bins); }

  double getTailCount(size_t bin) const { return suffixSums_[bin].count; }

  BreakpointFit fitExponents(size_t bin, const BreakpointFit& start) const {
    tail_.job.throwIfStopped();
    double alpha1 = start.alpha1;
    double alpha2 = start.alpha2;
    BreakpointFit best{bin, alpha1, alpha2, -kInfinity};
    for (int iteration = 0; iteration < 100; ++iteration) {
      const auto [logLikelihood, delta1, delta2, predictedGain] = computeNewtonStep(bin, alpha1, alpha2);
      if (!(logLikelihood >= best.logLikelihood && predictedGain >= 0)) {
        if (iteration == 0) break;
        alpha1 = (alpha1 + best.alpha1) / 2;
        alpha2 = (alpha2 + best.alpha2) / 2;
        continue;
      }
      best = {bin, alpha1, alpha2, logLikelihood};
      if (predictedGain < 1e-9 + 1e-14 * std::abs(logLikelihood)) break;
      alpha1 += delta1;
      alpha2 += delta2;
    }
    return best;
  }

 private:
  struct NewtonStep {
    double logLikelihood, delta1, delta2;
    double predictedGain;  // the gain under the quadratic approximation
  };

  NewtonStep computeNewtonStep(size_t bin, double alpha1, double alpha2) const {
    const Support& support = tail_.support;
    if (alpha2 <= 1 && !support.isBounded()) return {-kInfinity, 0, 0, -1};
    const Support upperSupport = support.restrictToXmin(tail_.bins[bin].value);
    const double width = computeLogRatio(upperSupport.xmin, support.xmin);
    const double mean2 = suffixSums_[bin].logSum / tail_.observationCount;  // the mean of ln(max(x, b)/b)
    const double mean1 = tail_.meanLog - mean2;                             // the mean of ln(min(x, b)/xmin)

    // The logarithms of each regime's total, whose derivatives are the moments of ln x within it.
    const Jet lower = log(computeScaledZeta(Jet{alpha1, 1, 0}, support.getRelativeStep(), width));
    const Jet upper = log(
        computeScaledZeta(Jet{alpha2, 1, 0}, upperSupport.getRelativeStep(), upperSupport.computeLogSpan()));
    const double logUpper = upper.value + (1 - alpha1) * width;
    const double logTotal = computeLogSum(lower.value, logUpper);
    const double p1 = std::exp(lower.value - logTotal);
    const double p2 = std::exp(logUpper - logTotal);

    const double gap = width + lower.first;
    const double gradient1 = width - p1 * gap - mean1;
    const double gradient2 = -p2 * upper.first - mean2;
    const double variance1 = p1 * (lower.second + p2 * gap * gap);
    const double variance2 = p2 * (upper.second + p1 * upper.first * upper.first);
    const double covariance = -p1 * p2 * gap * upper.first;
    const double determinant = variance1 * variance2 - covariance * covariance;
    const double delta1 = (variance2 * gradient1 - covariance * gradient2) / determinant;
    const double delta2 = (variance1 * gradient2 - covariance * gradient1) / determinant;
    return {-tail_.observationCount * (alpha1 * mean1 + alpha2 * mean2 + logTotal + std::log(support.xmin)),
            delta1, delta2, tail_.observationCount * (gradient1 * delta1 + gradient2 * delta2) / 2};
  }

  const Tail& tail_;
  SuffixSums suffixSums_;
};

// The breakpoints strictly between two evaluated ones, with an upper bound on their log-likelihood.
struct BreakpointInterval {
  BreakpointFit low, high;
  double upperBound;

  bool operator<(const BreakpointInterval& other) const { return upperBound < other.upperBound; }
};

// With δ = |α₂ − α₁|, moving the breakpoint by h in ln x from a maximum decreases the log-likelihood by at
// most δ·h per observation crossed, and by δ²·h²/2 per unit of variance in the count above it. A maximum is
// within `halfWidth` of an endpoint. δ is estimated at the endpoints, so a wide interval is never pruned.
double computeUpperBound(const Tail& tail, const BreakpointProfile& profile, const BreakpointFit& low,
                         const BreakpointFit& high) {
  const double halfWidth = (tail.bins[high.bin].log - tail.bins[low.bin].log) / 2;
  if (halfWidth > tail.computeParetoScale() / 8) return kInfinity;
  const double shift =
      halfWidth * std::max(std::abs(low.alpha2 - low.alpha1), std::abs(high.alpha2 - high.alpha1));
  const double countAbove = profile.getTailCount(low.bin + 1);
  const double countInside = countAbove - profile.getTailCount(high.bin);
  const double variance = std::min(countAbove, tail.observationCount - profile.getTailCount(high.bin));
  return std::max(low.logLikelihood, high.logLikelihood) + shift * (countInside + 1 + variance * shift) / 2;
}

// Best-first branch and bound: bisects the interval with the highest upper bound until no bound exceeds the
// best fit.
std::unique_ptr<Model> fitTwoRegime(const Tail& tail) {
  const std::span bins = tail.bins;
  const double alpha = PowerLaw::estimateAlpha(tail.meanLog, tail.support);
  const double powerLawLogLikelihood =
      tail.observationCount * PowerLaw(tail.support, alpha).computeMeanLogMass(tail.meanLog);
  const BreakpointFit powerLawFit{0, alpha, alpha, powerLawLogLikelihood + Tail::kMinLogLikelihoodGain};

  const BreakpointProfile profile(tail);
  size_t first = 1;
  size_t last = bins.size() - 2;
  while (first <= last && tail.observationCount - profile.getTailCount(first) < kMinRegimeObservations)
    ++first;
  while (first <= last && profile.getTailCount(last + 1) < kMinRegimeObservations) --last;

  BreakpointFit best = powerLawFit;
  const auto evaluateBreakpoint = [&](size_t bin, const BreakpointFit& start) {
    BreakpointFit breakpointFit = profile.fitExponents(bin, start);
    if (!(breakpointFit.logLikelihood >= powerLawLogLikelihood))
      breakpointFit = profile.fitExponents(bin, powerLawFit);
    if (breakpointFit.logLikelihood > best.logLikelihood) best = breakpointFit;
    return breakpointFit;
  };
  std::priority_queue<BreakpointInterval> intervals;
  const auto enqueueInterval = [&](const BreakpointFit& low, const BreakpointFit& high) {
    if (high.bin - low.bin > 1) intervals.push({low, high, computeUpperBound(tail, profile, low, high)});
  };
  if (first <= last) {
    const BreakpointFit low = evaluateBreakpoint(first, powerLawFit);
    enqueueInterval(low, evaluateBreakpoint(last, powerLawFit));
  }
  while (!intervals.empty() && intervals.top().upperBound > best.logLikelihood) {
    const auto [low, high, upperBound] = intervals.top();
    intervals.pop();
    const double centerLog = (bins[low.bin].log + bins[high.bin].log) / 2;
    const auto middle = std::partition_point(&bins[low.bin + 1], &bins[high.bin - 1],
                                             [&](const Bin& bin) { return bin.log < centerLog; });
    const BreakpointFit breakpointFit =
        evaluateBreakpoint(middle - bins.data(), low.logLikelihood > high.logLikelihood ? low : high);
    enqueueInterval(low, breakpointFit);
    enqueueInterval(breakpointFit, high);
  }
  const double breakpoint = best.bin == 0 ? tail.support.xmin : bins[best.bin].value;
  return std::make_unique<TwoRegime>(tail.support, best.alpha1, best.alpha2, breakpoint);
}

std::unique_ptr<Model> createTwoRegime(Support support, const Parameters& parameters) {
  return std::make_unique<TwoRegime>(support, getParameter(parameters, "alpha1"),
                                     getParameter(parameters, "alpha2"),
                                     getParameter(parameters, "breakpoint"));
}

}  // namespace

const Family kTwoRegime{
    .name = "two-regime", .freeParameterCount = 3, .fitModel = fitTwoRegime, .createModel = createTwoRegime};

}  // namespace lexitail
