#include "ngram/generate.h"

#include <array>
#include <numbers>

#include "ngram/blocks.h"
#include "runtime/random.h"

namespace lexitail::ngram {
namespace {

// Bounds rejection sampling, which might not terminate if the probabilities do not sum to 1.
constexpr int kMaxDrawsPerWord = 10'000;

double toProbability(float logProbability) { return std::exp(logProbability * std::numbers::ln10); }

// Draws the words of one note.
class WordSampler {
 public:
  WordSampler(const LanguageModel& model, std::span<const double> unigramCdf, Random random,
              const JobContext& job)
      : model_(model), unigramCdf_(unigramCdf), random_(random), job_(job) {
    contexts_.fill(kNotFound);
    appendToContext(kBosId);
  }

  void appendToContext(uint32_t word) {
    for (size_t k = model_.getOrder() - 1; k > 0; --k)
      contexts_[k] = model_.findExtension(k - 1, contexts_[k - 1], word);
    contexts_[0] = word;
  }

  uint32_t drawNextWord() {
    for (remainingDraws_ = kMaxDrawsPerWord; remainingDraws_ > 0;) {
      const uint32_t word = drawWord(model_.getOrder() - 1);
      if (word != kUnknownId && word != kBosId) return word;
    }
    return kEosId;
  }

 private:
  // Draws a word given the last `contextLength` words. The context's extensions take their probability mass;
  // the remainder backs off to the shorter context, rejecting words that extend this one.
  uint32_t drawWord(size_t contextLength) {
    job_.throwIfStopped();
    --remainingDraws_;
    double remainingMass = random_.drawUniform();
    if (contextLength == 0)
      return std::lower_bound(unigramCdf_.begin(), unigramCdf_.end(), remainingMass * unigramCdf_.back()) -
             unigramCdf_.begin();
    const uint32_t context = contexts_[contextLength - 1];
    if (context == kNotFound) return drawWord(contextLength - 1);
    const auto& childOffsets = model_.levels[contextLength - 1].childOffsets;
    const Level& level = model_.levels[contextLength];
    for (uint32_t gram = childOffsets[context]; gram < childOffsets[context + 1]; ++gram) {
      remainingMass -= toProbability(level.logProbabilities[gram]);
      if (remainingMass < 0) return level.words[gram];
    }
    for (;;) {
      const uint32_t word = drawWord(contextLength - 1);
      if (remainingDraws_ <= 0 || model_.findExtension(contextLength - 1, context, word) == kNotFound)
        return word;
    }
  }

  const LanguageModel& model_;
  std::span<const double> unigramCdf_;
  Random random_;
  const JobContext& job_;
  std::array<uint32_t, kMaxOrder> contexts_{};  // by level: the n-gram of the last words
  int remainingDraws_ = 0;
};

}  // namespace

std::string generateNotes(const LanguageModel& model, const GenerateOptions& options, JobContext& job) {
  std::vector<double> unigramCdf(model.vocabulary.size());
  for (uint32_t word = kBosId + 1; word < unigramCdf.size(); ++word)
    unigramCdf[word] = unigramCdf[word - 1] + toProbability(model.levels[0].logProbabilities[word]);

  std::vector<std::string> notes(options.noteCount);
  forEachBlock(notes.size(), 1, options.threads, job, [&](size_t note, size_t /*end*/) {
    WordSampler sampler(model, unigramCdf, Random(options.seed, 0, note), job);
    const auto appendWord = [&](std::string_view word, uint32_t id) {
      notes[note].append(notes[note].empty() ? "" : " ").append(word);
      sampler.appendToContext(id);
    };
    for (const std::string& word : options.prompt) appendWord(word, getTokenId(model.vocabulary, word));
    for (uint32_t wordCount = 0; wordCount < options.maxWords; ++wordCount) {
      const uint32_t word = sampler.drawNextWord();
      if (word == kEosId) break;
      appendWord(model.vocabulary[word], word);
    }
    job.advance();
  });
  std::string lines;
  for (const std::string& note : notes) lines.append(note).push_back('\n');
  return lines;
}

}  // namespace lexitail::ngram
