#include <algorithm>

#include "fit/families.h"
#include "fit/models/log_scale.h"
#include "math/special.h"

namespace lexitail {
namespace {

// S(x) ∝ exp(−(λx)^β), written as ln S = −c·(e^(βt) − 1)/β. In this parameterization the Pareto limit is the
// boundary β = 0.
class StretchedExponential final : public LogScaleModel {
 public:
  StretchedExponential(Support support, double c, double beta)
      : LogScaleModel(support), c_(c), logC_(std::log(c)), beta_(beta) {
    initializeNormalizer();
  }

  Parameters getParameters() const override {
    return {{"c", c_}, {"beta", beta_}, {"lambda", std::pow(c_ / beta_, 1 / beta_) / getX0()}};
  }

  bool isCollapsed() const override { return beta_ == 0; }

 private:
  double computeLogDensity(double t) const override {
    return logC_ + beta_ * t - c_ * integrateExponential(beta_, t);
  }

  // ln(S(t) − S(t + width)). The decrease in ln S is computed as a product to avoid cancellation.
  double computeLogIntegral(double t, double width) const override {
    const double transformedT = integrateExponential(beta_, t);
    return computeLogComplement(-c_ * (1 + beta_ * transformedT) * integrateExponential(beta_, width)) -
           c_ * transformedT;
  }

  double c_, logC_, beta_;
};

std::unique_ptr<Model> fitStretchedExponential(const Tail& tail) {
  // The search uses units of the mean t, in which a Pareto distribution has c = 1. It varies the hazard at
  // that mean, which is nearly independent of β, rather than c, the hazard at x₀.
  const double scale = tail.computeParetoScale();
  const double maxScaledLog = computeLogRatio(tail.bins.back().value + tail.support.getRoundingOffset(),
                                              tail.support.xmin - tail.support.getRoundingOffset()) /
                              scale;
  const auto buildModel = [&](double logHazard, double rootBeta) {
    // With a larger β, c would underflow.
    const double beta = std::min(rootBeta * rootBeta, 600 / maxScaledLog);
    return StretchedExponential(tail.support, std::exp(logHazard - beta) / scale, beta / scale);
  };
  // The initial β keeps e^(βt) moderate at the largest value.
  const double rootBeta = std::sqrt(std::min(0.1, 1 / maxScaledLog));
  return fitLogScaleModel(tail, buildModel, {0, rootBeta}, 0);
}

std::unique_ptr<Model> createStretchedExponential(Support support, const Parameters& parameters) {
  const double beta = getParameter(parameters, "beta");
  double c = getParameter(parameters, "c");
  if (std::isnan(c))
    c = beta *
        std::pow(getParameter(parameters, "lambda") * (support.xmin - support.getRoundingOffset()), beta);
  return std::make_unique<StretchedExponential>(support, c, beta);
}

}  // namespace

const Family kStretchedExponential{.name = "stretched-exponential",
                                   .freeParameterCount = 2,
                                   .fitModel = fitStretchedExponential,
                                   .createModel = createStretchedExponential,
                                   .isAlternative = true};

}  // namespace lexitail
