#include "compare/compare.h"

#include "check.h"
#include "compare/lane_counter.h"
#include "compare/saddlepoint.h"

namespace lexitail::test {
namespace {

// Patients have 1 to 3 notes, and each note is in one of 3 groups.
Corpus drawCorpus(uint32_t patientCount) {
  Random random(1, 0, 0);
  Corpus corpus;
  corpus.counts.resize(3000);
  corpus.patientCount = patientCount;
  corpus.droppedCopyCounts.resize(patientCount);
  for (uint32_t patient = 0; patient < patientCount; ++patient) {
    for (uint32_t note = 0; note <= patient % 3; ++note) {
      corpus.noteStarts.push_back(corpus.words.size());
      corpus.patients.push_back(patient);
      corpus.groups.push_back(drawIndex(random, 3));
      corpus.sources.push_back(patient % 64);
      for (uint32_t length = drawIndex(random, 200); length > 0; --length)
        corpus.words.push_back(static_cast<uint32_t>(std::pow(3000, random.drawUniform())));
    }
  }
  corpus.noteStarts.push_back(corpus.words.size());
  return corpus;
}

const Test lanes("compare: every lane has the sum of its rows", [] {
  Random random(2, 0, 0);
  std::vector<LaneBits> masks(64);
  for (LaneBits& mask : masks) {
    for (uint32_t& word : mask.words) word = static_cast<uint32_t>(random.drawBits());
  }
  const std::vector<LaneBits> original = masks;
  transposeBits(std::span(masks).first<kLaneWordBits>());
  transposeBits(std::span(masks).last<kLaneWordBits>());
  LaneCounter counter;
  for (uint32_t size = 0; size <= masks.size(); ++size) {
    std::vector<WordColumns::Entry> column;
    for (uint32_t row = 0; row < size; ++row) column.push_back({row, 1 + drawIndex(random, 1 << size % 12)});
    LaneArray<int32_t> counts;
    counter.setColumn(column);
    counter.countLanes(masks, counts);
    for (size_t lane = 0; lane < kLaneCount; ++lane) {
      uint32_t expected = 0;
      for (const auto [row, count] : column) {
        const LaneBits& bits = original[row / kLaneWordBits * kLaneWordBits + lane / kLaneWordCount];
        expected += (bits.words[lane % kLaneWordCount] >> row % kLaneWordBits & 1) * count;
      }
      check(counts[lane] == static_cast<int32_t>(expected), "the sum of a lane");
    }
  }
});

const Test binomial("compare: the saddlepoint tail follows that of a skewed binomial", [] {
  constexpr double kProbability = 0.1;
  constexpr int kTrialCount = 40;
  DiscreteSum sum;
  sum.addOutcome(1 - kProbability, kProbability);
  sum.addOutcome(-kProbability, 1 - kProbability);
  sum.endTerm(kTrialCount);
  double tail = 0, mass = std::pow(kProbability, kTrialCount);
  for (int k = kTrialCount; k >= 9; --k) {
    tail += mass;
    mass *= k * (1 - kProbability) / ((kTrialCount - k + 1) * kProbability);
    if (k > kTrialCount - 3) continue;
    // On a lattice, the continuous formula exceeds the tail by sinh(t/2) / (t/2), where t is the tilt.
    const double count = k - 0.5;
    const double halfTilt = std::log(count / (kTrialCount - count) * (1 - kProbability) / kProbability) / 2;
    checkNear(sum.computeLogPValue(count - kTrialCount * kProbability),
              std::log(2 * tail * std::sinh(halfTilt) / halfTilt), 0.05, "ln p");
  }
});

const Test threads("compare: many threads give the result of one", [] {
  const Corpus corpus = drawCorpus(800);
  JobContext job;
  const Comparison expected = compareGroups(corpus, {{0}, 600, std::nullopt, 1, 1}, job);
  const Comparison actual = compareGroups(corpus, {{0}, 600, std::nullopt, 1, 7}, job);
  check(expected.sharedUnitCount > 0 && actual.xmin == expected.xmin, "the common xmin");
  check(actual.words.counts == expected.words.counts, "the word counts");
  for (size_t i = 0; i <= 600; ++i) {
    check(actual.replicates[i].divergence == expected.replicates[i].divergence &&
              actual.replicates[i].sides[1].alpha == expected.replicates[i].sides[1].alpha,
          "a replicate");
  }
});

}  // namespace
}  // namespace lexitail::test
