#include "check.h"
#include "fit/families.h"
#include "fit/replicate_sampler.h"
#include "math/batch.h"

namespace lexitail::test {
namespace {

// Pearson's statistic must be within five standard deviations of its mean.
void checkChiSquared(const std::vector<double>& observed, const std::vector<double>& expected,
                     const std::string& description) {
  double statistic = 0;
  double cellCount = 0;
  for (size_t i = 0; i < expected.size(); ++i) {
    if (expected[i] < 10) continue;
    statistic += std::pow(observed[i] - expected[i], 2) / expected[i];
    ++cellCount;
  }
  check(cellCount > 1, description + " has too few cells");
  checkNear(statistic, cellCount, 5 * std::sqrt(2 * cellCount), "chi-squared of " + description);
}

// The expected frequencies of 0 to 999 in `drawCount` binomial draws.
std::vector<double> listBinomialCounts(double n, double p, double drawCount) {
  std::vector<double> expected{drawCount * std::exp(n * std::log1p(-p))};
  for (int k = 0; k < 999; ++k) expected.push_back(expected.back() * (n - k) / (k + 1) * p / (1 - p));
  return expected;
}

const Test binomial("fit: binomial draws match the probability mass function", [] {
  constexpr int kDrawCount = 40'000;
  for (const auto& [n, p] :
       {std::pair(5.0, 0.5), {200, 0.04}, {200, 0.06}, {60, 0.9}, {1e12, 3e-10}, {900, 0.5}}) {
    Random random(1, 0, 0);
    std::vector<double> observed(1000);
    for (int i = 0; i < kDrawCount; ++i) ++observed.at(static_cast<size_t>(random.drawBinomial(n, p)));
    checkChiSquared(observed, listBinomialCounts(n, p, kDrawCount), "n = " + std::to_string(n));
  }
});

const Test multinomial(
    "fit: multinomial draws match the total and the cell means, across several cell groups", [] {
      std::vector<double> means(2500);
      for (size_t cell = 0; cell < means.size(); ++cell)
        means[cell] = cell % 100 == 0 ? 60 : static_cast<double>(cell % 5);
      constexpr double kTotal = 25 * 60 + 500 * 10;
      const Multinomial distribution(means, kTotal);
      Random random(1, 0, 0);
      std::vector<double> sums(means.size());
      std::vector<uint64_t> counts;
      for (int i = 0; i < 50; ++i) {
        distribution.drawCounts(random, counts);
        double total = 0;
        for (size_t cell = 0; cell < means.size(); ++cell) {
          check(means[cell] > 0 || counts[cell] == 0, "a cell with mean 0 has a positive count");
          sums[cell] += static_cast<double>(counts[cell]);
          total += static_cast<double>(counts[cell]);
        }
        checkNear(total, kTotal, 0, "the total");
      }
      for (double& mean : means) mean *= 50;
      checkChiSquared(sums, means, "the cells");
    });

const Test poisson("fit: Poisson draws match the probability mass function", [] {
  constexpr int kDrawCount = 200'000;
  for (const double mean : {0.6, 7.0, PoissonTable::kMaxMean}) {
    const PoissonTable table(mean);
    Random random(1, 0, 0);
    std::vector<double> observed(250);
    for (int i = 0; i < kDrawCount; ++i) ++observed.at(table.drawCount(random.drawBits(), random));
    std::vector<double> expected{kDrawCount * std::exp(-mean)};
    for (int k = 1; k < 250; ++k) expected.push_back(expected.back() * mean / k);
    checkChiSquared(observed, expected, "mean " + std::to_string(mean));
  }
});

const Test marginals("fit: each multinomial cell is binomial, and so is a sum of cells", [] {
  constexpr int kDrawCount = 20'000;
  const std::array means{0.5, 1.0, 1.0, 3.25, 20.0, 99.25, 60.0, 115.0};
  constexpr double kTotal = 300;
  const Multinomial distribution(means, kTotal);
  Random random(1, 0, 0);
  std::vector observed(means.size() + 1, std::vector<double>(1000));
  std::vector<uint64_t> counts;
  for (int i = 0; i < kDrawCount; ++i) {
    distribution.drawCounts(random, counts);
    counts.push_back(counts[4] + counts[5] + counts[6]);
    for (size_t cell = 0; cell < counts.size(); ++cell) ++observed[cell].at(counts[cell]);
  }
  for (size_t cell = 0; cell < observed.size(); ++cell) {
    const double mean = cell < means.size() ? means[cell] : means[4] + means[5] + means[6];
    checkChiSquared(observed[cell], listBinomialCounts(kTotal, mean / kTotal, kDrawCount),
                    "cell " + std::to_string(cell));
  }
});

const Test batchFunctions("fit: batched logarithms and exponentials match the standard library", [] {
  Random random(1, 0, 0);
  std::vector<double> exponents{0, kMaxBatchExponent, -kMaxBatchExponent};
  for (int i = 0; i < 10'000; ++i) exponents.push_back(std::ldexp(random.drawUniform() - 0.5, 10 - i % 40));
  std::vector<double> powers = exponents;
  computeExps(powers);
  std::vector<double> logs = powers;
  computeLogs(logs);
  for (size_t i = 0; i < exponents.size(); ++i) {
    checkNear(powers[i], std::exp(exponents[i]), 5e-16 * powers[i], "exp");
    checkNear(logs[i], std::log(powers[i]), 5e-16 * std::abs(logs[i]), "log");
  }
});

std::vector<double> listDescendingLogProbabilities() {
  std::vector<double> logProbabilities;
  for (size_t i = 0; i < Model::kMaxQuantileCount; ++i)
    logProbabilities.push_back(-1e-7 * std::pow(1.077, static_cast<double>(i)));
  return logProbabilities;
}

const Test tabulatedQuantiles(
    "fit: tabulated quantiles match a closed form, across a kink and past the table", [] {
      // With these exponents, x·P(X ≥ x) is 1 − x/8 over 7/8 up to the breakpoint, and 2/x over 7/8 after it.
      const auto model =
          kTwoRegime.createModel({1, kInfinity, false}, {{"alpha1", 2}, {"alpha2", 3}, {"breakpoint", 4}});
      const std::vector<double> logProbabilities = listDescendingLogProbabilities();
      std::vector<Point> quantiles(logProbabilities.size());
      QuantileTable(*model, -8, {}).computeUpperQuantiles(logProbabilities, 1, quantiles);
      for (size_t i = 0; i < quantiles.size(); ++i) {
        const double mass = std::exp(logProbabilities[i]) * 7 / 8;
        const double expected = mass > 1. / 8 ? 1 / (mass + 1. / 8) : std::sqrt(2 / mass);
        checkNear(quantiles[i].value, expected, 2e-11 * expected, "the quantile");
        checkNear(quantiles[i].log, std::log(expected), 2e-11, "its logarithm");
      }
    });

const Test discreteQuantiles(
    "fit: batched quantiles of a discrete power law invert its survival function", [] {
      const std::vector<double> logProbabilities = listDescendingLogProbabilities();
      std::vector<Point> quantiles(logProbabilities.size());
      for (const double xmin : {1.0, 7.0, 2000.0}) {
        const auto model = kPowerLaw.createModel({xmin, kInfinity, true}, {{"alpha", 2.2}});
        model->computeUpperQuantiles(logProbabilities, xmin, quantiles);
        for (size_t i = 0; i < quantiles.size(); ++i) {
          const auto [x, log] = quantiles[i];
          check(model->computeLogSurvival(x) >= logProbabilities[i] &&
                    model->computeLogSurvival(x + 1) < logProbabilities[i],
                "the quantile " + std::to_string(x) + " does not bracket its probability");
          checkNear(log, std::log(x / xmin), 1e-14, "its logarithm");
        }
      }
    });

const Test replicates("fit: replicates match the model for tabulated and untabulated values", [] {
  const JobContext job;
  for (const bool discrete : {true, false}) {
    const Spectrum data =
        Spectrum::createFromCounts(std::array{1.0, 3.0}, std::array{500.0, 1500.0}, discrete);
    const Support support{3, kInfinity, discrete};
    const std::array models{kPowerLaw.createModel(support, {{"alpha", 1.5}}),
                            kLognormal.createModel(support, {{"mu", 5}, {"sigma", 2}})};
    for (const auto& model : models) {
      const ReplicateSampler sampler(data, model.get(), job);
      // Cell k counts the values in [2^k, 2^(k + 1)).
      std::vector<double> observed(60);
      ReplicateSampler::Replicate replicate;
      for (int i = 0; i < 40; ++i) {
        Random random(1, 0, i);
        sampler.drawReplicate(random, replicate);
        for (const Bin& bin : replicate.spectrum.bins)
          observed[std::min(std::ilogb(bin.value), 59)] += bin.count;
      }
      std::vector<double> expected{40 * 500};
      const auto computeSurvival = [&](int k) {
        return std::exp(model->computeLogSurvival(std::ldexp(1.0, k)));
      };
      for (int k = 1; k < 60; ++k)
        expected.push_back(40 * 1500 * (computeSurvival(k) - computeSurvival(k + 1)));
      checkChiSquared(observed, expected, "the power-of-two bins");
    }
  }
});

}  // namespace
}  // namespace lexitail::test
