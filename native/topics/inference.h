#pragma once

#include <span>
#include <vector>

#include "runtime/floats.h"
#include "runtime/large_vector.h"
#include "topics/model.h"
#include "topics/stirling.h"

namespace lexitail::topics {

// A model in the form that inference needs. It is immutable, so threads share one.
struct Inference {
  explicit Inference(const Model& model);

  Priors priors;
  StirlingTable stirling;
  Lanes lanes;
  size_t stride;                     // the topic count, rounded up to whole registers
  LargeVector<float> probabilities;  // P(word | topic) at word × stride + topic
};

// Estimates one note's proportions at a time, by zero-order collapsed variational Bayes (Asuncion et al.,
// 2009) with the topics held fixed. It draws no random numbers. Each thread needs its own.
class NoteEstimator {
 public:
  explicit NoteEstimator(const Inference& inference);

  // Returns a proportion for each topic, valid until the next call. The order of `words` has no effect. A
  // note without words gets the prior mean.
  std::span<const double> inferProportions(std::span<const uint32_t> words);
  // The probability that the next word of the last note is `word`.
  double predictWord(uint32_t word) const;

 private:
  struct Run {
    uint32_t word, tokenCount;
    float drawCount;  // the expected number of those tokens that were drawn from a topic
  };

  void collectRuns(std::span<const uint32_t> words);
  // The Pitman–Yor weight of a new table.
  double computeDrawWeight() const;
  template <class Floats>
  void updateRuns();

  const Inference& inference_;
  std::vector<uint32_t> sortedWords_;
  std::vector<Run> runs_;
  double drawCount_ = 0, alphaSum_ = 0;
  LargeVector<float> responsibilities_;                       // P(topic | run) at run × stride + topic
  LargeVector<float> alpha_, counts_, nextCounts_, weights_;  // by topic
  std::vector<double> proportions_;
};

}  // namespace lexitail::topics
