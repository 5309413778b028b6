#include "fit/families.h"
#include "math/special.h"

namespace lexitail {
namespace {

// p(x) ∝ Γ(x) / Γ(x + α) on integers, for α > 1, or for α > 0 with a finite xmax.
class YuleSimon final : public Model {
 public:
  YuleSimon(Support support, double alpha)
      : Model(support), alpha_(alpha), logRisingAtXmin_(computeLogRisingOverPower(support.xmin, alpha)) {
    initializeNormalizer();
  }

  Parameters getParameters() const override { return {{"alpha", alpha_}}; }

 private:
  // Relative to the kernel at xmin. The four Γ factors are paired so that each pair's arguments are close.
  double computeLogKernel(double x) const override {
    const double xmin = support_.xmin;
    const double offset = x - xmin;
    if (offset > alpha_)
      return logRisingAtXmin_ - computeLogRisingOverPower(x, alpha_) - alpha_ * computeLogRatio(x, xmin);
    return computeLogRisingOverPower(xmin, offset) - computeLogRisingOverPower(xmin + alpha_, offset) -
           offset * std::log1p(alpha_ / xmin);
  }

  // The sum telescopes: with ρ = α − 1 and G(x) = Γ(x) / Γ(x + ρ), each term is (G(x) − G(x + 1)) / ρ.
  double computeLogTailSum(double x) const override {
    const double rho = std::abs(alpha_ - 1) < 1e-9 && support_.isBounded() ? 1e-9 : alpha_ - 1;
    const double end = support_.getUpperLimit();
    const double logDecrease = support_.isBounded()
                                   ? rho * computeLogRatio(end, x) + computeLogRisingOverPower(end, rho) -
                                         computeLogRisingOverPower(x, rho)
                                   : kInfinity;
    return computeLogKernel(x) + std::log(x + rho) + std::log(-std::expm1(-logDecrease) / rho);
  }

  double alpha_, logRisingAtXmin_;
};

std::unique_ptr<Model> fitYuleSimon(const Tail& tail) {
  const double minAlpha = tail.support.isBounded() ? 1e-6 : 1;
  const auto buildModel = [&](const Vector& p) { return YuleSimon(tail.support, minAlpha + std::exp(p[0])); };
  return std::make_unique<YuleSimon>(
      tail.maximizeLikelihood({std::log(1 - minAlpha + 1 / tail.computeParetoScale())}, buildModel));
}

std::unique_ptr<Model> createYuleSimon(Support support, const Parameters& parameters) {
  return std::make_unique<YuleSimon>(support, getParameter(parameters, "alpha"));
}

}  // namespace

const Family kYuleSimon{.name = "yule-simon",
                        .freeParameterCount = 1,
                        .fitModel = fitYuleSimon,
                        .createModel = createYuleSimon,
                        .isDiscreteOnly = true};

}  // namespace lexitail
