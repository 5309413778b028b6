#pragma once

#include <variant>
#include <vector>

#include "runtime/large_vector.h"
#include "topics/blocks.h"
#include "topics/model.h"
#include "topics/word_counts.h"

namespace lexitail::topics {

// How the sampler lays out and schedules its work.
struct SamplerLayout {
  Lanes lanes;
  bool isSparse;
  size_t partCount;
  // The notes that a thread advances in turn, to hide the latency of a draw. A note sees the others' changes
  // to the topic totals n_k late, so the sampler is exact only if this and `partCount` are 1.
  size_t interleavedNoteCount;
};

inline constexpr size_t kMaxInterleavedNotes = 8;

SamplerLayout chooseLayout(size_t tokenCount, uint32_t topicCount, unsigned threads);

// The priors in the form that the loop reads.
struct SweepConstants {
  LargeVector<float> alpha;  // 0 in the padding
  float alphaSum, beta, discount, concentration;
  double betaSum;
  // At StirlingTable::getIndex(n, t): the weight of t draws in a run of n, divided by that of t + 1.
  std::vector<float> repeatOdds;
};

// The state of a collapsed Gibbs sampler. A draw is a token that has a topic. Under the Dirichlet prior every
// token is one. Under the Pitman–Yor prior, a draw opens a table and the other tokens are repeats.
struct Sampler {
  // Assigns the topics at random.
  Sampler(const NoteList& notes, Priors priors, const SamplerLayout& layout, uint64_t seed,
          const JobContext& job);

  // Samples each token once.
  void runSweep(const JobContext& job);

  void setPriors(Priors newPriors);

  Priors priors;
  SweepConstants constants{};
  SamplerLayout layout;
  uint64_t seed;
  uint64_t sweepCount = 0;
  size_t stride;  // the topic count, rounded up to whole registers
  BlockGrid grid;
  std::variant<DenseWordCounts, SparseWordCounts> wordCounts;
  LargeVector<int32_t> noteCounts;  // n_dk at note × stride + topic
  std::vector<int32_t> drawCounts;  // by note
  std::vector<int64_t> topicTotals;
};

}  // namespace lexitail::topics
