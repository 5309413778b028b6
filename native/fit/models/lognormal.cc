#include "fit/families.h"
#include "fit/models/log_scale.h"
#include "math/special.h"

namespace lexitail {
namespace {

// The density of t is proportional to exp(−a·t − b·t²). In this parameterization the Pareto limit, μ → −∞, is
// the boundary b = 0.
class Lognormal final : public LogScaleModel {
 public:
  Lognormal(Support support, double a, double b) : LogScaleModel(support), a_(a), b_(b) {
    initializeNormalizer();
  }

  Parameters getParameters() const override {
    return {
        {"a", a_}, {"b", b_}, {"mu", std::log(getX0()) - a_ / (2 * b_)}, {"sigma", 1 / std::sqrt(2 * b_)}};
  }

  bool isCollapsed() const override { return b_ == 0; }

 private:
  double computeLogDensity(double t) const override { return -(a_ + b_ * t) * t; }
  double computeDecayRate(double t) const { return a_ + 2 * b_ * t; }
  double computeLogUpperIntegral(double t) const {
    return computeLogDensity(t) + computeLogGaussianTail(computeDecayRate(t), b_);
  }
  double computeLogLowerIntegral(double t) const {
    return computeLogDensity(t) + computeLogGaussianTail(-computeDecayRate(t), b_);
  }

  double computeLogIntegral(double t, double width) const override {
    if (std::isinf(width)) return computeLogUpperIntegral(t);
    const double midpoint = t + width / 2;
    const double slope = computeDecayRate(midpoint) * width;
    const double u = slope * slope;
    const double v = b_ * width * width;
    // On a short interval the two tail integrals would cancel, so this expands about the midpoint.
    if (u + v < 1e-3) {
      return computeLogDensity(midpoint) +
             std::log(width * (1 + (u - 2 * v) / 24 + (u * u - 12 * v * (u - v)) / 1920));
    }
    return slope > 0 ? computeLogDifference(computeLogUpperIntegral(t), computeLogUpperIntegral(t + width))
                     : computeLogDifference(computeLogLowerIntegral(t + width), computeLogLowerIntegral(t));
  }

  double a_, b_;
};

std::unique_ptr<Model> fitLognormal(const Tail& tail) {
  // The search uses units of the mean t, in which a Pareto distribution has a = 1.
  const double scale = tail.computeParetoScale();
  const auto buildModel = [&](double a, double rootB) {
    return Lognormal(tail.support, a / scale, rootB * rootB / (scale * scale));
  };
  return fitLogScaleModel(tail, buildModel, {0.8, 0.25}, 1);
}

std::unique_ptr<Model> createLognormal(Support support, const Parameters& parameters) {
  if (!std::isnan(getParameter(parameters, "b"))) {
    return std::make_unique<Lognormal>(support, getParameter(parameters, "a"), getParameter(parameters, "b"));
  }
  const double precision = std::pow(getParameter(parameters, "sigma"), -2);
  const double offset = std::log(support.xmin - support.getRoundingOffset()) - getParameter(parameters, "mu");
  return std::make_unique<Lognormal>(support, offset * precision, precision / 2);
}

}  // namespace

const Family kLognormal{.name = "lognormal",
                        .freeParameterCount = 2,
                        .fitModel = fitLognormal,
                        .createModel = createLognormal,
                        .isAlternative = true};

}  // namespace lexitail
