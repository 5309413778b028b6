#include "deid/learner.h"

#include "runtime/random.h"

namespace lexitail::deid {
namespace {

// The required margin for each unit of loss, in steps. A wide margin spreads weight over many features, as a
// small step size would.
constexpr float kMargin = 40;
// The share of features, out of 256, that each step ignores, so that the tagger relies on no single one.
constexpr uint64_t kDropoutRate = 50;
constexpr float kGateStep = 1, kGateMissCost = 8;

class Learner {
 public:
  Learner(const TrainOptions& options, size_t run)
      : weights_(options.typeCount), random_(options.seed, 0, run), missCost_(options.missCost) {
    transitionSums_.resize(weights_.transitions.size());
    decoder_.setTransitions(weights_.transitions, weights_.labelCount);
  }

  void shuffleSegments(std::vector<Segment>& segments) {
    for (size_t i = segments.size(); i > 1; --i) std::swap(segments[i - 1], segments[random_.drawBits() % i]);
  }

  void learnSegment(const Segment& segment) {
    const std::span expected =
        std::span(segment.note->labels).subspan(segment.begin, segment.end - segment.begin);
    scoreSegment(segment, expected);
    predicted_.resize(expected.size());
    decoder_.decodeLabels(scores_, predicted_);
    ++stepCount_;
    if (std::ranges::equal(expected, predicted_)) return;
    updateTransitions(expected, 1);
    updateTransitions(predicted_, -1);
    decoder_.setTransitions(weights_.transitions, weights_.labelCount);
    for (size_t i = 0; i < expected.size(); ++i) {
      if (expected[i] == predicted_[i]) continue;
      for (size_t feature = featureStarts_[i]; feature < featureStarts_[i + 1]; ++feature) {
        updateFeature(features_[feature], expected[i], 1);
        updateFeature(features_[feature], predicted_[i], -1);
      }
    }
  }

  FloatWeights takeAverage() {
    for (size_t i = 0; i < rowSums_.size(); ++i)
      weights_.rows[i] -= static_cast<float>(rowSums_[i] / stepCount_);
    for (size_t i = 0; i < transitionSums_.size(); ++i)
      weights_.transitions[i] -= static_cast<float>(transitionSums_[i] / stepCount_);
    return std::move(weights_);
  }

 private:
  // Each score includes the loss of its label, so that decoding finds the most violated constraint.
  void scoreSegment(const Segment& segment, std::span<const Label> expected) {
    const TokenList& tokens = segment.note->tokens;
    const size_t stride = weights_.stride;
    scores_.assign(expected.size() * stride, kMargin);
    features_.clear();
    featureStarts_.assign(1, 0);
    for (int i = segment.begin; i < segment.end; ++i) {
      const Label label = expected[i - segment.begin];
      float* scores = &scores_[(i - segment.begin) * stride];
      scores[0] = kMargin * missCost_;
      scores[label] = scores[weights_.labelCount] = 0;
      FeatureList wordFeatures, contextFeatures;
      for (int offset = -kWindowRadius; offset <= kWindowRadius; ++offset)
        addWordFeatures(tokens, tokens[i + offset], offset, wordFeatures);
      const std::span retained = scoreFeatures(wordFeatures, scores);
      if (tokens[i].patternTag == 0) updateGate(retained, label != 0, scores[weights_.labelCount]);
      segment.note->context.addFeatures(i, contextFeatures);
      scoreFeatures(contextFeatures, scores);
      featureStarts_.push_back(features_.size());
    }
  }

  // Applies dropout, adds the weights of the remaining features to `scores`, and appends them to `features_`.
  std::span<const uint32_t> scoreFeatures(const FeatureList& features, float* scores) {
    const size_t first = features_.size();
    size_t count = first;
    features_.resize(first + features.size());
    for (const uint32_t hash : features) {
      prefetch(weights_.index.getBucket(hash));
      features_[count] = hash;
      count += static_cast<size_t>(random_.drawBits() >> 56 >= kDropoutRate);
    }
    features_.resize(count);
    const std::span retained = std::span(features_).subspan(first);
    std::array<const float*, kMaxFeatureCount> rows;
    for (size_t i = 0; i < retained.size(); ++i)
      rows[i] = &weights_.rows[weights_.index.findRow(retained[i]) * weights_.stride];
    for (size_t i = 0; i < retained.size(); ++i) addScoreBlocks(rows[i], scores, weights_.stride);
    return retained;
  }

  // A step on the gate's hinge loss, in which closing on a span costs far more than opening elsewhere.
  void updateGate(std::span<const uint32_t> features, bool isInSpan, float score) {
    if ((isInSpan ? score : -score) >= kMargin) return;
    for (const uint32_t hash : features)
      updateFeature(hash, weights_.labelCount, isInSpan ? kGateStep : -kGateStep / kGateMissCost);
  }

  void updateFeature(uint32_t hash, size_t label, float change) {
    const size_t offset = weights_.addFeature(hash);
    rowSums_.resize(weights_.rows.size());
    updateWeight(weights_.rows[offset + label], rowSums_[offset + label], change);
  }

  // `sum` weights each change by its step, from which the average follows.
  void updateWeight(float& weight, double& sum, float change) const {
    weight += change;
    sum += change * stepCount_;
  }

  void updateTransitions(std::span<const Label> labels, float change) {
    for (size_t i = 0; i <= labels.size(); ++i) {
      const size_t previous = i > 0 ? labels[i - 1] : 0, next = i < labels.size() ? labels[i] : 0;
      const size_t index = next * weights_.labelCount + previous;
      updateWeight(weights_.transitions[index], transitionSums_[index], change);
    }
  }

  FloatWeights weights_;
  std::vector<double> rowSums_, transitionSums_;
  double stepCount_ = 1;
  Random random_;
  float missCost_;
  Decoder decoder_;
  std::vector<uint32_t> features_;
  std::vector<size_t> featureStarts_;
  std::vector<float> scores_;
  std::vector<Label> predicted_;
};

}  // namespace

FloatWeights::FloatWeights(size_t typeCount)
    : labelCount(countLabels(typeCount)),
      stride(computeStride(labelCount)),
      transitions(labelCount * labelCount),
      rows(stride) {}

size_t FloatWeights::addFeature(uint32_t hash) {
  const size_t row = index.addFeature(hash);
  rows.resize(index.getRowCount() * stride);
  return row * stride;
}

void FloatWeights::addWeights(const FloatWeights& other) {
  for (size_t i = 0; i < transitions.size(); ++i) transitions[i] += other.transitions[i];
  for (size_t row = 1; row < other.index.getRowCount(); ++row) {
    const size_t offset = addFeature(other.index.getHash(row));
    addScoreBlocks(&other.rows[row * stride], &rows[offset], stride);
  }
}

FloatWeights learnWeights(std::vector<Segment> segments, const TrainOptions& options, size_t run,
                          JobContext& job) {
  Learner learner(options, run);
  for (uint32_t epoch = 0; epoch < options.epochs; ++epoch) {
    learner.shuffleSegments(segments);
    for (const Segment& segment : segments) {
      job.throwIfStopped();
      learner.learnSegment(segment);
    }
    job.advance();
  }
  return learner.takeAverage();
}

}  // namespace lexitail::deid
