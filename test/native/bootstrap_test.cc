#include <numeric>
#include <tuple>

#include "check.h"
#include "fit/fit_models.h"
#include "fit/models/power_law.h"
#include "fit/replicate_sampler.h"

namespace lexitail::test {
namespace {

Spectrum drawSample(const Model& model, double size, uint64_t seed) {
  const JobContext job;
  const Spectrum data = Spectrum::createFromCounts(std::array{model.getSupport().xmin}, std::array{size},
                                                   model.getSupport().discrete, model.getSupport().xmax);
  ReplicateSampler::Replicate replicate;
  Random random(seed, 0, 0);
  ReplicateSampler(data, &model, job).drawReplicate(random, replicate);
  return replicate.spectrum;
}

const Test scan("fit: the xmin scan agrees with an exhaustive search", [] {
  const JobContext job;
  for (uint64_t seed = 0; seed < 60; ++seed) {
    const Support support{seed % 5 == 0 ? 40.0 : 1.0, seed % 7 == 0 ? 900 : kInfinity, seed % 2 == 0};
    const auto model = kZipfMandelbrot.createModel(
        support, {{"alpha", 1.6 + static_cast<double>(seed % 4)}, {"q", seed % 3 * 30}});
    const Spectrum data = drawSample(*model, 700, seed);
    std::pair minimum(kInfinity, 0.0);
    double tailCount = 700;
    for (size_t i = 0; i == 0 || (tailCount >= 10 && i + 3 <= data.bins.size());
         tailCount -= data.bins[i++].count) {
      const double xmin = data.bins[i].value;
      minimum = std::min(minimum, {XminScanner({.fixed = xmin}, job).findBestFit(data).value().ks, xmin});
    }
    XminScanner scanner({}, job);
    checkNear(scanner.findBestFit(data, static_cast<double>(seed)).value().xmin, minimum.second, 0, "xmin");
    check(scanner.isBestKsBelow(data, minimum.first * 1.0001, 0).value(),
          "isBestKsBelow is false above the minimum KS distance");
    check(!scanner.isBestKsBelow(data, minimum.first * 0.9999, 0).value(),
          "isBestKsBelow is true below the minimum KS distance");
  }
});

const Test screen(
    "fit: the screen's bounds contain the exact distance, and it keeps every near-optimal candidate", [] {
      const JobContext job;
      for (uint64_t seed = 0; seed < 24; ++seed) {
        // A large xmin with a small q gives a narrow tail, on which single precision is least accurate.
        const double xmin = std::array{1.0, 30.0, 1e6}[seed % 3];
        const double alpha = std::array{1.02, 1.9, 4.0, 60.0}[seed / 6];
        const Spectrum data = drawSample(
            *kZipfMandelbrot.createModel({xmin, kInfinity, seed % 2 == 0}, {{"alpha", alpha}, {"q", 200}}),
            400, seed);
        std::vector<size_t> bins(data.bins.size());
        std::iota(bins.begin(), bins.end(), 0);
        const std::vector<PowerLawFit> fits = XminScanner({}, job).fitCandidates(data, bins);
        SuffixSums suffixSums;
        suffixSums.accumulateBins(data.bins);
        KsScreen ksScreen;
        ksScreen.resetCandidates(data, suffixSums, 0, fits.size());
        for (size_t i = 0; i < fits.size(); ++i) {
          const auto bounds = ksScreen.boundDistance(i);
          if (!bounds) continue;
          check(bounds->lower <= fits[i].ks && fits[i].ks <= bounds->upper,
                "a distance is outside its bounds");
          if (i % 20 == 0) ksScreen.addProbe(bounds->location);
        }
        const double cutoff = 1.2 * std::ranges::min(fits, {}, &PowerLawFit::ks).ks;
        std::vector<bool> isKept(fits.size());
        while (const auto bin = ksScreen.popCandidate(cutoff)) isKept.at(*bin) = true;
        for (size_t i = 0; i < fits.size(); ++i)
          check(isKept[i] || fits[i].ks > cutoff, "a candidate within the cutoff was excluded");
      }
    });

const Test narrowScan("fit: the xmin scan is exact for values that differ only in their last digits", [] {
  const JobContext job;
  std::vector<double> values(40);
  std::iota(values.begin(), values.end(), 0x1p48);
  std::vector<size_t> bins(values.size());
  std::iota(bins.begin(), bins.end(), 0);
  for (const bool discrete : {true, false}) {
    const Spectrum data = Spectrum::createFromCounts(values, std::vector(values.size(), 5.0), discrete);
    XminScanner scanner({}, job);
    const double expected = std::ranges::min(scanner.fitCandidates(data, bins), {}, &PowerLawFit::ks).ks;
    checkNear(scanner.findBestFit(data).value().ks, expected, 0, "the KS distance");
  }
});

const Test threaded("fit: fitModels returns the same results on 1 and 4 threads", [] {
  const Spectrum data = drawSample(PowerLaw({1, kInfinity, true}, 1.5), 3000, 1);
  const auto fitWithThreads = [&](unsigned threads) {
    JobContext job;
    const FitResults result = fitModels(data, {{}, {12, 1, threads}, true, true, &kTwoRegime}, job);
    check(job.getCompletedSteps() == 72, "expected progress 72, for 6 bootstraps of 12 replicates");
    return std::tuple(result.goodnessOfFit.exceedanceCount, result.resampled.back().alpha,
                      result.testedFit.value().resampled);
  };
  check(fitWithThreads(1) == fitWithThreads(4), "the results differ");
});

}  // namespace
}  // namespace lexitail::test
