#include "deid/train.h"

#include <cmath>
#include <numeric>

#include "deid/learner.h"
#include "deid/tagger.h"
#include "runtime/parallel.h"

namespace lexitail::deid {
namespace {

// Labels each token that overlaps a span.
std::vector<Label> labelSpans(const Example& example, const TokenList& tokens) {
  std::vector<Label> labels(tokens.size());
  auto span = example.spans.begin(), previousSpan = example.spans.end();
  uint32_t byteOffset = 0, unitOffset = 0;
  const auto convertOffset = [&](uint32_t offset) {
    unitOffset += countUtf16Units(std::string_view(example.text).substr(byteOffset, offset - byteOffset));
    byteOffset = offset;
    return unitOffset;
  };
  for (int i = 0; i < tokens.size(); ++i) {
    const uint32_t start = convertOffset(tokens[i].begin), end = convertOffset(tokens[i].end);
    while (span != example.spans.end() && span->end <= start) ++span;
    if (span == example.spans.end() || span->start >= end) continue;
    labels[i] = span == previousSpan ? toInsideLabel(span->type) : toBeginLabel(span->type);
    previousSpan = span;
  }
  return labels;
}

void prepareNote(const Example& example, const WordList& words, TrainingNote& note) {
  note.tokens.tokenizeText(example.text);
  for (int i = 0; i < note.tokens.size(); ++i) classifyToken(words, note.tokens[i]);
  markPatterns(note.tokens, note.patternSpans);
  note.context.analyzeTokens(note.tokens, words);
  note.labels = labelSpans(example, note.tokens);
}

// Cuts the notes between tokens with label 0, so that each update corrects few errors.
std::vector<Segment> splitSegments(const std::vector<TrainingNote>& notes) {
  constexpr int kMinSegmentTokens = 16;
  std::vector<Segment> segments;
  for (const TrainingNote& note : notes) {
    const int size = note.tokens.size();
    for (int begin = 0, end = 0; begin < size; begin = end) {
      end = std::min(begin + kMinSegmentTokens, size);
      while (end < size && (note.labels[end - 1] != 0 || note.labels[end] != 0)) ++end;
      segments.push_back({&note, begin, end});
    }
  }
  return segments;
}

void countPatternAgreement(const TrainingNote& note, size_t typeCount, TrainingResult& result) {
  for (const auto& [begin, match] : note.patternSpans) {
    const size_t pattern = static_cast<size_t>(match.pattern) - 1;
    ++result.matchCounts[pattern];
    const Label label = note.labels[begin];
    if (label == 0 || isInsideLabel(label)) continue;
    int end = begin + 1;
    while (end < note.tokens.size() && isInsideLabel(note.labels[end])) ++end;
    if (end == match.end) ++result.agreementCounts[pattern * typeCount + getLabelType(label)];
  }
}

// The rows of the features with the largest weights, largest first, so that frequent rows share cache lines.
std::vector<size_t> selectRows(const FloatWeights& weights, size_t maxCount) {
  std::vector<float> norms(weights.index.getRowCount());
  for (size_t i = 0; i < weights.rows.size(); ++i)
    norms[i / weights.stride] += weights.rows[i] * weights.rows[i];
  std::vector<size_t> rows(norms.size() - 1);
  std::iota(rows.begin(), rows.end(), 1);
  std::ranges::sort(rows,
                    [&](size_t a, size_t b) { return std::pair(norms[b], a) < std::pair(norms[a], b); });
  rows.resize(std::min(rows.size(), maxCount));
  return rows;
}

// Scales the weights to integers, and drops those that are too small to matter.
Weights quantizeWeights(const FloatWeights& source, const TrainOptions& options) {
  constexpr int kMinWeight = 3;
  Weights weights(options.typeCount);
  float maxMagnitude = 1e-9F;
  for (const std::span<const float> values : {std::span<const float>(source.rows), {source.transitions}})
    for (const float value : values) maxMagnitude = std::max(maxMagnitude, std::abs(value));
  const auto quantizeValue = [&](float value) { return std::round(value / maxMagnitude * kMaxWeight); };
  std::ranges::transform(source.transitions, weights.transitions.begin(), quantizeValue);
  for (const size_t row : selectRows(source, options.maxFeatureCount)) {
    for (size_t label = 0; label <= weights.labelCount; ++label) {
      const auto weight = static_cast<int16_t>(quantizeValue(source.rows[row * weights.stride + label]));
      if (std::abs(weight) >= kMinWeight) weights.addFeature(source.index.getHash(row))[label] = weight;
    }
  }
  return weights;
}

// The gate score that nearly all the tokens reach that the tagger finds without the gate.
int16_t chooseGateThreshold(std::vector<TrainingNote>& notes, const WordList& words, const Weights& weights,
                            const JobContext& job) {
  constexpr size_t kTokensPerSkippedToken = 1000;
  Tagger tagger(words, weights);
  std::vector<int16_t> gateScores;
  std::vector<Label> labels;
  for (TrainingNote& note : notes) {
    job.throwIfStopped();
    tagger.classifyTokens(note.tokens);
    tagger.labelTokens(note.tokens, labels);
    for (int i = 0; i < note.tokens.size(); ++i) {
      if (note.labels[i] != 0 && labels[i] != 0 && note.tokens[i].patternTag == 0 &&
          !note.context.isInPhrase(i))
        gateScores.push_back(tagger.getGateScore(i));
    }
  }
  // A small sample says little about unseen tokens.
  if (gateScores.size() < 50 * kTokensPerSkippedToken) return INT16_MIN;
  std::ranges::sort(gateScores);
  return std::min<int16_t>(gateScores[gateScores.size() / kTokensPerSkippedToken], 0);
}

}  // namespace

TrainingResult trainTagger(const std::vector<Example>& examples, const WordList& words,
                           const TrainOptions& options, JobContext& job) {
  std::vector<TrainingNote> notes(examples.size());
  parallelForEach(notes.size(), options.threads, job,
                  [&](size_t i) { prepareNote(examples[i], words, notes[i]); });
  const std::vector<Segment> segments = splitSegments(notes);
  std::vector<FloatWeights> runs(options.runs, FloatWeights(options.typeCount));
  parallelForEach(runs.size(), options.threads, job,
                  [&](size_t run) { runs[run] = learnWeights(segments, options, run, job); });
  for (size_t run = 1; run < runs.size(); ++run) runs[0].addWeights(runs[run]);

  Weights weights = quantizeWeights(runs[0], options);
  weights.gateThreshold = chooseGateThreshold(notes, words, weights, job);
  TrainingResult result;
  result.weights = weights.serializeToBytes();
  result.featureCount = weights.index.getRowCount() - 1;
  result.agreementCounts.resize(kCertainPatternCount * options.typeCount);
  for (const TrainingNote& note : notes) countPatternAgreement(note, options.typeCount, result);
  return result;
}

}  // namespace lexitail::deid
