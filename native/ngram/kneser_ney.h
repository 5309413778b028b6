#pragma once

#include <array>

#include "corpus/corpus.h"
#include "ngram/model.h"

namespace lexitail::ngram {

// The amounts that one order subtracts from its adjusted counts and reserves for the lower orders.
struct Discounts {
  // `countsOfCounts[k]` is the number of n-grams whose adjusted count is k.
  static Discounts estimateFromCounts(const std::array<uint64_t, 5>& countsOfCounts);

  double getDiscount(uint32_t count) const { return amounts[std::min(count, 3U)]; }

  std::array<double, 4> amounts{0, 0.5, 1, 1.5};  // for counts of 0, 1, 2, and 3 or more
  bool isEstimated = false;
};

struct TrainingResult {
  LanguageModel model;
  std::vector<Discounts> discounts;  // by order, unigrams first
};

// Interpolated modified Kneser–Ney (Chen and Goodman). The result does not depend on `threads`. Advances
// `job` by one per order.
TrainingResult trainKneserNey(const Corpus& corpus, size_t order, unsigned threads, JobContext& job);

}  // namespace lexitail::ngram
