#pragma once

#include "classify/matrix.h"
#include "math/lbfgs.h"

namespace lexitail::learning {

// Uses four accumulators to break the dependency chain between additions.
double sumIndexedValues(const double* values, std::span<const uint32_t> indices);
double computeSigmoid(double logOdds);

enum class Loss : uint8_t {
  kLogistic,
  // The loss of a support vector machine. Each note's vector of idf-weighted words is scaled to unit length.
  kSquaredHinge,
};

// A one-hot encoding of some columns: for each note in turn, the index of one bin for each column.
struct Bins {
  size_t columnCount = 0, binCount = 0;
  std::vector<uint32_t> indices;
};

// Fits linear models to `examples`. A weight vector has an entry for each word feature, then for each dense
// feature, then for each bin, and then the intercept. The results do not depend on `threads`.
class LinearLearner {
 public:
  LinearLearner(const Examples& examples, Loss loss, unsigned threads, JobContext& job);

  // Minimizes Σ loss + penalty · Σ (w / idf)² / 2 over the notes for which `isIncluded` is 1, which must have
  // both classes. The second sum excludes the intercept, and idf is 1 except for words. This is the L2
  // penalty on words scaled by their inverse document frequency. `start` may be empty. Advances `job` by one.
  Vector fitWeights(double penalty, Vector start, std::span<const uint8_t> isIncluded,
                    const Bins& bins = {}) const;
  double computeScore(const Vector& weights, size_t note, const Bins& bins = {}) const;
  // By word feature.
  const Vector& getSquaredIdfs() const { return squaredIdfs_; }

 private:
  // For each weight, the sum over the notes of `noteValues` times its feature, or its feature's square.
  void sumByFeature(Vector noteValues, bool squaresFeatures, const Bins& bins, Vector& sums) const;

  const Examples& examples_;
  Loss loss_;
  SparseMatrix notesByFeature_;
  Vector squaredIdfs_;
  Vector wordScales_;  // by note: the value of each word feature that it has
  unsigned threads_;
  JobContext& job_;
};

// The value of each of a note's word features under Loss::kSquaredHinge.
double computeWordScale(std::span<const double> squaredIdfs, std::span<const uint32_t> features);

// Maps scores to log-odds.
struct Calibration {
  double operator()(double score) const { return intercept + slope * score; }
  double intercept, slope;
  double loss;  // the log-loss of the scores that it was fitted to
};

// Platt scaling. `labels` must have both classes. The slope is never negative.
Calibration fitCalibration(std::span<const double> scores, std::span<const uint8_t> labels,
                           const JobContext& job);

}  // namespace lexitail::learning
