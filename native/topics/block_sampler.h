#pragma once

// The sampling loop, which both priors and both layouts of the word counts share.
//
// The Pitman–Yor prior is sampled with table indicators (Chen, Du and Buntine, 2011). A run of n tokens with
// t draws has the weight S(n, t) / C(n, t), and a note's draws have the weight Π (concentration +
// i·discount).

#include <algorithm>
#include <array>
#include <span>

#include "runtime/random.h"
#include "topics/sampler.h"
#include "topics/stirling.h"

namespace lexitail::topics {

// The memory of one note part.
struct PartBuffers {
  LargeVector<int64_t> topicTotals;  // a copy, merged after each round
  LargeVector<float> inverseTotals;  // 1 / (n_k + Vβ)
  LargeVector<float> factors;        // a row for each interleaved note
  LargeVector<float> sums;           // likewise, for its LaneDistribution
};

template <class Floats, class WordCounts, bool kIsBursty>
class BlockSampler {
 public:
  LEXITAIL_INLINE BlockSampler(Sampler& sampler, WordCounts& words, PartBuffers& buffers, Block& block,
                               Random random)
      : sampler_(sampler),
        words_(words),
        constants_(sampler.constants),
        block_(block),
        rows_(block.rows.data()),
        topics_(block.topics.data()),
        alpha_(constants_.alpha.data()),
        totals_(buffers.topicTotals.data()),
        inverseTotals_(buffers.inverseTotals.data()),
        factors_(buffers.factors.data()),
        sums_(buffers.sums.data()),
        stride_(sampler.stride),
        lastTopic_(sampler.topicTotals.size() - 1),
        betaSum_(static_cast<float>(constants_.betaSum)),
        random_(random) {}

  LEXITAIL_INLINE void sampleBlock(const JobContext& job) {
    for (size_t topic = 0; topic <= lastTopic_; ++topic) updateInverseTotal(topic);
    std::array<Cursor, kMaxInterleavedNotes> cursors;
    size_t cursorCount = std::min(sampler_.layout.interleavedNoteCount, block_.segments.size());
    for (size_t i = 0; i < cursorCount; ++i) {
      cursors[i].factors = factors_ + i * stride_;
      cursors[i].distribution.setBuffer(sums_ + i * stride_);
      beginNextNote(cursors[i]);
      removeToken(cursors[i]);
    }
    // All draws precede all updates, because a vector load stalls on a recent scalar store to its address.
    while (cursorCount > 0 && !job.isStopped()) {
      dispatchDraws(std::span(cursors.data(), cursorCount));
      for (size_t i = cursorCount; i-- > 0;) {
        Cursor& cursor = cursors[i];
        topics_[cursor.token] = static_cast<uint16_t>(cursor.selected.topic);
        addCounts(cursor, cursor.selected.topic, 1);
        if (++cursor.token == cursor.end) {
          if (nextSegment_ == block_.segments.size()) {
            cursor = cursors[--cursorCount];
            continue;
          }
          beginNextNote(cursor);
        }
        removeToken(cursor);
      }
    }
  }

 private:
  static constexpr size_t kByFactor = kRepeat - 1;

  // A position in one note.
  struct Cursor {
    LaneDistribution<Floats> distribution;
    size_t token, end;
    SelectedTopic selected{};
    size_t lane;  // of the draw in progress, or kRepeat or kByFactor
    float fraction;
    int32_t* counts;   // n_dk
    float* factors;    // (n_dk + α_k) / (n_k + Vβ)
    double factorSum;  // only for sparse word counts
    // Only for the Pitman–Yor prior:
    int32_t* noteDrawCount;
    size_t runEnd;
    uint32_t runLength, runDrawCount;
  };
  struct Uniforms {
    float first, second;
  };

  LEXITAIL_INLINE Uniforms drawUniforms() {
    const uint64_t bits = random_.drawBits();
    return {static_cast<float>(static_cast<int32_t>(bits >> 40)) * 0x1p-24F,
            static_cast<float>(static_cast<int32_t>(bits & 0x7FFFFF)) * 0x1p-23F};
  }

  LEXITAIL_INLINE float updateInverseTotal(size_t topic) {
    return inverseTotals_[topic] = 1 / (static_cast<float>(totals_[topic]) + betaSum_);
  }

  LEXITAIL_INLINE void beginNextNote(Cursor& cursor) {
    const Block::Segment& segment = block_.segments[nextSegment_++];
    cursor.token = cursor.runEnd = segment.begin;
    cursor.end = segment.begin + segment.length;
    cursor.counts = &sampler_.noteCounts[segment.note * stride_];
    cursor.noteDrawCount = &sampler_.drawCounts[segment.note];
    Floats sums, factors, operand;
    sums.broadcastScalar(0);
    for (size_t i = 0; i < stride_; i += Floats::kLanes) {
      loadCounts(factors, cursor.counts + i);
      operand.loadAligned(alpha_ + i);
      factors.addLanes(operand);
      operand.loadAligned(inverseTotals_ + i);
      factors.multiplyLanes(operand);
      factors.storeAligned(cursor.factors + i);
      sums.addLanes(factors);
    }
    cursor.factorSum = WordCounts::kIncludesBeta ? 0 : sumLanes(sums);
    if (nextSegment_ == block_.segments.size()) return;
    const Block::Segment& next = block_.segments[nextSegment_];
    for (size_t i = 0; i < stride_; i += 16) prefetchLine(&sampler_.noteCounts[next.note * stride_ + i]);
    words_.prefetchRows(rows_ + next.begin, stride_);
    // The hardware does not follow so many short streams.
    const size_t last = block_.topics.size() - 1;
    for (size_t i = 16; i < std::min<size_t>(next.length, 1024) + 32; i += 16) {
      prefetchLine(rows_ + std::min(last, next.begin + i));
      prefetchLine(topics_ + std::min(last, next.begin + i));
    }
  }

  LEXITAIL_INLINE void addCounts(Cursor& cursor, size_t topic, int32_t change) {
    if constexpr (kIsBursty) {
      if (topic == kRepeat) return;
      cursor.runDrawCount += change;
      *cursor.noteDrawCount += change;
    }
    words_.template addCount<Floats>(rows_[cursor.token], static_cast<uint32_t>(topic), change,
                                     cursor.selected.index);
    totals_[topic] += change;
    const auto count = static_cast<float>(cursor.counts[topic] += change);
    const float factor = (count + alpha_[topic]) * updateInverseTotal(topic);
    if constexpr (!WordCounts::kIncludesBeta) cursor.factorSum += double{factor} - cursor.factors[topic];
    cursor.factors[topic] = factor;
  }

  LEXITAIL_INLINE void removeToken(Cursor& cursor) {
    if (kIsBursty && cursor.token == cursor.runEnd) {
      cursor.runEnd = findRunEnd(rows_, cursor.token, cursor.end);
      cursor.runLength = static_cast<uint32_t>(cursor.runEnd - cursor.token);
      cursor.runDrawCount = 0;
      for (size_t token = cursor.token; token < cursor.runEnd; ++token)
        cursor.runDrawCount += topics_[token] != kRepeat;
    }
    addCounts(cursor, topics_[cursor.token], -1);
  }

  // On the scale of the topics' weights, which omit the denominator of the note's proportions.
  LEXITAIL_INLINE float computeRepeatWeight(const Cursor& cursor) const {
    const auto drawCount = static_cast<float>(*cursor.noteDrawCount);
    return constants_.repeatOdds[StirlingTable::getIndex(cursor.runLength, cursor.runDrawCount)] *
           (drawCount + constants_.alphaSum) / (constants_.concentration + constants_.discount * drawCount);
  }

  LEXITAIL_INLINE void drawLane(Cursor& cursor) {
    const float wordWeight = cursor.distribution.getTotal();
    float drawWeight = wordWeight;
    if constexpr (!WordCounts::kIncludesBeta)
      drawWeight += constants_.beta * std::max(0.F, static_cast<float>(cursor.factorSum));
    const float repeatWeight = kIsBursty ? computeRepeatWeight(cursor) : 0;
    const auto [first, second] = drawUniforms();
    const float target = first * (kIsBursty ? drawWeight + repeatWeight : drawWeight);
    cursor.fraction = second;
    cursor.lane = cursor.distribution.selectLane(target);
    if (!WordCounts::kIncludesBeta && target >= wordWeight) cursor.lane = kByFactor;
    // A run's only draw has the repeat weight 0.
    if (kIsBursty && target >= drawWeight && repeatWeight > 0) cursor.lane = kRepeat;
  }

  template <class Size>
  LEXITAIL_INLINE SelectedTopic selectTopic(Cursor& cursor, Size stride) {
    if (kIsBursty && cursor.lane == kRepeat) return {kRepeat, 0};
    LaneDistribution<Floats>& distribution = cursor.distribution;
    if (WordCounts::kIncludesBeta || cursor.lane != kByFactor)
      return words_.selectTopic(rows_[cursor.token], stride, distribution, cursor.lane, cursor.fraction);
    distribution.setWeights(stride_, [&](size_t i, Floats& a, Floats& b) LEXITAIL_INLINE {
      a.broadcastScalar(1);
      b.loadAligned(cursor.factors + i);
    });
    distribution.sumLanes();
    const size_t lane = distribution.selectLane(drawUniforms().first * distribution.getTotal());
    return {distribution.selectIndex(stride_, lane, cursor.fraction), 0};
  }

  // Each step is taken for all cursors before the next, so that their latencies overlap.
  template <class Size>
  LEXITAIL_INLINE void drawTopics(std::span<Cursor> cursors, Size stride) {
    // In the order of the updates, so that the latest stores have the most time to complete.
    for (size_t i = cursors.size(); i-- > 0;) {
      Cursor& cursor = cursors[i];
      words_.setWeights(rows_[cursor.token], stride, cursor.factors, constants_.beta, cursor.distribution);
      words_.prefetchRows(rows_ + cursor.token + 1, stride);
    }
    for (Cursor& cursor : cursors) cursor.distribution.sumLanes();
    for (Cursor& cursor : cursors) drawLane(cursor);
    for (Cursor& cursor : cursors) {
      const auto [topic, index] = selectTopic(cursor, stride);
      cursor.selected = {kIsBursty && topic == kRepeat ? topic : std::min(topic, lastTopic_), index};
    }
  }

  // Unrolls the loops over a short row, whose overhead is otherwise a tenth of the time.
  template <size_t kStride = Floats::kLanes>
  LEXITAIL_INLINE void dispatchDraws(std::span<Cursor> cursors) {
    if constexpr (!WordCounts::kIncludesBeta || Floats::kLanes < 16 || kStride > 128) {
      drawTopics(cursors, stride_);
    } else if (stride_ == kStride) {
      drawTopics(cursors, FixedSize<kStride>());
    } else {
      dispatchDraws<kStride + Floats::kLanes>(cursors);
    }
  }

  Sampler& sampler_;
  WordCounts& words_;
  const SweepConstants& constants_;
  const Block& block_;
  const uint32_t* const rows_;
  uint16_t* const topics_;
  const float* const alpha_;
  int64_t* const totals_;
  float *const inverseTotals_, *const factors_, *const sums_;
  const size_t stride_, lastTopic_;
  const float betaSum_;
  Random random_;
  size_t nextSegment_ = 0;
};

}  // namespace lexitail::topics
