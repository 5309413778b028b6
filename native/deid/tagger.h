#pragma once

#include <vector>

#include "deid/word_cache.h"

namespace lexitail::deid {

// A linear sequence tagger. Each thread needs its own.
class Tagger {
 public:
  // The arguments must outlive it.
  Tagger(const WordList& words, const Weights& weights);

  // Classifies the tokens, and computes their gate scores.
  void classifyTokens(TokenList& tokens);
  int16_t getGateScore(int i) const { return gateScores_[i + kWindowRadius]; }
  // Replaces `labels` with those of the tokens, which must be classified and have their pattern tags.
  void labelTokens(const TokenList& tokens, std::vector<Label>& labels);

 private:
  void selectCandidates(const TokenList& tokens);
  void scoreCandidates(const TokenList& tokens);
  void decodeRuns(std::vector<Label>& labels);

  const WordList& words_;
  const Weights& weights_;
  const Simd simd_ = detectSimd();
  WordCache cache_;
  std::vector<int16_t> gateScores_;
  std::vector<int> candidates_;  // the indices of the tokens that pass the gate
  std::vector<int16_t> scores_;  // by candidate and label
  std::vector<float> runScores_;
  ContextFeatures context_;
  Decoder decoder_;
  int maxTransitionGain_ = 0;
};

}  // namespace lexitail::deid
