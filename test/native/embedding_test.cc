#include <algorithm>
#include <numeric>

#include "check.h"
#include "embedding/concordance.h"
#include "embedding/trainer.h"

// Training shares its rows between threads without locks, by design. ThreadSanitizer suppresses races in the
// two files that access them, and reports all others.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::visibility("default")]] const char* __tsan_default_suppressions() {
  return "race:window_step.h\nrace:window_rows.h\n";
}

namespace lexitail::test {
namespace {

std::vector<Lanes> listSupportedLanes() {
  std::vector<Lanes> supported{Lanes::k4, Lanes::k8, Lanes::k16};
  std::erase_if(supported, [](Lanes lanes) { return lanes > detectFloatLanes(); });
  return supported;
}

// Notes of two sentences. Even-numbered notes use words 0 to 9, and odd-numbered notes 10 to 19. Each note
// ends with words 20 and 21.
Corpus createTwoTopicCorpus(size_t noteCount) {
  Corpus corpus;
  Random random(1, 0, 0);
  corpus.counts.resize(22);
  for (size_t word = 0; word < corpus.counts.size(); ++word)
    corpus.vocabulary.internText(std::to_string(word));
  for (size_t note = 0; note <= noteCount; ++note) {
    corpus.noteStarts.push_back(corpus.words.size());
    corpus.sentenceStarts.push_back(corpus.words.size());
    if (note == noteCount) break;
    corpus.groups.push_back(0);
    for (int i = 0; i < 18; ++i) corpus.words.push_back(10 * (note % 2) + random.drawBits() % 10);
    corpus.sentenceStarts.push_back(corpus.words.size());
    corpus.words.insert(corpus.words.end(), {20, 21});
  }
  for (const uint32_t word : corpus.words) ++corpus.counts[word];
  return corpus;
}

void checkStep(Lanes lanes, size_t dimensions, size_t count) {
  constexpr size_t kStride = 112;
  constexpr float kRate = 0.5;
  Random random(dimensions, count, 0);
  LargeVector<float> values((kOutputsPerStep + count) * kStride);
  std::vector<float*> rows;
  for (size_t offset = 0; offset < values.size(); offset += kStride) {
    rows.push_back(&values[offset]);
    std::generate_n(rows.back(), dimensions,
                    [&] { return static_cast<float>(3 * random.drawUniform() - 1.5); });
  }
  std::vector<double> expected(values.begin(), values.end());
  for (size_t x = kOutputsPerStep; x < rows.size(); ++x) {
    for (size_t y = 0; y < kOutputsPerStep; ++y) {
      const double product = std::inner_product(rows[x], rows[x] + dimensions, rows[y], 0.);
      const double gradient = kRate * ((y == 0 ? 1 : 0) - 1 / (1 + std::exp(-product)));
      for (size_t i = 0; i < dimensions; ++i) {
        expected[x * kStride + i] += gradient * rows[y][i];
        expected[y * kStride + i] += gradient * rows[x][i];
      }
    }
  }
  WindowStep step(dimensions, count);
  const OutputRows outputs(rows.data(), kOutputsPerStep);
  dispatchFloats(lanes, [&]<class Floats>() LEXITAIL_INLINE {
    step.applyGradient<Floats>(std::span(rows).subspan(kOutputsPerStep), outputs, true, kRate, outputs);
  });
  for (size_t i = 0; i < values.size(); ++i) checkNear(values[i], expected[i], 5e-4, "a weight");
}

const Test step("embedding: a step matches the exact gradient on every instruction set", [] {
  for (const Lanes lanes : listSupportedLanes()) {
    for (const size_t dimensions : {2, 17, 100}) {
      for (const size_t count : {1, 2, 5, 11, 20}) checkStep(lanes, dimensions, count);
    }
  }
});

const Test negatives("embedding: negatives are drawn in proportion to count^0.75", [] {
  const std::vector<uint64_t> counts{10'000, 256, 81, 16, 1};
  const std::vector<double> weights{1000, 64, 27, 8, 1};
  const NegativeSampler sampler(counts);
  Random random(1, 0, 0);
  std::vector<double> drawCounts(counts.size());
  for (int i = 0; i < 220'000; ++i) ++drawCounts[sampler.drawTerm(random)];
  for (size_t i = 0; i < counts.size(); ++i)
    checkNear(drawCounts[i], 200 * weights[i], 4 * std::sqrt(200 * weights[i]), "a term's draws");
});

const Test phrases("embedding: phrase detection is the same on 1 and 5 threads", [] {
  const Corpus corpus = createTwoTopicCorpus(16'000);
  JobContext job;
  const TermStream stream = findPhrases(corpus, {.passes = 2, .threshold = 10, .threads = 5}, job);
  check(stream.joinedPairs == std::vector<std::string>{"20 21\n", ""}, "expected the single phrase 20 21");
  check(stream.counts[22] == 16'000 && stream.counts[20] == 0,
        "expected the words' counts to move to the phrase");
  check(stream.ids == findPhrases(corpus, {.passes = 2, .threshold = 10, .threads = 1}, job).ids,
        "the terms");
});

const Test topics("embedding: lock-free parallel training separates two topics on every instruction set", [] {
  JobContext job;
  const TermStream stream =
      findPhrases(createTwoTopicCorpus(900), {.passes = 1, .threshold = 10, .threads = 1}, job);
  for (const Lanes lanes : listSupportedLanes()) {
    const SkipGramOptions options{.dimensions = 9,
                                  .window = 3,
                                  .negatives = 7,
                                  .epochs = 1,
                                  .minCount = 1,
                                  .subsample = 0,
                                  .rate = 0.025,
                                  .seed = 1,
                                  .threads = 3,
                                  .lanes = lanes};
    const Vectors vectors = trainSkipGram(stream, options, job).vectors;
    const std::vector query{vectors.getTerms().find("3").value_or(0)};
    for (const auto& [term, cosine] : vectors.findNearest(query, 9, job))
      check(vectors.getTerms()[term].size() == 1, "expected a neighbour from the same topic");
  }
});

const Test phraseSearch("embedding: a phrase is found within sentences only", [] {
  const JobContext job;
  const Concordance concordance(std::make_shared<const Corpus>(createTwoTopicCorpus(100)), job);
  const auto occurrences = concordance.findPhrase("20\t21", 4, job);
  check(occurrences.count == 100 && occurrences.noteCount == 100,
        "expected one occurrence in each of 100 notes");
  check(occurrences.sampledNotes == std::vector<uint32_t>{0, 25, 50, 75}, "expected an evenly spaced sample");
  for (const char* phrase : {"3\t20", "21\t3", "21\t21\t21", "20\tx", ""})
    check(concordance.findPhrase(phrase, 4, job).count == 0, phrase);
});

}  // namespace
}  // namespace lexitail::test
