#pragma once

// Two layouts of the word × topic counts n_wk, with the same members. Given a note's factors
// f_k = (n_dk + α_k) / (n_k + Vβ), the weight of topic k is (n_wk + β)·f_k. `stride` is the length of the
// factors.

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "runtime/large_vector.h"
#include "topics/lane_distribution.h"

namespace lexitail::topics {

// `index` is where the topic was in its row, which lets `addCount` skip a search.
struct SelectedTopic {
  size_t topic, index;
};

// A padded row for each word. Its weights are complete.
class DenseWordCounts {
 public:
  static constexpr bool kIncludesBeta = true;

  DenseWordCounts(size_t rowCount, size_t stride) : stride_(stride), counts_(rowCount * stride) {}

  template <class Size>
  LEXITAIL_INLINE void prefetchRows(const uint32_t* rows, Size stride) const {
    const int32_t* counts = &counts_[rows[0] * stride];
    forEachMultiple<16>(stride, [&](size_t i) LEXITAIL_INLINE { prefetchLine(counts + i); });
  }

  template <class Floats>
  LEXITAIL_INLINE void addCount(uint32_t row, uint32_t topic, int32_t change, size_t /*likelyIndex*/ = 0) {
    counts_[row * stride_ + topic] += change;
  }

  template <class Floats, class Size>
  LEXITAIL_INLINE void setWeights(uint32_t row, Size stride, const float* factors, float beta,
                                  LaneDistribution<Floats>& distribution) const {
    const int32_t* counts = &counts_[row * stride];
    Floats betas;
    betas.broadcastScalar(beta);
    distribution.setWeights(stride, [&](size_t i, Floats& a, Floats& b) LEXITAIL_INLINE {
      loadCounts(a, counts + i);
      a.addLanes(betas);
      b.loadAligned(factors + i);
    });
  }

  template <class Floats, class Size>
  LEXITAIL_INLINE SelectedTopic selectTopic(uint32_t /*row*/, Size stride,
                                            const LaneDistribution<Floats>& distribution, size_t lane,
                                            float fraction) const {
    return {distribution.selectIndex(stride, lane, fraction), 0};
  }

  template <class Visit>
  void forEachCount(uint32_t row, const Visit& visit) const {
    for (uint32_t topic = 0; topic < stride_; ++topic) {
      if (const int32_t count = counts_[row * stride_ + topic]; count != 0) visit(topic, count);
    }
  }

 private:
  size_t stride_;
  LargeVector<int32_t> counts_;
};

// For each word, a list of the topics whose count is not 0. Its weights are n_wk·f_k, and the sampler adds
// β·f_k, as in SparseLDA (Yao, Mimno and McCallum, 2009).
class SparseWordCounts {
 public:
  static constexpr bool kIncludesBeta = false;

  SparseWordCounts(std::span<const uint64_t> tokenCounts, size_t stride, Lanes lanes) {
    size_t end = 0;
    for (const uint64_t tokenCount : tokenCounts) {
      const size_t capacity = roundUpToLanes(std::clamp<size_t>(tokenCount, 1, stride), lanes);
      rows_.push_back({end, 0, static_cast<uint32_t>(capacity)});
      end += 2 * capacity;
    }
    values_.resize(end);
  }

  // Prefetches the lists of `rows[0]`, and the location of those of `rows[1]`.
  LEXITAIL_INLINE void prefetchRows(const uint32_t* rows, size_t /*stride*/) const {
    const auto [start, size, capacity] = rows_[rows[0]];
    for (const size_t offset : {0U, size / 2}) {
      prefetchLine(&values_[start + offset]);
      prefetchLine(&values_[start + capacity + offset]);
    }
    prefetchLine(&rows_[rows[1]]);
  }

  template <class Floats>
  LEXITAIL_INLINE void addCount(uint32_t row, uint32_t topic, int32_t change, size_t likelyIndex = 0) {
    uint32_t& size = rows_[row].size;
    int32_t* topics = &values_[rows_[row].start];
    int32_t* counts = topics + rows_[row].capacity;
    const bool isKnown =
        change > 0 && likelyIndex < size && topics[likelyIndex] == static_cast<int32_t>(topic);
    const size_t index = isKnown ? likelyIndex : findTopic<Floats>(topics, size, static_cast<int32_t>(topic));
    if (index == size) topics[size++] = static_cast<int32_t>(topic);
    counts[index] += change;
    if (counts[index] == 0) {
      --size;
      topics[index] = topics[size];
      std::swap(counts[index], counts[size]);
    } else if (index >= Floats::kLanes && counts[index] > counts[index / 2]) {
      // Large counts move to the front, where `findTopic` ends early.
      std::swap(topics[index], topics[index / 2]);
      std::swap(counts[index], counts[index / 2]);
    }
  }

  template <class Floats>
  LEXITAIL_INLINE void setWeights(uint32_t row, size_t /*stride*/, const float* factors, float /*beta*/,
                                  LaneDistribution<Floats>& distribution) const {
    const auto [start, size, capacity] = rows_[row];
    const int32_t* topics = &values_[start];
    const int32_t* counts = topics + capacity;
    distribution.setWeights(size_t{size}, [&](size_t i, Floats& a, Floats& b) LEXITAIL_INLINE {
      LaneArray<Floats> gathered;
      LaneOperations<Floats>::gatherValues(factors, topics + i, gathered.data());
      loadCounts(a, counts + i);
      b.loadAligned(gathered.data());
    });
  }

  template <class Floats>
  LEXITAIL_INLINE SelectedTopic selectTopic(uint32_t row, size_t /*stride*/,
                                            const LaneDistribution<Floats>& distribution, size_t lane,
                                            float fraction) const {
    const size_t size = rows_[row].size;
    const size_t index = std::min(size - 1, distribution.selectIndex(size, lane, fraction));
    return {static_cast<size_t>(values_[rows_[row].start + index]), index};
  }

  template <class Visit>
  void forEachCount(uint32_t row, const Visit& visit) const {
    const auto [start, size, capacity] = rows_[row];
    for (size_t i = start; i < start + size; ++i)
      visit(static_cast<uint32_t>(values_[i]), values_[i + capacity]);
  }

 private:
  // A row has `capacity` topics, followed by as many counts. Past `size`, the counts are 0 and the topics are
  // stale but valid.
  struct Row {
    size_t start;
    uint32_t size, capacity;
  };

  // Returns `size` if `topic` is absent.
  template <class Floats>
  LEXITAIL_INLINE static size_t findTopic(const int32_t* topics, size_t size, int32_t topic) {
    for (size_t i = 0; i < size; i += Floats::kLanes) {
      if (const unsigned mask = LaneOperations<Floats>::maskEqual(topics + i, topic); mask != 0)
        return std::min(size, i + std::countr_zero(mask));
    }
    return size;
  }

  std::vector<Row> rows_;
  LargeVector<int32_t> values_;
};

}  // namespace lexitail::topics
