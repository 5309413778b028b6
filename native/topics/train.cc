#include "topics/train.h"

#include <algorithm>
#include <numeric>

#include "runtime/thread_pool.h"
#include "topics/priors.h"
#include "topics/sampler.h"

namespace lexitail::topics {
namespace {

// In sweeps.
constexpr uint32_t kFitInterval = 10;
// Priors that are fitted to a nearly random state are flat, and keep it random.
constexpr uint32_t kBurnIn = 20;

Priors createInitialPriors(const TrainOptions& options) {
  return {
      .alpha =
          std::vector(options.topicCount, options.alpha.value_or(std::min(0.1, 7.5 / options.topicCount))),
      .beta = options.beta.value_or(0.01),
      .isBursty = options.isBursty,
      .discount = options.isBursty ? options.discount.value_or(0.5) : 0,
      .concentration = options.isBursty ? options.concentration.value_or(50) : 0,
  };
}

Model extractModel(const Sampler& sampler, const JobContext& job) {
  const std::vector<int64_t>& totals = sampler.topicTotals;
  std::vector<uint32_t> order(totals.size()), ranks(totals.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return totals[a] > totals[b]; });
  Model model;
  model.priors = sampler.priors;
  for (uint32_t rank = 0; rank < order.size(); ++rank) {
    ranks[order[rank]] = rank;
    model.priors.alpha[rank] = sampler.priors.alpha[order[rank]];
  }
  const auto addEntry = [&](uint32_t topic, int32_t count) {
    model.entries.push_back({ranks[topic], static_cast<uint32_t>(count)});
  };
  for (const uint32_t row : sampler.grid.rowsByWord) {
    job.throwIfStopped();
    std::visit([&](const auto& words) { words.forEachCount(row, addEntry); }, sampler.wordCounts);
    std::sort(model.entries.begin() + static_cast<ptrdiff_t>(model.starts.back()), model.entries.end(),
              [](const Model::Entry& a, const Model::Entry& b) { return a.topic < b.topic; });
    model.starts.push_back(model.entries.size());
  }
  return model;
}

}  // namespace

double estimateTrainingMemory(const NoteList& notes, uint32_t topicCount) {
  const auto tokenCount = static_cast<double>(notes.words.size());
  const double stride = topicCount + 16.;
  const double cellCount = notes.vocabularySize * stride;
  return 12 * tokenCount + 4 * stride * static_cast<double>(notes.size()) + 4 * cellCount +
         16 * std::min(tokenCount, cellCount);
}

TrainingResult trainModel(const NoteList& notes, const TrainOptions& options, JobContext& job) {
  const PoolLease lease;
  Sampler sampler(notes, createInitialPriors(options),
                  chooseLayout(notes.words.size(), options.topicCount, options.threads), options.seed, job);
  std::vector<TracePoint> trace;
  for (uint32_t sweep = 1; sweep <= options.sweepCount; ++sweep) {
    sampler.runSweep(job);
    job.advance();
    if (sweep > 1 && sweep % kFitInterval != 0 && sweep < options.sweepCount) continue;
    const StateStatistics statistics(sampler, notes, job);
    if (sweep >= kBurnIn) {
      Priors priors = sampler.priors;
      fitDirichletPriors(statistics, options, priors);
      if (options.isBursty) fitPitmanYorPriors(statistics, options, priors);
      sampler.setPriors(std::move(priors));
    }
    const double logLikelihood = computeLogLikelihood(statistics, sampler.priors);
    trace.push_back({sweep, logLikelihood / static_cast<double>(notes.words.size())});
  }
  return {extractModel(sampler, job), std::move(trace)};
}

}  // namespace lexitail::topics
