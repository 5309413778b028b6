#include "fit/families.h"
#include "math/special.h"

namespace lexitail {
namespace {

// p(x) ∝ exp(−λx): on integers, the geometric distribution. With a finite xmax, λ may be negative.
class Exponential final : public Model {
 public:
  Exponential(Support support, double lambda) : Model(support), lambda_(lambda) { initializeNormalizer(); }

  Parameters getParameters() const override { return {{"lambda", lambda_}}; }

 private:
  double computeLogKernel(double x) const override { return -lambda_ * (x - support_.xmin); }

  double computeLogTailSum(double x) const override {
    const double integral = integrateExponential(-lambda_, support_.getUpperLimit() - x);
    return computeLogKernel(x) +
           std::log(support_.discrete ? integral / integrateExponential(-lambda_, 1) : integral);
  }

  double lambda_;
};

std::unique_ptr<Model> fitExponential(const Tail& tail) {
  const double rate = tail.support.discrete ? std::log1p(1 / tail.meanExcess) : 1 / tail.meanExcess;
  if (!tail.support.isBounded()) return std::make_unique<Exponential>(tail.support, rate);
  const auto buildModel = [&](const Vector& p) { return Exponential(tail.support, p[0] * rate); };
  const auto evaluateObjective = [&](const Vector& p) {
    return tail.observationCount * buildModel(p).computeLogMass(tail.support.xmin + tail.meanExcess);
  };
  return std::make_unique<Exponential>(
      buildModel(maximizeObjective(evaluateObjective, {1}, 1 / std::sqrt(tail.observationCount))));
}

std::unique_ptr<Model> createExponential(Support support, const Parameters& parameters) {
  return std::make_unique<Exponential>(support, getParameter(parameters, "lambda"));
}

}  // namespace

const Family kExponential{.name = "exponential",
                          .freeParameterCount = 1,
                          .fitModel = fitExponential,
                          .createModel = createExponential,
                          .isAlternative = true};

}  // namespace lexitail
