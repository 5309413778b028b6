#pragma once

// The joint likelihood of a sampler's state, and the priors that maximize it. Both depend on the state only
// through the spectra of its counts.

#include <vector>

#include "topics/sampler.h"
#include "topics/train.h"

namespace lexitail::topics {

struct SpectrumEntry {
  double value, multiplicity;
};
// The distinct non-zero values, in ascending order.
using Spectrum = std::vector<SpectrumEntry>;

struct StateStatistics {
  StateStatistics(const Sampler& sampler, const NoteList& notes, const JobContext& job);

  double vocabularySize;
  std::vector<Spectrum> noteTopicCounts;  // by topic
  Spectrum noteDrawCounts, wordTopicCounts, topicTotals;
  // Only for the Pitman–Yor prior. `runs` is indexed by StirlingTable::getIndex(tokens, draws).
  Spectrum noteLengths;
  std::vector<double> runs;
};

// ln P(words, topics), and under the Pitman–Yor prior ln P(words, topics, draws in each run).
double computeLogLikelihood(const StateStatistics& statistics, const Priors& priors);

// These two change only the priors for which `options` has no value.
void fitDirichletPriors(const StateStatistics& statistics, const TrainOptions& options, Priors& priors);
void fitPitmanYorPriors(const StateStatistics& statistics, const TrainOptions& options, Priors& priors);

}  // namespace lexitail::topics
