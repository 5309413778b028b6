#include "embedding/skip_gram.h"

#include <algorithm>
#include <numeric>
#include <sstream>

#include "embedding/trainer.h"
#include "runtime/input_error.h"
#include "runtime/parallel.h"

namespace lexitail {
namespace {

// An epoch processes the corpus in shuffled blocks of this many words, because exports are often sorted by
// note type.
constexpr size_t kBlockWords = 1 << 13;
// The final learning rate divided by the initial one.
constexpr double kFinalRateRatio = 1e-4;

enum RandomStream : uint8_t { kInitialization, kShuffle, kBlock };

std::vector<size_t> drawPermutation(size_t count, Random random) {
  std::vector<size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (size_t i = count; i > 1; --i) std::swap(order[i - 1], order[random.drawBits() % i]);
  return order;
}

void trainEpoch(size_t epoch, const TermStream& stream, Weights& weights, const SkipGramOptions& options,
                JobContext& job) {
  const size_t wordCount = stream.ids.size();
  const size_t blockCount = (wordCount + kBlockWords - 1) / kBlockWords;
  const std::vector<size_t> order = drawPermutation(blockCount, Random(options.seed, kShuffle, epoch));
  const auto computeRate = [&](size_t step) {
    const double progress = static_cast<double>(step) / static_cast<double>(options.epochs * blockCount);
    return options.rate * std::lerp(1., kFinalRateRatio, progress);
  };
  parallelFor(blockCount, options.threads, job, [&] {
    return [&, trainer = Trainer(stream, weights, options, job)](size_t i) mutable {
      const size_t step = epoch * blockCount + i;
      const uint64_t begin = order[i] * wordCount / blockCount;
      const uint64_t end = (order[i] + 1) * wordCount / blockCount;
      trainer.trainRange(begin, end, computeRate(step), computeRate(step + 1),
                         Random(options.seed, kBlock, step));
      job.advance(end - begin);
    };
  });
}

[[noreturn]] void throwDivergenceError(const SkipGramOptions& options) {
  std::ostringstream message;
  message << "training diverged; use a lower rate (" << options.rate << ") or a smaller window ("
          << options.window << ")";
  throw InputError("BAD_VALUE", message.str());
}

}  // namespace

std::vector<uint32_t> selectTrainingTerms(const TermStream& stream, uint64_t minCount) {
  // A token of over 1000 bytes is an attachment or a separator line. A custom tokenizer may emit spaces,
  // which the file format cannot store.
  const auto isStorable = [](std::string_view term) {
    return term.size() <= 1000 && term.find(' ') == term.npos;
  };
  std::vector<uint32_t> terms;
  for (uint32_t term = 0; term < stream.terms.size(); ++term) {
    if (stream.counts[term] >= minCount && isStorable(stream.terms[term])) terms.push_back(term);
  }
  std::stable_sort(terms.begin(), terms.end(),
                   [&](uint32_t a, uint32_t b) { return stream.counts[a] > stream.counts[b]; });
  return terms;
}

Embedding trainSkipGram(const TermStream& stream, const SkipGramOptions& options, JobContext& job) {
  const std::vector<uint32_t> trainingTerms = selectTrainingTerms(stream, options.minCount);
  std::vector<uint64_t> counts;
  counts.reserve(trainingTerms.size());
  for (const uint32_t term : trainingTerms) counts.push_back(stream.counts[term]);
  Weights weights(stream, trainingTerms, counts, options, Random(options.seed, kInitialization, 0), job);
  for (size_t epoch = 0; epoch < options.epochs; ++epoch) trainEpoch(epoch, stream, weights, options, job);

  weights.outputs = LargeVector<float>();
  Embedding embedding{Vectors(options.dimensions, trainingTerms.size()), {counts.begin(), counts.end()}};
  for (size_t row = 0; row < trainingTerms.size(); ++row) {
    job.throwIfStopped();
    const auto vector = std::span(weights.inputs).subspan(row * weights.stride, options.dimensions);
    // Trained values stay below 10.
    if (!std::all_of(vector.begin(), vector.end(), [](float value) { return std::abs(value) < 1e3F; }))
      throwDivergenceError(options);
    embedding.vectors.addTerm(stream.terms[trainingTerms[row]], vector);
  }
  return embedding;
}

}  // namespace lexitail
