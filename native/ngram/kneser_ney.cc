#include "ngram/kneser_ney.h"

#include <cmath>
#include <mutex>
#include <numbers>

#include "ngram/blocks.h"
#include "ngram/gram_counter.h"
#include "ngram/padding.h"
#include "runtime/input_error.h"
#include "runtime/simd.h"

namespace lexitail::ngram {
namespace {

constexpr size_t kBlockSize = 1 << 15;
constexpr size_t kPrefetchDistance = 24;

// The fields of an n-gram that the next order reads, packed together for cache locality.
struct Estimate {
  uint32_t context;  // the index in the previous order of this n-gram without its last word
  uint32_t word;
  float probability;
};

struct OrderEstimates {
  GramTable grams;
  UninitializedVector<Estimate> estimates;
};

// The C library's log2f takes a third of the time of its log10f.
float computeLog10(float value) {
  return std::log2(value) * static_cast<float>(std::numbers::ln2 / std::numbers::ln10);
}

Discounts computeDiscounts(const GramTable& grams, unsigned threads, const JobContext& job) {
  std::array<uint64_t, 5> countsOfCounts{};
  std::mutex mutex;
  forEachBlock(grams.entries.size(), kBlockSize, threads, job, [&](size_t begin, size_t end) {
    for (uint32_t count = 1; count < countsOfCounts.size(); ++count) {
      uint32_t matchCount = 0;
      for (size_t i = begin; i < end; ++i) matchCount += grams.entries[i].count == count;
      const std::scoped_lock lock(mutex);
      countsOfCounts[count] += matchCount;
    }
  });
  return Discounts::estimateFromCounts(countsOfCounts);
}

// Unigrams are interpolated with the uniform distribution over all words except <s>.
void estimateUnigrams(OrderEstimates& order, const Discounts& discounts, Level& level) {
  const auto& grams = order.grams.entries;
  double total = 0;
  double discountSum = 0;
  for (const auto& [suffix, count] : grams) {
    total += count;
    discountSum += discounts.getDiscount(count);
  }
  const double uniformMass = discountSum / static_cast<double>(grams.size() - 1);
  for (uint32_t word = 0; word < grams.size(); ++word) {
    const uint32_t count = grams[word].count;
    order.estimates[word] = {
        0, word, static_cast<float>((count - discounts.getDiscount(count) + uniformMass) / total)};
    level.words[word] = word;
    level.logProbabilities[word] = word == kBosId ? 0 : computeLog10(order.estimates[word].probability);
  }
}

// p(w|h) = (a − D)/Σa + (ΣD/Σa) · p(w|h without its first word), and ΣD/Σa is the back-off of h.
struct Interpolation {
  // The n-grams that start with `firstWord` and their contexts are both sorted by suffix, so this is a merge
  // join.
  void estimateWordGrams(uint32_t firstWord) const {
    const auto& grams = order.grams.entries;
    const uint32_t last = order.grams.starts[firstWord + 1];
    uint32_t end = order.grams.starts[firstWord];
    for (uint32_t context = lower.grams.starts[firstWord]; context < lower.grams.starts[firstWord + 1];
         ++context) {
      const uint32_t begin = end;
      const uint32_t contextSuffix = lower.grams.entries[context].suffix;
      double total = 0;
      double discountSum = 0;
      for (; end < last && lower.estimates[grams[end].suffix].context == contextSuffix; ++end) {
        prefetch(&lower.estimates[grams[std::min(end + kPrefetchDistance, grams.size() - 1)].suffix]);
        total += grams[end].count;
        discountSum += discounts.getDiscount(grams[end].count);
      }
      contexts.childOffsets[context] = begin;
      contexts.logBackoffs[context] =
          begin == end ? 0 : computeLog10(static_cast<float>(discountSum / total));
      for (uint32_t i = begin; i < end; ++i) {
        const auto [suffix, count] = grams[i];
        const Estimate& suffixEstimate = lower.estimates[suffix];
        const auto probability = static_cast<float>(
            (count - discounts.getDiscount(count) + discountSum * suffixEstimate.probability) / total);
        if (!order.estimates.empty()) order.estimates[i] = {context, suffixEstimate.word, probability};
        level.words[i] = suffixEstimate.word;
        level.logProbabilities[i] = computeLog10(probability);
      }
    }
  }

  void estimateOrder(unsigned threads, const JobContext& job) const {
    const auto& starts = order.grams.starts;
    // A block processes the words whose first n-gram is in it. A word without n-grams may have the offset
    // `level.size()`.
    forEachBlock(level.size() + 1, kBlockSize, threads, job, [&](size_t begin, size_t end) {
      auto start = std::lower_bound(starts.begin(), starts.end() - 1, begin);
      for (; start < starts.end() - 1 && *start < end; ++start) estimateWordGrams(start - starts.begin());
    });
    contexts.childOffsets.back() = level.size();
  }

  const OrderEstimates& lower;
  OrderEstimates& order;
  const Discounts& discounts;
  Level& contexts;
  Level& level;
};

}  // namespace

Discounts Discounts::estimateFromCounts(const std::array<uint64_t, 5>& countsOfCounts) {
  const auto getCountOfCounts = [&](size_t k) { return static_cast<double>(countsOfCounts[k]); };
  if (getCountOfCounts(1) == 0 || getCountOfCounts(2) == 0 || getCountOfCounts(3) == 0) return {};
  const double y = getCountOfCounts(1) / (getCountOfCounts(1) + 2 * getCountOfCounts(2));
  Discounts discounts{.isEstimated = true};
  for (size_t k = 1; k <= 3; ++k) {
    discounts.amounts[k] = k - (k + 1) * y * getCountOfCounts(k + 1) / getCountOfCounts(k);
    // A zero discount could leave a context no probability mass for unseen words.
    if (discounts.amounts[k] <= 0) return {};
  }
  return discounts;
}

TrainingResult trainKneserNey(const Corpus& corpus, size_t order, unsigned threads, JobContext& job) {
  assertValidOrder(order);
  if (corpus.vocabulary.getLines().find(' ') != std::string_view::npos)
    throw InputError("BAD_VALUE",
                     "the tokenizer returned a token with spaces, which an n-gram model cannot store; "
                     "replace them with _");
  TrainingResult training;
  auto& [vocabulary, levels] = training.model;
  for (uint32_t word = 0; word < corpus.vocabulary.size(); ++word) {
    job.throwIfStopped();
    vocabulary.internText(corpus.vocabulary[word]);
  }

  GramCounter counter(buildPaddedText(corpus, vocabulary, threads, job), vocabulary.size(), threads, job);
  OrderEstimates lower;
  for (size_t n = 1; n <= order; ++n) {
    OrderEstimates current{counter.countNextOrder(n == order), {}};
    if (n == 1) current.grams.entries[kBosId].count = 0;
    if (n == 1 || n < order) current.estimates.resize(current.grams.entries.size());
    const Discounts& discounts =
        training.discounts.emplace_back(computeDiscounts(current.grams, threads, job));
    Level& level = levels.emplace_back(current.grams.entries.size(), n == order);
    if (n == 1) {
      estimateUnigrams(current, discounts, level);
    } else {
      Interpolation{lower, current, discounts, levels[n - 2], level}.estimateOrder(threads, job);
    }
    lower = std::move(current);
    job.advance();
  }
  return training;
}

}  // namespace lexitail::ngram
