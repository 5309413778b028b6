#pragma once

// The families that are defined by the density of t = ln(x/x₀). Their discrete models round that
// distribution, with x₀ = xmin − ½. For continuous data x₀ is xmin.

#include <vector>

#include "fit/tail.h"

namespace lexitail {

// The values of t that round to one x. The width is 0 for continuous data.
struct LogInterval {
  double start, width;
};

inline LogInterval computeLogInterval(const Support& support, double x) {
  const double offset = support.getRoundingOffset();
  return {computeLogRatio(x - offset, support.xmin - offset),
          support.discrete ? std::log1p(1 / (x - offset)) : 0};
}

class LogScaleModel : public Model {
 public:
  // ln of the interval's probability, or of the density of t for continuous data.
  double computeLogMassOfInterval(LogInterval interval) const {
    return computeIntervalKernel(interval) - logNormalizer_;
  }

 protected:
  using Model::Model;

  double getX0() const { return support_.xmin - support_.getRoundingOffset(); }

  // ln of the unnormalized density of t.
  virtual double computeLogDensity(double t) const = 0;
  // ln of its integral from t to t + width. The width may be infinite.
  virtual double computeLogIntegral(double t, double width) const = 0;

 private:
  double computeIntervalKernel(LogInterval interval) const {
    return support_.discrete ? computeLogIntegral(interval.start, interval.width)
                             : computeLogDensity(interval.start);
  }

  double computeLogKernel(double x) const final {
    return computeIntervalKernel(computeLogInterval(support_, x)) - (support_.discrete ? 0 : std::log(x));
  }

  double computeLogTailSum(double x) const final {
    const double offset = support_.getRoundingOffset();
    return computeLogIntegral(
        computeLogRatio(x - offset, getX0()),
        support_.isBounded() ? computeLogRatio(support_.xmax + offset, x - offset) : kInfinity);
  }
};

// Fits a LogScaleModel with two parameters, whose Pareto limit has a second parameter of 0.
// `buildModel(first, second)` creates one. The search starts at `start`, and that of the limit at
// `limitStart`.
template <class BuildModel>
std::unique_ptr<Model> fitLogScaleModel(const Tail& tail, const BuildModel& buildModel, Vector start,
                                        double limitStart) {
  struct Node {
    LogInterval interval;
    double count;
  };
  std::vector<Node> nodes;
  nodes.reserve(tail.getNodes().size());
  for (const auto [value, count] : tail.getNodes())
    nodes.push_back({computeLogInterval(tail.support, value), count});
  const auto buildFromPoint = [&](const Vector& p) { return buildModel(p[0], p.size() > 1 ? p[1] : 0); };
  const Objective evaluateObjective = [&](const Vector& p) {
    const auto model = buildFromPoint(p);
    return tail.sumTerms(nodes,
                         [&](const Node& node) { return model.computeLogMassOfInterval(node.interval); });
  };
  const double scale = 1 / std::sqrt(tail.observationCount);
  const Vector point = maximizeObjective(evaluateObjective, std::move(start), scale);
  const Vector limit = maximizeObjective(evaluateObjective, {limitStart}, scale);
  const bool exceedsLimit =
      evaluateObjective(point) - evaluateObjective(limit) >= Tail::kMinLogLikelihoodGain;
  return std::make_unique<decltype(buildFromPoint(point))>(buildFromPoint(exceedsLimit ? point : limit));
}

}  // namespace lexitail
