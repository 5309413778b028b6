#include "fit/draws.h"

#include <algorithm>
#include <limits>

#include "runtime/parallel.h"
#include "runtime/random.h"

namespace lexitail {
namespace {

constexpr uint64_t kDrawStream = 2;
constexpr size_t kMaxTableSize = 4096;

// ln P(X ≥ x) for the smallest integers of the support, which account for most draws.
std::vector<double> tabulateLogSurvival(const Model& model, size_t drawCount) {
  std::vector<double> logSurvivals{0};
  const Support& support = model.getSupport();
  while (support.discrete && support.xmin < 0x1p52 &&
         logSurvivals.size() < std::min(drawCount / 16, kMaxTableSize)) {
    logSurvivals.push_back(model.computeLogSurvival(support.xmin + static_cast<double>(logSurvivals.size())));
  }
  return logSurvivals;
}

}  // namespace

std::vector<double> drawValues(const Model& model, size_t count, uint64_t seed, uint64_t firstBlock,
                               unsigned threads, const JobContext& job) {
  const std::vector<double> logSurvivals = tabulateLogSurvival(model, count);
  const auto invertSurvival = [&](double logProbability) {
    const auto upperBound =
        std::partition_point(logSurvivals.begin(), logSurvivals.end(),
                             [&](double logSurvival) { return logSurvival >= logProbability; });
    const double x = model.getSupport().xmin + static_cast<double>(upperBound - logSurvivals.begin() - 1);
    if (upperBound != logSurvivals.end()) return x;
    return std::min(model.computeUpperQuantile(logProbability, x).value, std::numeric_limits<double>::max());
  };
  std::vector<double> draws(count);
  parallelFor((count + kDrawsPerBlock - 1) / kDrawsPerBlock, threads, job, [&] {
    return [&](size_t block) {
      Random random(seed, kDrawStream, firstBlock + block);
      for (size_t i = block * kDrawsPerBlock; i < std::min(count, (block + 1) * kDrawsPerBlock); ++i) {
        job.throwIfStopped();
        draws[i] = invertSurvival(-random.drawExponential());
      }
    };
  });
  return draws;
}

}  // namespace lexitail
