#include "deid/tagger.h"

namespace lexitail::deid {

Tagger::Tagger(const WordList& words, const Weights& weights)
    : words_(words), weights_(weights), cache_(words, weights) {
  decoder_.setTransitions(weights.transitions, weights.labelCount);
  // A run of n tokens has n + 1 transitions, so each token can gain at most two.
  maxTransitionGain_ = 2 * static_cast<int>(std::ranges::max(weights.transitions) - weights.transitions[0]);
}

void Tagger::classifyTokens(TokenList& tokens) {
  const int size = tokens.size();
  gateScores_.resize(size + kWindowSize);
  // The partial sums of the window of token `i`. The first is complete after each step.
  std::array<int, kWindowSize + 1> sums{};
  for (int i = 0; i < size; ++i) {
    prefetch(cache_.getSetAddress(tokens[i + TokenList::kPadding]));
    Token& token = tokens[i];
    const WordCache::Entry& entry = cache_.loadEntry(tokens, token);
    token.classes = entry.classes;
    token.profile = entry.profile;
    for (int position = 0; position < kWindowSize; ++position)
      sums[position] = sums[position + 1] + entry.gateScores[position];
    gateScores_[i] = static_cast<int16_t>(sums[0]);
  }
  for (int i = 0; i < kWindowRadius; ++i) gateScores_[size + i] = static_cast<int16_t>(sums[i + 1]);
}

void Tagger::selectCandidates(const TokenList& tokens) {
  const int size = tokens.size();
  candidates_.resize(size);
  size_t count = 0;
  for (int i = 0; i < size; ++i) {
    candidates_[count] = i;
    const int evidence =
        tokens[i].patternTag + int{context_.isInPhrase(i)} + int{getGateScore(i) >= weights_.gateThreshold};
    count += static_cast<size_t>(evidence != 0) & static_cast<size_t>(tokens[i].kind != Kind::kMask);
  }
  candidates_.resize(count);
}

// The candidates are scored in batches, so that their cache misses overlap.
void Tagger::scoreCandidates(const TokenList& tokens) {
  constexpr size_t kBatchSize = Weights::kMaxListCount, kScoresPerCacheLine = 32;
  const size_t stride = weights_.stride;
  scores_.assign(candidates_.size() * stride, 0);
  int prefetchedEnd = 0;
  for (size_t first = 0; first < candidates_.size(); first += kBatchSize) {
    const size_t count = std::min(kBatchSize, candidates_.size() - first);
    std::array<FeatureList, kBatchSize> features;
    for (size_t i = 0; i < count; ++i) {
      const int index = candidates_[first + i];
      for (int next = std::max(prefetchedEnd, index - kWindowRadius); next <= index + kWindowRadius; ++next) {
        const int16_t* window = cache_.getWindowAddress(tokens[next]);
        for (size_t offset = 0; offset < kWindowSize * stride; offset += kScoresPerCacheLine)
          prefetch(window + offset);
      }
      prefetchedEnd = index + kWindowRadius + 1;
      context_.addFeatures(index, features[i]);
      for (const uint32_t hash : features[i]) prefetch(weights_.index.getBucket(hash));
    }
    weights_.addScores(std::span(features).first(count), &scores_[first * stride]);
    for (size_t i = first; i < first + count; ++i) {
      for (int position = 0; position < kWindowSize; ++position) {
        const Token& token = tokens[candidates_[i] + kWindowRadius - position];
        addScoreBlocks(cache_.getScores(cache_.loadEntry(tokens, token), position), &scores_[i * stride],
                       stride);
      }
    }
  }
}

// A run is a sequence of adjacent candidates.
void Tagger::decodeRuns(std::vector<Label>& labels) {
  const size_t stride = weights_.stride;
  for (size_t begin = 0, end = 0; begin < candidates_.size(); begin = end) {
    bool canHaveSpan = false;
    do {
      canHaveSpan = canHaveSpan || weights_.computeMargin(&scores_[end * stride]) <= maxTransitionGain_;
    } while (++end < candidates_.size() && candidates_[end] == candidates_[end - 1] + 1);
    if (!canHaveSpan) continue;
    runScores_.assign(scores_.data() + begin * stride, scores_.data() + end * stride);
    decoder_.decodeLabels(runScores_, std::span(labels).subspan(candidates_[begin], end - begin));
  }
}

void Tagger::labelTokens(const TokenList& tokens, std::vector<Label>& labels) {
  context_.analyzeTokens(tokens, words_);
  labels.assign(tokens.size(), 0);
  withBitInstructions(simd_, [&] {
    selectCandidates(tokens);
    scoreCandidates(tokens);
    decodeRuns(labels);
  });
}

}  // namespace lexitail::deid
