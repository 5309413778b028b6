#include "classify/linear.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "runtime/parallel.h"

namespace lexitail::learning {
namespace {

// Of the objective's relative decrease in one iteration. An SVM's AUC has converged long before its weights.
constexpr double kLogisticTolerance = 1e-5, kSvmTolerance = 1e-3;
constexpr size_t kEntriesPerTask = 1 << 16;

// The loss of one note, and its first two derivatives by the score.
struct LossTerms {
  double value, slope, curvature;
};

double computeLogLoss(double logOdds, bool label) {
  const double negativeMargin = label ? -logOdds : logOdds;
  return std::max(negativeMargin, 0.0) + std::log1p(std::exp(-std::abs(negativeMargin)));
}

LossTerms computeLossTerms(Loss loss, double score, bool label) {
  if (loss == Loss::kLogistic) {
    const double p = computeSigmoid(score);
    return {computeLogLoss(score, label), p - (label ? 1 : 0), p * (1 - p)};
  }
  const double sign = label ? 1 : -1, shortfall = std::max(0.0, 1 - sign * score);
  return {shortfall * shortfall, -2 * sign * shortfall, shortfall > 0 ? 2.0 : 0.0};
}

// Sums `visit(row)` over the rows of a matrix, in an order that depends only on its size.
template <class Visit>
double sumRows(size_t rowCount, size_t entryCount, unsigned threads, const JobContext& job,
               const Visit& visit) {
  std::vector<double> sums(1 + entryCount / kEntriesPerTask);
  parallelForSlices(rowCount, sums.size(), threads, job, [&](size_t slice, size_t begin, size_t end) {
    double sum = 0;
    for (size_t row = begin; row < end; ++row) sum += visit(row);
    sums[slice] = sum;
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace

double sumIndexedValues(const double* values, std::span<const uint32_t> indices) {
  std::array<double, 4> sums{};
  size_t i = 0;
  for (; i + 4 <= indices.size(); i += 4) {
    for (size_t lane = 0; lane < 4; ++lane) sums[lane] += values[indices[i + lane]];
  }
  for (; i < indices.size(); ++i) sums[0] += values[indices[i]];
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

double computeSigmoid(double logOdds) { return 1 / (1 + std::exp(-logOdds)); }

double computeWordScale(std::span<const double> squaredIdfs, std::span<const uint32_t> features) {
  return features.empty() ? 0 : 1 / std::sqrt(sumIndexedValues(squaredIdfs.data(), features));
}

// The idf is scaled to 1 for a feature that occurs in √n of the n notes, so that a penalty has the same
// effect for any n.
LinearLearner::LinearLearner(const Examples& examples, Loss loss, unsigned threads, JobContext& job)
    : examples_(examples),
      loss_(loss),
      notesByFeature_(examples.features.computeTranspose(job)),
      wordScales_(examples.labels.size(), 1),
      threads_(threads),
      job_(job) {
  const auto noteCount = static_cast<double>(examples.labels.size());
  for (size_t feature = 0; feature < notesByFeature_.getRowCount(); ++feature) {
    const double documentFrequency = std::max(1.0, static_cast<double>(notesByFeature_[feature].size()));
    const double idf = std::log1p(noteCount / documentFrequency) / std::log1p(std::sqrt(noteCount));
    squaredIdfs_.push_back(idf * idf);
  }
  if (loss != Loss::kSquaredHinge) return;
  sumRows(wordScales_.size(), examples.features.entries.size(), threads, job, [&](size_t note) {
    return wordScales_[note] = computeWordScale(squaredIdfs_, examples.features[note]);
  });
}

double LinearLearner::computeScore(const Vector& weights, size_t note, const Bins& bins) const {
  const std::span<const float> dense = examples_.dense[note];
  const double* const denseWeights = weights.data() + squaredIdfs_.size();
  return weights.back() + wordScales_[note] * sumIndexedValues(weights.data(), examples_.features[note]) +
         std::transform_reduce(dense.begin(), dense.end(), denseWeights, 0.0) +
         sumIndexedValues(denseWeights + dense.size(),
                          std::span(bins.indices).subspan(note * bins.columnCount, bins.columnCount));
}

void LinearLearner::sumByFeature(Vector noteValues, bool squaresFeatures, const Bins& bins,
                                 Vector& sums) const {
  const DenseMatrix& dense = examples_.dense;
  const std::span otherSums = std::span(sums).subspan(squaredIdfs_.size());
  std::vector<Vector> parts(1 + (dense.values.size() + bins.indices.size()) / kEntriesPerTask,
                            Vector(otherSums.size()));
  parallelForSlices(noteValues.size(), parts.size(), threads_, job_,
                    [&](size_t slice, size_t begin, size_t end) {
                      double* const part = parts[slice].data();
                      for (size_t note = begin; note < end; ++note) {
                        const double value = noteValues[note];
                        if (value == 0) continue;
                        const std::span<const float> row = dense[note];
                        for (size_t i = 0; i < row.size(); ++i)
                          part[i] += value * row[i] * (squaresFeatures ? row[i] : 1);
                        for (size_t i = 0; i < bins.columnCount; ++i)
                          part[row.size() + bins.indices[note * bins.columnCount + i]] += value;
                        parts[slice].back() += value;
                        noteValues[note] *= wordScales_[note] * (squaresFeatures ? wordScales_[note] : 1);
                      }
                    });
  std::fill(otherSums.begin(), otherSums.end(), 0);
  for (const Vector& part : parts) {
    for (size_t i = 0; i < part.size(); ++i) otherSums[i] += part[i];
  }
  sumRows(squaredIdfs_.size(), notesByFeature_.entries.size(), threads_, job_, [&](size_t feature) {
    return sums[feature] = sumIndexedValues(noteValues.data(), notesByFeature_[feature]);
  });
}

Vector LinearLearner::fitWeights(double penalty, Vector start, std::span<const uint8_t> isIncluded,
                                 const Bins& bins) const {
  const std::vector<uint8_t>& labels = examples_.labels;
  Vector penalties(squaredIdfs_.size() + examples_.dense.columnCount + bins.binCount + 1, penalty);
  for (size_t i = 0; i < squaredIdfs_.size(); ++i) penalties[i] /= squaredIdfs_[i];
  penalties.back() = 0;
  if (start.empty()) {
    std::array<double, 2> counts{};
    for (size_t note = 0; note < labels.size(); ++note) counts[labels[note]] += isIncluded[note];
    start.resize(penalties.size());
    start.back() = loss_ == Loss::kLogistic ? std::log(counts[1] / counts[0])
                                            : (counts[1] - counts[0]) / (counts[1] + counts[0]);
  }

  // Returns the loss, and writes the gradient or the Hessian's diagonal of the loss to `sums`.
  const auto sumLossTerms = [&](const Vector& weights, bool sumsCurvature, Vector& sums) {
    Vector noteValues(labels.size());
    const size_t entryCount =
        examples_.features.entries.size() + examples_.dense.values.size() + bins.indices.size();
    const double loss = sumRows(labels.size(), entryCount, threads_, job_, [&](size_t note) {
      if (isIncluded[note] == 0) return 0.0;
      const LossTerms terms = computeLossTerms(loss_, computeScore(weights, note, bins), labels[note] != 0);
      noteValues[note] = sumsCurvature ? terms.curvature : terms.slope;
      return terms.value;
    });
    sumByFeature(std::move(noteValues), sumsCurvature, bins, sums);
    return loss;
  };
  Vector hessianDiagonal(start.size());
  sumLossTerms(start, true, hessianDiagonal);
  for (size_t i = 0; i < penalties.size(); ++i) hessianDiagonal[i] += penalties[i];
  hessianDiagonal.back() += penalty;
  const auto evaluateObjective = [&](const Vector& weights, Vector& gradient) {
    double objective = sumLossTerms(weights, false, gradient);
    for (size_t i = 0; i < penalties.size(); ++i) {
      gradient[i] += penalties[i] * weights[i];
      objective += penalties[i] * weights[i] * weights[i] / 2;
    }
    return objective;
  };
  Vector weights = minimizeLoss(evaluateObjective, std::move(start), hessianDiagonal,
                                loss_ == Loss::kLogistic ? kLogisticTolerance : kSvmTolerance);
  job_.advance();
  return weights;
}

// Platt's targets, slightly inside (0, 1), keep the fit finite if the scores separate the classes.
Calibration fitCalibration(std::span<const double> scores, std::span<const uint8_t> labels,
                           const JobContext& job) {
  const auto noteCount = static_cast<double>(labels.size());
  const double positiveCount = std::accumulate(labels.begin(), labels.end(), 0.0);
  const double mean = std::accumulate(scores.begin(), scores.end(), 0.0) / noteCount;
  const auto evaluateLoss = [&](const Vector& coefficients, Vector& gradient) {
    job.throwIfStopped();
    double sum = 0;
    gradient = {0, 0};
    for (size_t i = 0; i < labels.size(); ++i) {
      const double target =
          labels[i] != 0 ? (positiveCount + 1) / (positiveCount + 2) : 1 / (noteCount - positiveCount + 2);
      const double logOdds = coefficients[0] + coefficients[1] * (scores[i] - mean),
                   residual = computeSigmoid(logOdds) - target;
      sum += computeLogLoss(logOdds, false) - target * logOdds;
      gradient[0] += residual;
      gradient[1] += residual * (scores[i] - mean);
    }
    return sum;
  };
  Vector optimum = minimizeLoss(evaluateLoss, {mean, 1}, {positiveCount, positiveCount}, 1e-10), gradient;
  // Held-out scores of uninformative features are anticorrelated with the labels, which is no reason to
  // invert them.
  if (optimum[1] < 0) optimum = {std::log(positiveCount / (noteCount - positiveCount)), 0};
  return {optimum[0] - optimum[1] * mean, optimum[1], evaluateLoss(optimum, gradient)};
}

}  // namespace lexitail::learning
