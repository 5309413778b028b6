#include "classify/cross_validation.h"

#include <algorithm>

#include "runtime/parallel.h"

namespace lexitail::learning {
namespace {

std::vector<uint8_t> excludeFold(std::span<const uint8_t> isIncluded, std::span<const uint8_t> folds,
                                 size_t fold) {
  std::vector<uint8_t> result(folds.size());
  for (size_t note = 0; note < folds.size(); ++note)
    result[note] = folds[note] == fold ? 0 : isIncluded[note];
  return result;
}

void applyCalibration(const Calibration& calibration, LinearFit& fit) {
  for (double& weight : fit.weights) weight *= calibration.slope;
  fit.weights.back() += calibration.intercept;
  for (const double score : fit.heldOutScores) fit.heldOutLogOdds.push_back(calibration(score));
}

}  // namespace

LinearFit fitLogistic(const Examples& examples, std::span<const uint8_t> isIncluded, double penalty,
                      const FitOptions& options, JobContext& job) {
  const LinearLearner learner(examples, Loss::kLogistic, options.threads, job);
  LinearFit fit{Vector(examples.features.columnCount + 1), {}, penalty, Vector(isIncluded.size()), {}};
  Vector weights;
  for (size_t fold = 0; fold < kFoldCount; ++fold) {
    weights = learner.fitWeights(penalty, weights, excludeFold(isIncluded, options.folds, fold));
    for (size_t note = 0; note < isIncluded.size(); ++note) {
      if (options.folds[note] == fold) fit.heldOutScores[note] = learner.computeScore(weights, note);
    }
    for (size_t i = 0; i < weights.size(); ++i) fit.weights[i] += weights[i] / kFoldCount;
  }
  Vector scores;
  std::vector<uint8_t> labels;
  for (size_t note = 0; note < isIncluded.size(); ++note) {
    if (isIncluded[note] == 0) continue;
    scores.push_back(fit.heldOutScores[note]);
    labels.push_back(examples.labels[note]);
  }
  applyCalibration(fitCalibration(scores, labels, job), fit);
  return fit;
}

LinearFit fitSvm(const Examples& examples, std::span<const Bins> bins, std::span<const double> penalties,
                 const FitOptions& options, JobContext& job) {
  // The folds run concurrently, and share the threads.
  const LinearLearner learner(examples, Loss::kSquaredHinge, (options.threads + kFoldCount - 1) / kFoldCount,
                              job);
  const std::vector<uint8_t> allNotes(examples.labels.size(), 1);
  std::vector<Vector> scoresByPenalty(penalties.size(), Vector(allNotes.size()));
  parallelForEach(kFoldCount, options.threads, job, [&](size_t fold) {
    const std::vector<uint8_t> isIncluded = excludeFold(allNotes, options.folds, fold);
    Vector weights;
    for (size_t i = 0; i < penalties.size(); ++i) {
      weights = learner.fitWeights(penalties[i], weights, isIncluded, bins[fold]);
      for (size_t note = 0; note < allNotes.size(); ++note) {
        if (isIncluded[note] == 0) scoresByPenalty[i][note] = learner.computeScore(weights, note, bins[fold]);
      }
    }
  });
  std::vector<Calibration> calibrations(penalties.size());
  for (size_t i = 0; i < penalties.size(); ++i)
    calibrations[i] = fitCalibration(scoresByPenalty[i], examples.labels, job);
  const size_t best = std::ranges::min_element(calibrations, {}, &Calibration::loss) - calibrations.begin();
  LinearFit fit{learner.fitWeights(penalties[best], {}, allNotes, bins[kFoldCount]),
                learner.getSquaredIdfs(),
                penalties[best],
                std::move(scoresByPenalty[best]),
                {}};
  applyCalibration(calibrations[best], fit);
  return fit;
}

}  // namespace lexitail::learning
