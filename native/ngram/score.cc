#include "ngram/score.h"

#include <array>
#include <utility>

#include "ngram/blocks.h"
#include "ngram/padding.h"

namespace lexitail::ngram {
namespace {

constexpr size_t kScoreBlockSize = kBatchSize - kMaxOrder;

// Writes the log probability of each word of text[begin, end) to `out`. Processes one order at a time,
// because the lookups of one order are independent and their cache misses overlap.
void scoreBlock(const LanguageModel& model, std::span<const uint32_t> text, size_t begin, size_t end,
                float* out) {
  const size_t contextLength = std::min(begin, model.getOrder() - 1);
  const std::span words = text.subspan(begin - contextLength, end - begin + contextLength);
  // By position: the n-grams of the current and the next order that end there, and the current estimate.
  std::array<uint32_t, kBatchSize> grams{}, extensions{};
  std::array<float, kBatchSize> logProbabilities{};
  for (size_t i = 0; i < words.size(); ++i) {
    grams[i] = words[i];
    logProbabilities[i] = model.levels[0].logProbabilities[words[i]];
  }
  for (size_t k = 0; k + 1 < model.getOrder(); ++k) {
    for (size_t i = 1; i < words.size(); ++i) {
      if (words[i] == kBosId) grams[i - 1] = kNotFound;
    }
    extensions[0] = kNotFound;
    model.findExtensions(k, std::span(grams).first(words.size() - 1), words.data() + 1, &extensions[1]);
    for (size_t i = 1; i < words.size(); ++i) {
      if (extensions[i] != kNotFound) {
        logProbabilities[i] = model.levels[k + 1].logProbabilities[extensions[i]];
      } else if (grams[i - 1] != kNotFound) {
        logProbabilities[i] += model.levels[k].logBackoffs[grams[i - 1]];
      }
    }
    grams = extensions;
  }
  std::copy_n(logProbabilities.begin() + contextLength, end - begin, out + begin);
}

Score sumTokens(std::span<const uint32_t> text, std::span<const float> logProbabilities, size_t begin,
                size_t end) {
  Score sum{.tokenCount = static_cast<double>(end - begin)};
  for (size_t i = begin; i < end; ++i) {
    if (text[i] != kUnknownId) {
      sum.knownLogProbability += logProbabilities[i];
    } else {
      sum.unknownLogProbability += logProbabilities[i];
      sum.unknownCount += 1;
    }
  }
  return sum;
}

}  // namespace

std::vector<Score> scoreCorpus(const LanguageModel& model, const Corpus& corpus, size_t groupCount,
                               size_t sectionCount, unsigned threads, JobContext& job) {
  const UninitializedVector<uint32_t> text = buildPaddedText(corpus, model.vocabulary, threads, job);
  UninitializedVector<float> logProbabilities(text.size());
  forEachBlock(text.size(), kScoreBlockSize, threads, job, [&](size_t begin, size_t end) {
    scoreBlock(model, text, begin, end, logProbabilities.data());
    job.advance(end - begin);
  });

  // The whole notes, with their </s>, and then the passages of the sections.
  const size_t noteCount = corpus.getNoteCount();
  const auto getPassage = [&](size_t i) -> Corpus::Section {
    if (i >= noteCount) return corpus.sections[i - noteCount];
    return {corpus.noteStarts[i], corpus.noteStarts[i + 1] + 1, static_cast<uint32_t>(i), 0};
  };
  std::vector<Score> passageScores(noteCount + corpus.sections.size());
  forEachBlock(passageScores.size(), 256, threads, job, [&](size_t first, size_t last) {
    for (size_t i = first; i < last; ++i) {
      const auto [begin, end, note, section] = getPassage(i);
      passageScores[i] =
          sumTokens(text, logProbabilities, toPaddedIndex(begin, note), toPaddedIndex(end, note));
    }
  });

  // Summed in corpus order, so that the result does not depend on `threads`.
  std::vector<Score> scores(groupCount * (1 + sectionCount));
  std::vector<uint32_t> lastNote(scores.size(), kNotFound);
  for (size_t i = 0; i < passageScores.size(); ++i) {
    const auto [begin, end, note, section] = getPassage(i);
    const size_t index = corpus.groups[note] * (1 + sectionCount) + (i < noteCount ? 0 : 1 + section);
    Score& sum = scores.at(index);
    sum.noteCount += std::exchange(lastNote[index], note) != note;
    sum.tokenCount += passageScores[i].tokenCount;
    sum.unknownCount += passageScores[i].unknownCount;
    sum.knownLogProbability += passageScores[i].knownLogProbability;
    sum.unknownLogProbability += passageScores[i].unknownLogProbability;
  }
  return scores;
}

}  // namespace lexitail::ngram
