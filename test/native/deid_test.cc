#include "check.h"
#include "deid_support.h"
#include "runtime/parallel.h"
#include "runtime/random.h"

namespace lexitail::test {
namespace {

using namespace deid;

// The score of a path, or a very low one if an inside label does not continue its span.
float scorePath(std::span<const Label> labels, const std::vector<float>& scores,
                const std::vector<float>& transitions, size_t labelCount) {
  float total = 0;
  Label previous = 0;
  for (size_t i = 0; i < labels.size(); previous = labels[i++]) {
    if (isInsideLabel(labels[i]) && previous != labels[i] && previous != labels[i] - 1) return -1e9F;
    total +=
        scores[i * computeStride(labelCount) + labels[i]] + transitions[labels[i] * labelCount + previous];
  }
  return total + transitions[previous];
}

const Test decoderTest("the decoder finds the best path, as exhaustive search does", [] {
  constexpr size_t kLabelCount = 5, kPathCount = 625;
  Random random(1, 0, 0);
  for (int trial = 0; trial < 50; ++trial) {
    std::array<Label, 4> labels{}, path{};
    std::vector<float> scores(labels.size() * computeStride(kLabelCount)),
        transitions(kLabelCount * kLabelCount);
    for (auto* values : {&scores, &transitions})
      for (float& value : *values) value = static_cast<float>(random.drawBits() % 100);
    float best = 0;
    for (size_t number = 0; number < kPathCount; ++number) {
      for (size_t i = 0, rest = number; i < path.size(); ++i, rest /= kLabelCount)
        path[i] = rest % kLabelCount;
      best = std::max(best, scorePath(path, scores, transitions, kLabelCount));
    }
    Decoder decoder;
    decoder.setTransitions(transitions, kLabelCount);
    std::vector<float> overwrittenScores = scores;
    decoder.decodeLabels(overwrittenScores, labels);
    checkNear(scorePath(labels, scores, transitions, kLabelCount), best, 0, "the score of the path");
  }
});

const Test threadTest("threads train the same tagger, and share it", [] {
  const std::string weights = trainExampleWeights(3);
  check(weights == trainExampleWeights(1), "the weights depend on the thread count");
  FinderPool pool(createExampleModel(weights));
  const JobContext job;
  parallelForEach(100, 3, job, [&](size_t /*index*/) {
    const std::vector spans = pool.findIdentifiers("Seen by Dr. Uma Roth for pain. MRN 12345", {}).spans;
    check(spans.size() == 2 && spans[0].start == 12 && spans[0].end == 20 && spans[1].start == 35,
          "expected the name and the number");
  });
});

const Test boundsTest("patterns stay inside any sequence of their parts", [] {
  const std::vector<std::string> parts{"1",   "12",  "93", "555", "2020", "12345", "July", "may", "mg",
                                       "MRN", "tel", "NY", "Dr",  "th",   "of",    "www",  "com", "yo",
                                       "a",   " ",   " ",  "/",   "-",    ".",     ":",    "(",   ")",
                                       "+",   "@",   "'",  "[**", "**]",  "\xC3"};
  FinderPool pool(createExampleModel(trainExampleWeights(1)));
  Random random(1, 0, 0);
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text;
    for (size_t count = random.drawBits() % 16; count > 0; --count)
      text += parts[random.drawBits() % parts.size()];
    const std::vector knownValues{parts[random.drawBits() % parts.size()]};
    check(areSpansValid(pool.findIdentifiers(text, knownValues).spans, text), "invalid spans in " + text);
  }
});

}  // namespace
}  // namespace lexitail::test
