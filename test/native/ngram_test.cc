#include <memory>

#include "check.h"
#include "corpus/term_counts.h"
#include "ngram/arpa_reader.h"
#include "ngram/arpa_writer.h"
#include "ngram/generate.h"
#include "ngram/kneser_ney.h"
#include "ngram/score.h"
#include "runtime/random.h"

namespace lexitail::test {
namespace {

// Notes of 0 to 39 words. Some words exceed the inline sizes of WordIndex and ArpaWriter.
Corpus createRandomCorpus(size_t noteCount) {
  Corpus corpus;
  Random random(1, 0, 0);
  for (size_t note = 0; note < noteCount; ++note) {
    corpus.noteStarts.push_back(corpus.words.size());
    corpus.groups.push_back(0);
    for (uint64_t remainingWords = random.drawBits() % 40; remainingWords > 0; --remainingWords) {
      const auto rank = static_cast<size_t>(std::exp(6 * random.drawUniform()));
      corpus.words.push_back(
          corpus.vocabulary.internText(std::string(rank % 23, 'w') + std::to_string(rank)));
    }
  }
  corpus.noteStarts.push_back(corpus.words.size());
  return corpus;
}

std::string formatArpa(const std::shared_ptr<const ngram::LanguageModel>& model, unsigned threads) {
  ngram::ArpaWriter writer(model, threads);
  std::string text;
  do {
    writer.formatNextBatch({});
    for (const std::string_view segment : writer.getBatchText()) text += segment;
  } while (!writer.getBatchText().empty());
  return text;
}

std::shared_ptr<const ngram::LanguageModel> trainModel(const Corpus& corpus, size_t order, unsigned threads) {
  JobContext job;
  return std::make_shared<const ngram::LanguageModel>(
      ngram::trainKneserNey(corpus, order, threads, job).model);
}

double computeLogProbability(const ngram::LanguageModel& model, const Corpus& corpus, unsigned threads) {
  JobContext job;
  return ngram::scoreCorpus(model, corpus, 1, 0, threads, job)[0].knownLogProbability;
}

const Test threads("ngram: results are the same on 1 and 7 threads", [] {
  const Corpus corpus = createRandomCorpus(3000);
  const auto serialModel = trainModel(corpus, 4, 1);
  const auto parallelModel = trainModel(corpus, 4, 7);
  check(formatArpa(serialModel, 1) == formatArpa(parallelModel, 7), "the files");
  check(computeLogProbability(*serialModel, corpus, 1) == computeLogProbability(*parallelModel, corpus, 7),
        "the scores");
  JobContext job;
  check(ngram::generateNotes(*serialModel, {{"x"}, 50, 30, 1, 1}, job) ==
            ngram::generateNotes(*parallelModel, {{"x"}, 50, 30, 1, 7}, job),
        "the generated notes");
});

const Test splitInput("ngram: an ARPA file round-trips when it is split at any byte", [] {
  for (const auto& [noteCount, chunkBytes] : {std::pair<size_t, size_t>{5, 1}, {40, 61}, {1500, 1 << 20}}) {
    const Corpus corpus = createRandomCorpus(noteCount);
    const auto model = trainModel(corpus, 6, 2);
    std::vector<uint32_t> counts;
    for (const ngram::Level& level : model->levels) counts.push_back(level.size());
    const std::string text = formatArpa(model, 2);
    ngram::ArpaReader reader(counts, 1, 5);
    for (size_t offset = 0; offset < text.size(); offset += chunkBytes)
      reader.readBytes(text.substr(offset, chunkBytes), {});
    checkNear(
        computeLogProbability(reader.finishModel({}), corpus, 2) / computeLogProbability(*model, corpus, 2),
        1, 1e-6, "the score's ratio");
  }
});

const Test terms("plan: parallel term counts match a linear search", [] {
  const Corpus corpus = createRandomCorpus(500);
  double expected = 0;
  for (size_t note = 0; note < corpus.getNoteCount(); ++note) {
    const std::span words = corpus.getNoteWords(note);
    for (size_t i = 1; i < words.size(); ++i)
      expected += corpus.vocabulary[words[i - 1]] == "w1" && corpus.vocabulary[words[i]] == "ww2";
  }
  const std::vector<uint8_t> spansSentences(3);
  const TermCounts counts = countTerms(corpus, "w1\tnone\nw1\tww2\n\n", spansSentences, 7, {});
  check(expected > 0 && counts.occurrences == std::vector<double>{0, expected, 0}, "the occurrences");
});

}  // namespace
}  // namespace lexitail::test
