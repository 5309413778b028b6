#include "topics/inference.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topics/lanes.h"

namespace lexitail::topics {
namespace {

constexpr int kMaxPassCount = 50;
// Inference ends when a pass changes the proportions by less than this in total.
constexpr double kTolerance = 1e-3;
// Keeps every product above the subnormal range, in which arithmetic is slow.
constexpr double kMinProbability = 1e-18;

}  // namespace

Inference::Inference(const Model& model)
    : priors(model.priors),
      stirling(priors.discount),
      lanes(detectFloatLanes()),
      stride(roundUpToLanes(model.getTopicCount(), lanes)),
      probabilities(model.getVocabularySize() * stride) {
  std::vector<double> denominators = model.sumByTopic();
  std::vector<float> unseenProbabilities;
  for (double& denominator : denominators) {
    denominator += priors.beta * model.getVocabularySize();
    unseenProbabilities.push_back(static_cast<float>(std::max(kMinProbability, priors.beta / denominator)));
  }
  for (uint32_t word = 0; word < model.getVocabularySize(); ++word) {
    float* row = &probabilities[word * stride];
    std::copy(unseenProbabilities.begin(), unseenProbabilities.end(), row);
    for (const auto [topic, count] : model.getEntries(word))
      row[topic] = static_cast<float>((count + priors.beta) / denominators[topic]);
  }
}

NoteEstimator::NoteEstimator(const Inference& inference)
    : inference_(inference),
      alpha_(inference.stride),
      counts_(inference.stride),
      nextCounts_(inference.stride),
      weights_(inference.stride),
      proportions_(inference.priors.alpha.size()) {
  std::copy(inference.priors.alpha.begin(), inference.priors.alpha.end(), alpha_.begin());
  alphaSum_ = std::accumulate(alpha_.begin(), alpha_.end(), 0.);
}

void NoteEstimator::collectRuns(std::span<const uint32_t> words) {
  sortedWords_.assign(words.begin(), words.end());
  std::sort(sortedWords_.begin(), sortedWords_.end());
  const size_t maxLength = inference_.priors.isBursty ? kMaxRunLength : words.size();
  runs_.clear();
  for (const uint32_t word : sortedWords_) {
    if (runs_.empty() || runs_.back().word != word || runs_.back().tokenCount == maxLength)
      runs_.push_back({word, 0, 1});
    ++runs_.back().tokenCount;
  }
  drawCount_ = static_cast<double>(runs_.size());
}

double NoteEstimator::computeDrawWeight() const {
  return inference_.priors.concentration + inference_.priors.discount * drawCount_;
}

// Every run is updated from the previous pass's counts, so the runs do not wait for each other.
template <class Floats>
LEXITAIL_INLINE inline void NoteEstimator::updateRuns() {
  const size_t stride = inference_.stride;
  const float *alpha = alpha_.data(), *counts = counts_.data();
  float *weights = weights_.data(), *nextCounts = nextCounts_.data();
  const double tableScale = computeDrawWeight() / (drawCount_ - 1 + alphaSum_);
  std::fill(nextCounts_.begin(), nextCounts_.end(), 0);
  drawCount_ = 0;
  float* responsibilities = responsibilities_.data();
  for (Run& run : runs_) {
    const float* probabilities = &inference_.probabilities[run.word * stride];
    Floats sums, weight, operand;
    sums.broadcastScalar(0);
    for (size_t i = 0; i < stride; i += Floats::kLanes) {
      // The count without one token of this run. It is never negative, since float addition is monotonic.
      weight.loadAligned(counts + i);
      operand.loadAligned(responsibilities + i);
      weight.subtractLanes(operand);
      operand.loadAligned(alpha + i);
      weight.addLanes(operand);
      operand.loadAligned(probabilities + i);
      weight.multiplyLanes(operand);
      weight.storeAligned(weights + i);
      sums.addLanes(weight);
    }
    const float total = sumLanes(sums);
    run.drawCount = static_cast<float>(run.tokenCount);
    if (inference_.priors.isBursty && run.tokenCount > 1) {
      const double mean = inference_.stirling.computeMeanTableCount(run.tokenCount, tableScale * total);
      run.drawCount = std::max(1.F, static_cast<float>(mean));
    }
    drawCount_ += run.drawCount;
    Floats scale, drawCount;
    scale.broadcastScalar(1 / total);
    drawCount.broadcastScalar(run.drawCount);
    for (size_t i = 0; i < stride; i += Floats::kLanes) {
      weight.loadAligned(weights + i);
      weight.multiplyLanes(scale);
      weight.storeAligned(responsibilities + i);
      operand.loadAligned(nextCounts + i);
      operand.addProduct(weight, drawCount);
      operand.storeAligned(nextCounts + i);
    }
    responsibilities += stride;
  }
}

std::span<const double> NoteEstimator::inferProportions(std::span<const uint32_t> words) {
  collectRuns(words);
  responsibilities_.assign(runs_.size() * inference_.stride, 0);
  std::fill(counts_.begin(), counts_.end(), 0);
  for (int pass = 0; pass < kMaxPassCount && !runs_.empty(); ++pass) {
    float change = 0;
    dispatchFloats(inference_.lanes, [&]<class Floats>() LEXITAIL_INLINE { updateRuns<Floats>(); });
    for (size_t topic = 0; topic < proportions_.size(); ++topic)
      change += std::abs(nextCounts_[topic] - counts_[topic]);
    counts_.swap(nextCounts_);
    if (change < kTolerance * drawCount_) break;
  }
  for (size_t topic = 0; topic < proportions_.size(); ++topic)
    proportions_[topic] = double{counts_[topic]} + alpha_[topic];
  const double total = std::accumulate(proportions_.begin(), proportions_.end(), 0.);
  for (double& proportion : proportions_) proportion /= total;
  return proportions_;
}

double NoteEstimator::predictWord(uint32_t word) const {
  const float* row = &inference_.probabilities[word * inference_.stride];
  const double probability = std::inner_product(proportions_.begin(), proportions_.end(), row, 0.);
  const Priors& priors = inference_.priors;
  if (!priors.isBursty) return probability;
  double repeatWeight = 0;
  auto run =
      std::partition_point(runs_.begin(), runs_.end(), [&](const Run& other) { return other.word < word; });
  for (; run != runs_.end() && run->word == word; ++run)
    repeatWeight += run->tokenCount - priors.discount * run->drawCount;
  return (repeatWeight + computeDrawWeight() * probability) /
         (priors.concentration + static_cast<double>(sortedWords_.size()));
}

}  // namespace lexitail::topics
