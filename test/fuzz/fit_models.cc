// Any positive input must give finite results or an InputError, and no family that nests the power law may
// have a lower log-likelihood than it.

#include "fit/fit_models.h"

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdio>
#include <cstdlib>

#include "fit/pitman_yor.h"
#include "runtime/input_error.h"

using namespace lexitail;

namespace {

Spectrum consumeSpectrum(FuzzedDataProvider& input) {
  const bool discrete = input.ConsumeBool();
  const double xmaxFactor = input.PickValueInArray({kInfinity, kInfinity, 1.0, 1000.0});
  double value = std::pow(10, input.ConsumeIntegralInRange(discrete ? 0 : -12, 12));
  std::vector<double> values;
  std::vector<double> counts;
  while (input.remaining_bytes() > 0 && values.size() < 40 && value < 1e15) {
    values.push_back(value);
    counts.push_back(std::floor(std::exp(std::pow(input.ConsumeIntegral<uint8_t>() / 64.0, 2))));
    const double step = value * std::exp(input.ConsumeIntegral<uint8_t>() / 12.0 - 14);
    value += discrete ? std::ceil(step) : step;
  }
  return Spectrum::createFromCounts(values, counts, discrete,
                                    values.empty() ? kInfinity : values.back() * xmaxFactor);
}

void checkInvariant(bool condition, std::string_view description, const Spectrum& data) {
  if (condition) return;
  std::printf("%s fails for %s values up to %.17g:", description.data(),
              data.discrete ? "discrete" : "continuous", data.xmax);
  for (const Bin& bin : data.bins) std::printf(" %.17g×%.0f", bin.value, bin.count);
  std::printf("\n");
  std::fflush(stdout);
  std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) try {
  FuzzedDataProvider input(bytes, size);
  const Family* testedFamily = input.PickValueInArray(kFamilies);
  const Spectrum data = consumeSpectrum(input);
  const size_t replicateCount = countObservations(data.bins) < 300 ? 2 : 0;
  if (testedFamily->isDiscreteOnly && !data.discrete) testedFamily = nullptr;
  JobContext job;
  const FitResults result = fitModels(data, {{}, {replicateCount}, true, true, testedFamily}, job);

  checkInvariant(std::isfinite(result.logLikelihood) && result.powerLaw.ks <= 1, "the scan", data);
  for (const AlternativeFit& fit : result.alternatives) {
    checkInvariant(std::isfinite(fit.againstPowerLaw.logRatio + fit.againstPowerLaw.sumOfSquares),
                   fit.family->name, data);
  }
  const double powerLawLogLikelihood = result.ranking[0].logLikelihood;
  for (const RankedFit& fit : result.ranking) {
    checkInvariant(std::isfinite(fit.logLikelihood) && fit.ks <= 1 + 1e-6, fit.family->name, data);
    checkInvariant(!data.discrete || fit.logLikelihood <= 0, fit.family->name, data);
    const bool nestsPowerLaw =
        fit.family == &kTruncatedPowerLaw || fit.family == &kTwoRegime || fit.family == &kZipfMandelbrot;
    checkInvariant(!nestsPowerLaw || fit.logLikelihood > powerLawLogLikelihood - 0.01 -
                                                             1e-6 * std::abs(powerLawLogLikelihood),
                   fit.family->name, data);
  }
  if (const auto fit = data.discrete ? fitPitmanYor(data, job) : std::nullopt) {
    const auto& [d, theta, logLikelihood, discountInterval, concentrationInterval] = *fit;
    checkInvariant(std::isfinite(logLikelihood) && discountInterval[0] <= d && d <= discountInterval[1] &&
                       concentrationInterval[0] <= concentrationInterval[1],
                   "pitman-yor", data);
  }
  return 0;
} catch (const InputError&) {
  return 0;
}
