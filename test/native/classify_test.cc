#include "check.h"
#include "classify/forest.h"
#include "classify/linear.h"
#include "runtime/random.h"

namespace lexitail::test {
namespace {

using namespace learning;

// Feature j < 200 has probability 1 / (j + 2). The last 12 features are the low bits of the note's index,
// which make the first 4096 notes distinct.
Examples createExamples(uint32_t noteCount) {
  Random random(1, 0, 0);
  Examples examples;
  examples.features.columnCount = 212;
  for (uint32_t note = 0; note < noteCount; ++note) {
    std::vector<uint32_t> row;
    for (uint32_t j = 0; j < 212; ++j) {
      if (j < 200 ? random.drawUniform() * (j + 2) < 1 : (note >> (j - 200) & 1) != 0) row.push_back(j);
    }
    examples.labels.push_back(random.drawUniform() < (!row.empty() && row[0] == 0 ? 0.8 : 0.1) ? 1 : 0);
    examples.features.addRow(row);
  }
  return examples;
}

const Test odds("classify: without a penalty, one feature's weight is its log odds ratio", [] {
  Examples examples;
  examples.features.columnCount = 1;
  for (uint32_t i = 0; i < 41; ++i) {
    examples.features.addRow(i < 10 ? std::vector<uint32_t>{0} : std::vector<uint32_t>{});
    examples.labels.push_back(i < 8 || i >= 35 ? 1 : 0);
  }
  JobContext job;
  std::vector<uint8_t> isIncluded(41, 1);
  isIncluded.back() = 0;
  const Vector weights = LinearLearner(examples, Loss::kLogistic, 1, job).fitWeights(1e-9, {}, isIncluded);
  checkNear(weights[1], std::log(5.0 / 25), 1e-2, "the intercept");
  checkNear(weights[0], std::log(8.0 / 2 / (5.0 / 25)), 1e-2, "the weight");
});

const Test stationary("classify: the fit is a stationary point, and is the same on 1 and 4 threads", [] {
  const Examples examples = createExamples(20'000);
  JobContext job;
  const std::vector<uint8_t> allNotes(20'000, 1);
  const LinearLearner learner(examples, Loss::kLogistic, 4, job);
  const Vector weights = learner.fitWeights(50, {}, allNotes);
  check(weights == LinearLearner(examples, Loss::kLogistic, 1, job).fitWeights(50, {}, allNotes),
        "equal weights");
  double residual = 0, documentFrequency = 0;
  for (size_t note = 0; note < examples.labels.size(); ++note) {
    if (examples.features[note].empty() || examples.features[note][0] != 0) continue;
    residual += examples.labels[note] - computeSigmoid(learner.computeScore(weights, note));
    ++documentFrequency;
  }
  const double idf = std::log1p(20'000 / documentFrequency) / std::log1p(std::sqrt(20'000));
  checkNear(50 * weights[0] / (idf * idf) / residual, 1, 0.02,
            "the ratio of the penalty gradient to the likelihood gradient");
});

// With n notes of each class at x = ±1, the objective is 2n (1 - w)² + penalty · w² / 2.
const Test margin("classify: an SVM's weight for symmetric classes is 4n / (4n + penalty)", [] {
  constexpr size_t kClassSize = 40'000;
  Examples examples;
  examples.dense.columnCount = 1;
  Bins bins{1, 2, {}};
  for (uint32_t note = 0; note < 2 * kClassSize; ++note) {
    examples.features.addRow({});
    examples.labels.push_back(note % 2);
    examples.dense.values.push_back(note % 2 == 0 ? -1 : 1);
    bins.indices.push_back(note / 2 % 2);
  }
  JobContext job;
  const Vector weights = LinearLearner(examples, Loss::kSquaredHinge, 4, job)
                             .fitWeights(kClassSize, {}, std::vector<uint8_t>(2 * kClassSize, 1), bins);
  checkNear(weights[0], 0.8, 1e-4, "the weight");
  checkNear(std::abs(weights[1]) + std::abs(weights[2]) + std::abs(weights[3]), 0, 1e-4, "the other weights");
});

const Test memorized("classify: a tree of unlimited depth classifies its in-bag notes correctly", [] {
  const Examples examples = createExamples(2000);
  JobContext job;
  const Forest forest(growForest(examples, {30, 1, 4}, job), 212);
  double correctCount = 0;
  for (size_t note = 0; note < 2000; ++note) {
    std::vector<uint8_t> presenceFlags(212);
    for (const uint32_t feature : examples.features[note]) presenceFlags[feature] = 1;
    const double p = forest.predictProbability(presenceFlags.data());
    checkNear(30 * p, std::round(30 * p), 1e-9, "the votes of pure leaves");
    correctCount += (p > 0.5) == (examples.labels[note] != 0) ? 1 : 0;
  }
  check(correctCount > 1960,
        "expected over 1960 correct votes, since each note is in-bag for 63% of the trees");
});

}  // namespace
}  // namespace lexitail::test
