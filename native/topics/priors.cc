#include "topics/priors.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <numeric>

#include "math/maximize.h"
#include "math/special.h"
#include "runtime/parallel.h"
#include "topics/stirling.h"

namespace lexitail::topics {
namespace {

// The bounds of a fitted α or β. The lower one lets an empty topic fill again.
constexpr double kMinPrior = 1e-4, kMaxPrior = 1e3;
constexpr double kMaxDiscount = 0.95;
constexpr double kMinConcentration = 1e-2, kMaxConcentration = 1e6;
constexpr int kFixedPointSteps = 10;

class Histogram {
 public:
  void addValue(int64_t value, uint64_t multiplicity = 1) {
    (value < kSmallLimit ? smallValues_[value] : largeValues_[value]) += multiplicity;
  }
  void addHistogram(const Histogram& other) {
    for (int64_t value = 0; value < kSmallLimit; ++value) smallValues_[value] += other.smallValues_[value];
    for (const auto& [value, multiplicity] : other.largeValues_) largeValues_[value] += multiplicity;
  }
  Spectrum toSpectrum() const {
    Spectrum spectrum;
    for (int value = 1; value < kSmallLimit; ++value) {
      if (smallValues_[value] != 0)
        spectrum.push_back({static_cast<double>(value), static_cast<double>(smallValues_[value])});
    }
    for (const auto& [value, multiplicity] : largeValues_)
      spectrum.push_back({static_cast<double>(value), static_cast<double>(multiplicity)});
    return spectrum;
  }

 private:
  static constexpr int64_t kSmallLimit = 256;
  std::array<uint64_t, kSmallLimit> smallValues_{};
  std::map<int64_t, uint64_t> largeValues_;
};

void countRuns(const Block& block, std::vector<double>& runs) {
  for (const Block::Segment& segment : block.segments) {
    const size_t segmentEnd = segment.begin + segment.length;
    for (size_t token = segment.begin; token < segmentEnd;) {
      const size_t end = findRunEnd(block.rows.data(), token, segmentEnd);
      const auto length = static_cast<uint32_t>(end - token);
      uint32_t drawCount = 0;
      while (token < end) drawCount += block.topics[token++] != kRepeat;
      ++runs[StirlingTable::getIndex(length, drawCount)];
    }
  }
}

double computeDigamma(double x) {
  double sum = 0;
  while (x < 8) sum -= 1 / x++;
  const double r = 1 / (x * x);
  return sum + std::log(x) - 0.5 / x - r * (1. / 12 - r * (1. / 120 - r * (1. / 252 - r / 240)));
}

// Σ ln(Γ(prior + value) / Γ(prior))
double sumLogRising(const Spectrum& spectrum, double prior) {
  const double base = computeLogGamma(prior);
  double sum = 0;
  for (const auto [value, multiplicity] : spectrum)
    sum += multiplicity * (computeLogGamma(prior + value) - base);
  return sum;
}

// The derivative of `sumLogRising` with respect to `prior`.
double sumDigammaDifferences(const Spectrum& spectrum, double prior) {
  const double base = computeDigamma(prior);
  double sum = 0;
  for (const auto [value, multiplicity] : spectrum)
    sum += multiplicity * (computeDigamma(prior + value) - base);
  return sum;
}

double computeSeatingLogLikelihood(const StateStatistics& statistics, double discount, double concentration) {
  double sum = -sumLogRising(statistics.noteLengths, concentration);
  for (const auto [drawCount, multiplicity] : statistics.noteDrawCounts) {
    const double excess = discount == 0 ? 0 : computeLogRisingOverPower(concentration / discount, drawCount);
    sum += multiplicity * (drawCount * std::log(concentration) + excess);
  }
  const StirlingTable stirling(discount);
  for (uint32_t n = 2; n <= kMaxRunLength; ++n) {
    for (uint32_t t = 1; t < n; ++t) {
      if (const double count = statistics.runs[StirlingTable::getIndex(n, t)]; count != 0)
        sum += count * std::log(stirling.get(n, t));
    }
  }
  return sum;
}

}  // namespace

StateStatistics::StateStatistics(const Sampler& sampler, const NoteList& notes, const JobContext& job)
    : vocabularySize(notes.vocabularySize),
      runs(sampler.priors.isBursty ? StirlingTable::getIndex(kMaxRunLength + 1, 0) : 0) {
  const size_t topicCount = sampler.topicTotals.size();
  const size_t partCount = sampler.grid.partCount;
  // A histogram for each topic, followed by these.
  enum : uint8_t { kNoteDraws, kNoteLengths, kWordTopics, kTopicTotals, kExtraCount };
  std::vector<Histogram> merged(topicCount + kExtraCount);
  std::mutex mutex;
  parallelForSlices(
      notes.size(), partCount, static_cast<unsigned>(partCount), job,
      [&](size_t part, size_t begin, size_t end) {
        std::vector<Histogram> histograms(merged.size());
        Histogram* extras = &histograms[topicCount];
        std::vector<uint32_t> usedTopics(topicCount);
        for (size_t note = begin; note < end; ++note) {
          job.throwIfStopped();
          const int32_t* counts = &sampler.noteCounts[note * sampler.stride];
          // Most counts are 0, which no spectrum includes.
          size_t usedCount = 0;
          for (uint32_t topic = 0; topic < topicCount; ++topic) {
            usedTopics[usedCount] = topic;
            usedCount += static_cast<size_t>(counts[topic] != 0);
          }
          for (const uint32_t topic : std::span(usedTopics).first(usedCount))
            histograms[topic].addValue(counts[topic]);
          extras[kNoteDraws].addValue(sampler.drawCounts[note]);
          extras[kNoteLengths].addValue(static_cast<int64_t>(notes[note].size()));
        }
        const auto addWordCounts = [&](const auto& words) {
          for (auto row = static_cast<uint32_t>(part); row < notes.vocabularySize; row += partCount)
            words.forEachCount(
                row, [&](uint32_t /*topic*/, int32_t count) { extras[kWordTopics].addValue(count); });
        };
        std::visit(addWordCounts, sampler.wordCounts);
        std::vector<double> partRuns(runs.size());
        for (size_t i = 0; i < partCount && !runs.empty(); ++i)
          countRuns(sampler.grid.blocks[part * partCount + i], partRuns);
        // The sums are of integers, so their order has no effect.
        const std::lock_guard lock(mutex);
        for (size_t i = 0; i < merged.size(); ++i) merged[i].addHistogram(histograms[i]);
        for (size_t i = 0; i < runs.size(); ++i) runs[i] += partRuns[i];
      });
  for (size_t topic = 0; topic < topicCount; ++topic) {
    noteTopicCounts.push_back(merged[topic].toSpectrum());
    merged[topicCount + kTopicTotals].addValue(sampler.topicTotals[topic]);
  }
  noteDrawCounts = merged[topicCount + kNoteDraws].toSpectrum();
  noteLengths = merged[topicCount + kNoteLengths].toSpectrum();
  wordTopicCounts = merged[topicCount + kWordTopics].toSpectrum();
  topicTotals = merged[topicCount + kTopicTotals].toSpectrum();
}

double computeLogLikelihood(const StateStatistics& statistics, const Priors& priors) {
  double sum =
      sumLogRising(statistics.wordTopicCounts, priors.beta) -
      sumLogRising(statistics.topicTotals, priors.beta * statistics.vocabularySize) -
      sumLogRising(statistics.noteDrawCounts, std::accumulate(priors.alpha.begin(), priors.alpha.end(), 0.));
  for (size_t topic = 0; topic < priors.alpha.size(); ++topic)
    sum += sumLogRising(statistics.noteTopicCounts[topic], priors.alpha[topic]);
  if (priors.isBursty) sum += computeSeatingLogLikelihood(statistics, priors.discount, priors.concentration);
  return sum;
}

// Minka's fixed-point iteration for the Dirichlet-multinomial distribution (2000).
void fitDirichletPriors(const StateStatistics& statistics, const TrainOptions& options, Priors& priors) {
  const auto scalePrior = [](double& prior, const Spectrum& spectrum, double denominator) {
    prior = std::clamp(prior * sumDigammaDifferences(spectrum, prior) / denominator, kMinPrior, kMaxPrior);
  };
  for (int step = 0; step < kFixedPointSteps && !options.alpha; ++step) {
    const double alphaSum = std::accumulate(priors.alpha.begin(), priors.alpha.end(), 0.);
    const double denominator = sumDigammaDifferences(statistics.noteDrawCounts, alphaSum);
    for (size_t topic = 0; topic < priors.alpha.size(); ++topic)
      scalePrior(priors.alpha[topic], statistics.noteTopicCounts[topic], denominator);
  }
  for (int step = 0; step < kFixedPointSteps && !options.beta; ++step) {
    const double size = statistics.vocabularySize;
    scalePrior(priors.beta, statistics.wordTopicCounts,
               size * sumDigammaDifferences(statistics.topicTotals, size * priors.beta));
  }
}

// Coordinate ascent.
void fitPitmanYorPriors(const StateStatistics& statistics, const TrainOptions& options, Priors& priors) {
  const auto evaluateDiscount = [&](double discount) {
    return computeSeatingLogLikelihood(statistics, discount, priors.concentration);
  };
  const auto evaluateLogConcentration = [&](double logConcentration) {
    return computeSeatingLogLikelihood(statistics, priors.discount, std::exp(logConcentration));
  };
  for (int step = 0; step < 2; ++step) {
    if (!options.concentration) {
      priors.concentration =
          std::exp(maximizeOnInterval(evaluateLogConcentration, std::log(kMinConcentration),
                                      std::log(priors.concentration), std::log(kMaxConcentration)));
    }
    if (!options.discount)
      priors.discount = maximizeOnInterval(evaluateDiscount, 0, priors.discount, kMaxDiscount);
  }
}

}  // namespace lexitail::topics
