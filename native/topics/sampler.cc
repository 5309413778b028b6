#include "topics/sampler.h"

#include <numeric>

#include "runtime/parallel.h"
#include "topics/block_sampler.h"

namespace lexitail::topics {
namespace {

// Above this many topics, lists of non-zero counts are faster than rows.
constexpr uint32_t kMaxDenseTopicCount = 256;
// With fewer tokens for each topic, a late view of the topic totals would be a noticeable error.
constexpr size_t kMinInterleavedTopicSize = 256;

enum RandomStream : uint8_t { kInitialization, kSweep };

std::variant<DenseWordCounts, SparseWordCounts> createWordCounts(const BlockGrid& grid, size_t stride,
                                                                 const SamplerLayout& layout) {
  if (layout.isSparse) return SparseWordCounts(grid.tokenCountsByRow, stride, layout.lanes);
  return DenseWordCounts(grid.rowsByWord.size(), stride);
}

SweepConstants createConstants(const Sampler& sampler) {
  const Priors& priors = sampler.priors;
  SweepConstants constants{
      .alpha = LargeVector<float>(sampler.stride),
      .alphaSum = static_cast<float>(std::accumulate(priors.alpha.begin(), priors.alpha.end(), 0.)),
      .beta = static_cast<float>(priors.beta),
      .discount = static_cast<float>(priors.discount),
      .concentration = static_cast<float>(priors.concentration),
      .betaSum = priors.beta * static_cast<double>(sampler.grid.rowsByWord.size()),
      .repeatOdds = {},
  };
  std::copy(priors.alpha.begin(), priors.alpha.end(), constants.alpha.begin());
  if (!priors.isBursty) return constants;
  const StirlingTable stirling(priors.discount);
  constants.repeatOdds.resize(StirlingTable::getIndex(kMaxRunLength + 1, 0));
  for (uint32_t n = 2; n <= kMaxRunLength; ++n) {
    for (uint32_t t = 1; t < n; ++t) {
      constants.repeatOdds[StirlingTable::getIndex(n, t)] =
          static_cast<float>(stirling.get(n, t) / stirling.get(n, t + 1) * (n - t) / (t + 1));
    }
  }
  return constants;
}

// Calls `processBlock(block, buffers, random)` for every block, a round at a time.
template <class ProcessBlock>
void runRounds(Sampler& sampler, RandomStream stream, const JobContext& job,
               const ProcessBlock& processBlock) {
  const size_t partCount = sampler.grid.partCount;
  std::vector<int64_t>& totals = sampler.topicTotals;
  std::vector<PartBuffers> parts(partCount);
  for (size_t round = 0; round < partCount; ++round) {
    parallelForEach(partCount, static_cast<unsigned>(partCount), job, [&](size_t part) {
      PartBuffers& buffers = parts[part];
      buffers.topicTotals.assign(totals.begin(), totals.end());
      buffers.inverseTotals.resize(sampler.stride);
      buffers.factors.resize(sampler.stride * sampler.layout.interleavedNoteCount);
      buffers.sums.resize(buffers.factors.size());
      const uint64_t blockNumber = (sampler.sweepCount * partCount + round) * partCount + part;
      processBlock(sampler.grid.getBlock(part, round), buffers, Random(sampler.seed, stream, blockNumber));
    });
    job.throwIfStopped();
    for (int64_t& total : totals) total *= 1 - static_cast<int64_t>(partCount);
    for (const PartBuffers& buffers : parts) {
      for (size_t topic = 0; topic < totals.size(); ++topic) totals[topic] += buffers.topicTotals[topic];
    }
  }
}

template <class Floats, class WordCounts>
LEXITAIL_INLINE inline void assignBlockTopics(Sampler& sampler, WordCounts& words, Block& block,
                                              PartBuffers& buffers, Random random, const JobContext& job) {
  for (const Block::Segment& segment : block.segments) {
    job.throwIfStopped();
    for (size_t token = segment.begin; token < segment.begin + segment.length; ++token) {
      const auto topic = static_cast<uint16_t>((random.drawBits() >> 32) * sampler.topicTotals.size() >> 32);
      block.topics[token] = topic;
      words.template addCount<Floats>(block.rows[token], topic, 1);
      ++sampler.noteCounts[segment.note * sampler.stride + topic];
      ++buffers.topicTotals[topic];
    }
    sampler.drawCounts[segment.note] += static_cast<int32_t>(segment.length);
  }
}

template <class WordCounts>
void assignRandomTopics(Sampler& sampler, WordCounts& words, const JobContext& job) {
  runRounds(sampler, kInitialization, job, [&](Block& block, PartBuffers& buffers, const Random& random) {
    dispatchFloats(sampler.layout.lanes, [&]<class Floats>() LEXITAIL_INLINE {
      assignBlockTopics<Floats>(sampler, words, block, buffers, random, job);
    });
  });
}

template <bool kIsBursty, class WordCounts>
void sampleBlocks(Sampler& sampler, WordCounts& words, const JobContext& job) {
  runRounds(sampler, kSweep, job, [&](Block& block, PartBuffers& buffers, const Random& random) {
    dispatchFloats(sampler.layout.lanes, [&]<class Floats>() LEXITAIL_INLINE {
      BlockSampler<Floats, WordCounts, kIsBursty>(sampler, words, buffers, block, random).sampleBlock(job);
    });
  });
}

}  // namespace

SamplerLayout chooseLayout(size_t tokenCount, uint32_t topicCount, unsigned threads) {
  const bool isSparse = topicCount > kMaxDenseTopicCount;
  // The factors of all interleaved notes must stay in the first-level cache.
  const size_t interleavedNoteCount = std::clamp<size_t>(4096 / topicCount, 1, kMaxInterleavedNotes);
  return {
      .lanes = detectFloatLanes(),
      .isSparse = isSparse,
      .partCount = choosePartCount(tokenCount, threads),
      .interleavedNoteCount = tokenCount < kMinInterleavedTopicSize * topicCount ? 1 : interleavedNoteCount};
}

Sampler::Sampler(const NoteList& notes, Priors initialPriors, const SamplerLayout& layout, uint64_t seed,
                 const JobContext& job)
    : priors(std::move(initialPriors)),
      layout(layout),
      seed(seed),
      stride(roundUpToLanes(priors.alpha.size(), layout.lanes)),
      grid(notes, layout.partCount, priors.isBursty, job),
      wordCounts(createWordCounts(grid, stride, layout)),
      noteCounts(notes.size() * stride),
      drawCounts(notes.size()),
      topicTotals(priors.alpha.size()) {
  constants = createConstants(*this);
  std::visit([&](auto& words) { assignRandomTopics(*this, words, job); }, wordCounts);
}

void Sampler::setPriors(Priors newPriors) {
  priors = std::move(newPriors);
  constants = createConstants(*this);
}

void Sampler::runSweep(const JobContext& job) {
  std::visit(
      [&](auto& words) {
        if (priors.isBursty) return sampleBlocks<true>(*this, words, job);
        sampleBlocks<false>(*this, words, job);
      },
      wordCounts);
  ++sweepCount;
}

}  // namespace lexitail::topics
