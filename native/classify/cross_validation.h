#pragma once

#include "classify/linear.h"

namespace lexitail::learning {

inline constexpr size_t kFoldCount = 5;

// A model whose scores are calibrated log-odds.
struct LinearFit {
  Vector weights;
  Vector squaredIdfs;
  double penalty = 0;
  // By note, from the fit that excluded its fold. The log-odds are the calibrated scores.
  Vector heldOutScores, heldOutLogOdds;
};

struct FitOptions {
  std::span<const uint8_t> folds;  // by note. Each fold must have both classes.
  unsigned threads;
};

// Logistic regression on the notes for which `isIncluded` is 1; the others get held-out scores too. The
// weights are the mean of the folds' fits. A strong penalty ranks notes best but shrinks the range of the
// scores, so they are then calibrated. Advances `job` by kFoldCount.
LinearFit fitLogistic(const Examples& examples, std::span<const uint8_t> isIncluded, double penalty,
                      const FitOptions& options, JobContext& job);

// A support vector machine, fitted to all the notes with the one of `penalties` whose calibrated held-out
// scores have the lowest log-loss. `bins` has an encoding for each fold, made without that fold's labels, and
// then one for the final fit. Advances `job` by kFoldCount for each penalty, and by one more.
LinearFit fitSvm(const Examples& examples, std::span<const Bins> bins, std::span<const double> penalties,
                 const FitOptions& options, JobContext& job);

}  // namespace lexitail::learning
