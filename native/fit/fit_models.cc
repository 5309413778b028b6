#include "fit/fit_models.h"

#include <algorithm>
#include <cstdio>

#include "fit/models/power_law.h"
#include "fit/replicate_sampler.h"
#include "runtime/input_error.h"
#include "runtime/parallel.h"

namespace lexitail {
namespace {

// With fewer distinct values, fitting the models takes less time than starting a thread.
constexpr size_t kMinBinsForThreads = 100;
constexpr double kDiagnosticGridSize = 120;

ModelFit createModelFit(const Family& family, const Model& model, const Tail& tail, double logLikelihood) {
  return {&family,           model.getParameters(), model.isCollapsed(),
          tail.support.xmin, tail.observationCount, logLikelihood};
}

LikelihoodRatio computeLikelihoodRatio(const Model& reference, const Model& model, const Tail& tail) {
  // Welford's algorithm for the mean and the sum of squared deviations.
  double cumulativeCount = 0;
  double mean = 0;
  double sumOfSquares = 0;
  for (const Bin& bin : tail.bins) {
    tail.job.throwIfStopped();
    const double offset = reference.computeLogMass(bin.value) - model.computeLogMass(bin.value) - mean;
    const double weight = bin.count / (cumulativeCount + bin.count);
    mean += offset * weight;
    sumOfSquares += offset * offset * cumulativeCount * weight;
    cumulativeCount += bin.count;
  }
  return {tail.observationCount * mean, sumOfSquares};
}

AlternativeFit compareWithPowerLaw(const Family& family, const Model& model, const Tail& tail,
                                   const PowerLaw& powerLaw) {
  const LikelihoodRatio ratio = computeLikelihoodRatio(powerLaw, model, tail);
  const double logLikelihood =
      tail.observationCount * powerLaw.computeMeanLogMass(tail.meanLog) - ratio.logRatio;
  return {createModelFit(family, model, tail, logLikelihood), ratio, std::nullopt};
}

RankedFit evaluateFit(const Family& family, const Model& model, const Tail& tail) {
  const double logLikelihood = tail.computeLogLikelihood(model);
  return {createModelFit(family, model, tail, logLikelihood), computeKsDistance(tail, model),
          family.freeParameterCount * std::log(tail.observationCount) - 2 * logLikelihood};
}

// Reuses a test in `result` of the same model on the same range, so that one hypothesis has one p-value.
BootstrapTest testBestModel(const FitResults& result, const Model& model, const Bootstrap& bootstrap) {
  const RankedFit& best = result.ranking.front();
  if (best.family == &kPowerLaw && best.xmin == result.powerLaw.xmin) return result.goodnessOfFit;
  if (const auto& tested = result.testedFit;
      tested && tested->family == best.family && tested->xmin == best.xmin)
    return tested->goodnessOfFit;
  try {
    return bootstrap.testGoodnessOfFitInTwoStages(*best.family, model, best.ks);
  } catch (const InputError&) {
    // The whole range can be too large to simulate when the tail is not.
    return {};
  }
}

TestedFit bootstrapFamily(const Family& family, const Tail& tail, const Bootstrap& bootstrap) {
  const auto model = family.fitModel(tail);
  TestedFit testedFit{evaluateFit(family, *model, tail), {}, {}, 0, {}};
  testedFit.goodnessOfFit = bootstrap.testGoodnessOfFit(family, *model, testedFit.ks);
  testedFit.resampled = bootstrap.resampleFits(family, tail.support.xmin);
  if (&family == &kTwoRegime) {
    const auto powerLaw = kPowerLaw.fitModel(tail);
    testedFit.gainOverPowerLaw =
        model->isCollapsed() ? 0 : testedFit.logLikelihood - tail.computeLogLikelihood(*powerLaw);
    testedFit.againstPowerLaw = bootstrap.testLikelihoodGain(family, *powerLaw, testedFit.gainOverPowerLaw);
  }
  return testedFit;
}

Diagnostics computeDiagnostics(const Spectrum& data, const XminOptions& xminOptions, double xmin,
                               const JobContext& job) {
  double count = countObservations(data.bins);
  const double logStep = data.bins.back().log / kDiagnosticGridSize;
  const double countRatio = std::pow(count, -1 / kDiagnosticGridSize);
  const size_t xminBin = data.findLowerBound(xmin);
  Diagnostics result;
  std::vector<size_t> selectedBins;
  for (size_t i = 0; i < data.bins.size(); count -= data.bins[i++].count) {
    const bool isRequired = i == 0 || i == xminBin || i + 1 == data.bins.size();
    if (isRequired || data.bins[i].log >= data.bins[selectedBins.back()].log + logStep ||
        count <= result.tailCounts.back() * countRatio) {
      selectedBins.push_back(i);
      result.values.push_back(data.bins[i].value);
      result.tailCounts.push_back(count);
    }
  }
  result.candidates =
      XminScanner({xminOptions.lowest, xminOptions.highest}, job).fitCandidates(data, selectedBins);
  return result;
}

unsigned computeThreadLimit(const Spectrum& data, const FitOptions& options) {
  constexpr double kSharedBytesPerBin = 110;
  constexpr double kThreadBytesPerBin = 116;
  auto binCount = static_cast<double>(data.bins.size());
  // Draws from a continuous distribution are all distinct.
  if (!data.discrete && options.bootstrap.replicateCount > 0) {
    binCount = std::min(countObservations(data.bins), binCount + ReplicateSampler::kMaxIndividualDraws);
  }
  const double threads = (options.memoryBudget / binCount - kSharedBytesPerBin) / kThreadBytesPerBin;
  if (threads < 1) {
    throw InputError("TOO_LARGE",
                     "not enough memory for " + std::to_string(static_cast<uint64_t>(binCount)) +
                         " distinct values (" +
                         std::to_string(static_cast<uint64_t>(options.memoryBudget / (1 << 20))) +
                         " MiB available); round the values, or fit a sample");
  }
  return static_cast<unsigned>(std::min<double>(options.bootstrap.threads, threads));
}

std::string formatNumber(double number) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.15g", number);
  return text.data();
}

std::string describeTooFewValues(const Spectrum& data, const XminOptions& xminOptions) {
  if (data.bins.size() < 2) {
    return "the sample has fewer than two distinct values (found " + std::to_string(data.bins.size()) +
           "); a fit needs more data";
  }
  if (xminOptions.fixed) {
    return "fewer than two distinct values are at or above xmin (" + formatNumber(*xminOptions.fixed) +
           "); lower xmin";
  }
  return "the xmin range [" + formatNumber(xminOptions.lowest) + ", " + formatNumber(xminOptions.highest) +
         "] contains no observed value below the maximum; widen the range";
}

}  // namespace

FitResults fitModels(const Spectrum& data, const FitOptions& options, JobContext& job) {
  const unsigned threads = computeThreadLimit(data, options);
  const auto fit = XminScanner(options.xmin, job).findBestFit(data);
  if (!fit) throw InputError("TOO_FEW_VALUES", describeTooFewValues(data, options.xmin));
  const Tail tail(data, fit->xmin, job);
  const Tail fullSample(data, data.origin, job);
  const PowerLaw powerLaw(tail.support, fit->alpha);
  FitResults result;
  result.powerLaw = *fit;
  result.meanLog = tail.meanLog;
  result.logLikelihood = tail.observationCount * powerLaw.computeMeanLogMass(tail.meanLog);

  std::array<std::optional<AlternativeFit>, kFamilies.size()> alternatives;
  std::array<std::optional<RankedFit>, kFamilies.size()> ranking;
  std::array<std::shared_ptr<Model>, kFamilies.size()> fullSampleModels;
  std::array<std::shared_ptr<Model>, kFamilies.size()> tailModels;
  const auto fitFamily = [&](size_t i) {
    const Family& family = *kFamilies[i];
    if (options.ranking && (data.discrete || !family.isDiscreteOnly)) {
      fullSampleModels[i] = family.fitModel(fullSample);
      ranking[i] = evaluateFit(family, *fullSampleModels[i], fullSample);
    }
    if (!family.isAlternative) return;
    tailModels[i] = fit->xmin == data.origin ? fullSampleModels[i] : nullptr;
    if (!tailModels[i]) tailModels[i] = family.fitModel(tail);
    alternatives[i] = compareWithPowerLaw(family, *tailModels[i], tail, powerLaw);
  };
  parallelForEach(kFamilies.size(), data.bins.size() < kMinBinsForThreads ? 1 : threads, job, fitFamily);
  for (size_t i = 0; i < kFamilies.size(); ++i) {
    if (auto& alternative = alternatives[i]) result.alternatives.push_back(std::move(*alternative));
    if (auto& ranked = ranking[i]) {
      const auto position = std::ranges::upper_bound(result.ranking, ranked->bic, {}, &RankedFit::bic);
      result.ranking.insert(position, std::move(*ranked));
    }
  }
  const Model& cutOff = *tailModels[findFamilyIndex(&kTruncatedPowerLaw)];
  const double cutOffLogLikelihood =
      std::ranges::find(result.alternatives, &kTruncatedPowerLaw, &AlternativeFit::family)->logLikelihood;
  for (AlternativeFit& alternative : result.alternatives) {
    if (!cutOff.isCollapsed() &&
        alternative.logLikelihood > cutOffLogLikelihood + Tail::kMinLogLikelihoodGain)
      alternative.againstCutOff =
          computeLikelihoodRatio(cutOff, *tailModels[findFamilyIndex(alternative.family)], tail);
  }
  if (options.diagnostics) result.diagnostics = computeDiagnostics(data, options.xmin, fit->xmin, job);

  const Bootstrap bootstrap(data, {options.bootstrap.replicateCount, options.bootstrap.seed, threads}, job);
  result.goodnessOfFit = bootstrap.testGoodnessOfFit(*fit, options.xmin);
  result.resampled = bootstrap.resampleFits(*fit, options.xmin);
  if (options.testedFamily)
    result.testedFit =
        bootstrapFamily(*options.testedFamily, options.xmin.fixed ? tail : fullSample, bootstrap);
  if (options.ranking) {
    const uint64_t finalStep = job.getCompletedSteps() + options.bootstrap.replicateCount;
    result.bestModelGoodnessOfFit =
        testBestModel(result, *fullSampleModels[findFamilyIndex(result.ranking.front().family)], bootstrap);
    job.advance(finalStep - job.getCompletedSteps());  // the replicates that the test did not need
  }
  return result;
}

}  // namespace lexitail
