#include "fit/bootstrap.h"

#include <optional>

#include "fit/models/power_law.h"
#include "fit/replicate_sampler.h"
#include "runtime/parallel.h"

namespace lexitail {
namespace {

enum class RandomStream : uint8_t { kParametric, kResampling };

// A small replicate can equal the data exactly, and rounding error must not break that tie.
double subtractTolerance(double statistic) { return statistic * (1 - 1e-8); }

}  // namespace

BootstrapTest Bootstrap::countExceedances(const std::vector<bool>& isBelowObserved) const {
  return {static_cast<size_t>(std::count(isBelowObserved.begin(), isBelowObserved.end(), false)),
          isBelowObserved.size(), options_.replicateCount};
}

// Draws replicates from `hypothesis`, rounded as the data are, or from the data if it is null.
void Bootstrap::drawReplicates(
    const NullHypothesis* hypothesis, const XminOptions& xminOptions,
    const std::function<void(size_t, const Spectrum&, XminScanner&)>& visitReplicate) const {
  if (options_.replicateCount == 0) return;
  const Model* const model = hypothesis ? &hypothesis->model : nullptr;
  const auto roundedModel =
      hypothesis ? fitRoundedModel(data_, hypothesis->family, model->getSupport().xmin, job_) : std::nullopt;
  const auto sampler =
      roundedModel ? ReplicateSampler(data_, *roundedModel, job_) : ReplicateSampler(data_, model, job_);
  const auto stream = static_cast<uint64_t>(model ? RandomStream::kParametric : RandomStream::kResampling);
  parallelFor(options_.replicateCount, options_.threads, job_, [&] {
    return [&, scanner = XminScanner(xminOptions, job_),
            replicate = ReplicateSampler::Replicate()](size_t i) mutable {
      Random random(options_.seed, stream, options_.firstReplicate + i);
      sampler.drawReplicate(random, replicate);
      visitReplicate(i, replicate.spectrum, scanner);
      job_.advance();
    };
  });
}

// Calls `fitReplicate(spectrum, scanner)` on each replicate, with a scanner that belongs to the calling
// thread. Returns the non-empty results in replicate order.
template <class Result, class FitReplicate>
std::vector<Result> Bootstrap::runReplicates(const NullHypothesis* hypothesis, const XminOptions& xminOptions,
                                             const FitReplicate& fitReplicate) const {
  std::vector<std::optional<Result>> outcomes(options_.replicateCount);
  drawReplicates(hypothesis, xminOptions, [&](size_t i, const Spectrum& spectrum, XminScanner& scanner) {
    outcomes[i] = fitReplicate(spectrum, scanner);
  });
  std::vector<Result> results;
  for (std::optional<Result>& outcome : outcomes) {
    if (outcome) results.push_back(std::move(*outcome));
  }
  return results;
}

// Like `runReplicates`, but calls `fitTail` on each replicate's Tail from a fixed `xmin`.
template <class Result>
std::vector<Result> Bootstrap::runTailReplicates(const NullHypothesis* hypothesis, double xmin,
                                                 const std::function<Result(const Tail&)>& fitTail) const {
  return runReplicates<Result>(hypothesis, {}, [&](const Spectrum& spectrum, XminScanner&) {
    const bool isFittable = spectrum.findLowerBound(xmin) + 2 <= spectrum.bins.size() &&
                            std::isfinite(spectrum.bins.back().value);
    return isFittable ? std::optional(fitTail(Tail(spectrum, xmin, job_))) : std::nullopt;
  });
}

BootstrapTest Bootstrap::testGoodnessOfFit(const PowerLawFit& fit, const XminOptions& xminOptions) const {
  const PowerLaw model({fit.xmin, data_.xmax, data_.discrete}, fit.alpha);
  const NullHypothesis hypothesis{kPowerLaw, model};
  return countExceedances(
      runReplicates<bool>(&hypothesis, xminOptions, [&](const Spectrum& spectrum, XminScanner& scanner) {
        return scanner.isBestKsBelow(spectrum, subtractTolerance(fit.ks), fit.xmin);
      }));
}

std::vector<PowerLawFit> Bootstrap::resampleFits(const PowerLawFit& fit,
                                                 const XminOptions& xminOptions) const {
  return runReplicates<PowerLawFit>(nullptr, xminOptions,
                                    [&](const Spectrum& spectrum, XminScanner& scanner) {
                                      return scanner.findBestFit(spectrum, fit.xmin);
                                    });
}

BootstrapTest Bootstrap::testGoodnessOfFit(const Family& family, const Model& model, double ks) const {
  const double threshold = std::nextafter(subtractTolerance(ks), 0);
  const NullHypothesis hypothesis{family, model};
  return countExceedances(
      runTailReplicates<bool>(&hypothesis, model.getSupport().xmin, [&](const Tail& tail) {
        return computeKsDistance(tail, *family.fitModel(tail), threshold, threshold) <= threshold;
      }));
}

BootstrapTest Bootstrap::testGoodnessOfFitInTwoStages(const Family& family, const Model& model,
                                                      double ks) const {
  // If p = 0.10, the first stage's count is outside this range with a probability of less than 0.001.
  constexpr size_t kFirstStageSize = 100;
  constexpr size_t kMinUndecidedCount = 2;
  constexpr size_t kMaxUndecidedCount = 21;
  const auto runStage = [&](size_t begin, size_t end) {
    return Bootstrap(data_, {end - begin, options_.seed, options_.threads, begin}, job_)
        .testGoodnessOfFit(family, model, ks);
  };
  const size_t firstStageSize = std::min(kFirstStageSize, options_.replicateCount);
  const BootstrapTest first = runStage(0, firstStageSize);
  if (first.fittedCount == kFirstStageSize &&
      (first.exceedanceCount < kMinUndecidedCount || first.exceedanceCount > kMaxUndecidedCount)) {
    return first;
  }
  const BootstrapTest second = runStage(firstStageSize, options_.replicateCount);
  return {first.exceedanceCount + second.exceedanceCount, first.fittedCount + second.fittedCount,
          first.drawnCount + second.drawnCount};
}

std::vector<Parameters> Bootstrap::resampleFits(const Family& family, double xmin) const {
  return runTailReplicates<Parameters>(
      nullptr, xmin, [&](const Tail& tail) { return family.fitModel(tail)->getParameters(); });
}

BootstrapTest Bootstrap::testLikelihoodGain(const Family& nestingFamily, const Model& powerLaw,
                                            double gain) const {
  const NullHypothesis hypothesis{kPowerLaw, powerLaw};
  return countExceedances(
      runTailReplicates<bool>(&hypothesis, powerLaw.getSupport().xmin, [&](const Tail& tail) {
        const double replicateGain = tail.computeLogLikelihood(*nestingFamily.fitModel(tail)) -
                                     tail.computeLogLikelihood(*kPowerLaw.fitModel(tail));
        return replicateGain < gain - Tail::kMinLogLikelihoodGain;
      }));
}

}  // namespace lexitail
