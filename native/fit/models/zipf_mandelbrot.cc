#include <algorithm>

#include "fit/families.h"
#include "fit/models/power_law.h"

namespace lexitail {
namespace {

// The bounds of xmin + q, as multiples of xmin and of the largest value respectively. At zero the density is
// unbounded, and at infinity the model tends to the exponential.
constexpr double kMinShiftRatio = 1e-3;
constexpr double kMaxShiftRatio = 1e6;

// p(x) ∝ (x + q)^−α, for q > −xmin.
class ZipfMandelbrot final : public Model {
 public:
  ZipfMandelbrot(Support support, double alpha, double q) : Model(support), alpha_(alpha), q_(q) {
    initializeNormalizer();
  }

  Parameters getParameters() const override { return {{"alpha", alpha_}, {"q", q_}}; }

 private:
  double computeLogKernel(double x) const override {
    return -alpha_ * std::log1p((x - support_.xmin) / (support_.xmin + q_));
  }

  double computeLogTailSum(double x) const override {
    return computeLogKernel(x) + computeLogPowerSum(alpha_, {x + q_, support_.xmax + q_, support_.discrete});
  }

  double alpha_, q_;
};

// For a fixed q the model is a power law in x + q, so the search is only over ln(1 + q/xmin).
std::unique_ptr<Model> fitZipfMandelbrot(const Tail& tail) {
  const double xmin = tail.support.xmin;
  double alpha = 0;
  const auto evaluateProfile = [&](double logShift) {
    tail.job.throwIfStopped();
    const double q = xmin * std::expm1(logShift);
    const Support shifted{xmin + q, tail.support.xmax + q, tail.support.discrete};
    double meanLog = 0;
    for (const auto [value, count] : tail.getNodes()) {
      meanLog += count / tail.observationCount * std::log1p((value - xmin) / shifted.xmin);
    }
    alpha = PowerLaw::estimateAlpha(meanLog, shifted);
    return PowerLaw(shifted, alpha).computeMeanLogMass(meanLog);
  };

  // The profile may be multimodal, so a coarse grid that includes q = 0 locates the highest mode.
  constexpr double kGridStep = 2;
  const double minLogShift = std::log(kMinShiftRatio);
  const double maxLogShift = computeLogRatio(tail.bins.back().value, xmin) + std::log(kMaxShiftRatio);
  std::pair best(evaluateProfile(0), 0.0);
  for (int i = static_cast<int>(minLogShift / kGridStep); i * kGridStep < maxLogShift; ++i) {
    const double value = evaluateProfile(i * kGridStep);
    if (value > best.first) best = {value, i * kGridStep};
  }
  const double logShift = maximizeOnInterval(evaluateProfile, std::max(best.second - kGridStep, minLogShift),
                                             best.second, std::min(best.second + kGridStep, maxLogShift));
  evaluateProfile(logShift);
  return std::make_unique<ZipfMandelbrot>(tail.support, alpha, xmin * std::expm1(logShift));
}

std::unique_ptr<Model> createZipfMandelbrot(Support support, const Parameters& parameters) {
  return std::make_unique<ZipfMandelbrot>(support, getParameter(parameters, "alpha"),
                                          getParameter(parameters, "q"));
}

}  // namespace

const Family kZipfMandelbrot{.name = "zipf-mandelbrot",
                             .freeParameterCount = 2,
                             .fitModel = fitZipfMandelbrot,
                             .createModel = createZipfMandelbrot};

}  // namespace lexitail
