#include "classify/predictor.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "classify/linear.h"
#include "runtime/input_error.h"

namespace lexitail::learning {
namespace {

// Much larger than any fitted weight, and small enough that no sum overflows.
constexpr double kMaxWeight = 1e6;

template <class T>
std::vector<T> decodeValues(std::string_view bytes) {
  if (bytes.size() % sizeof(T) != 0) {
    throw InputError("BAD_FORMAT", "the size of the parameters (" + std::to_string(bytes.size()) +
                                       " bytes) is not a multiple of " + std::to_string(sizeof(T)));
  }
  std::vector<T> values(bytes.size() / sizeof(T));
  std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(values.data()));
  return values;
}

// Removes `count` numbers from the start of `bytes`.
std::vector<double> takeWeights(std::string_view& bytes, size_t count) {
  if (bytes.size() / sizeof(double) < count) {
    throw InputError("BAD_FORMAT", "expected " + std::to_string(count) + " more parameters, found " +
                                       std::to_string(bytes.size() / sizeof(double)));
  }
  std::vector<double> weights = decodeValues<double>(bytes.substr(0, count * sizeof(double)));
  bytes.remove_prefix(count * sizeof(double));
  if (!std::ranges::all_of(weights, [](double weight) { return std::abs(weight) <= kMaxWeight; }))
    throw InputError("BAD_FORMAT", "a parameter is NaN or outside [-1e6, 1e6]");
  return weights;
}

// Returns a list of `features`, in which an empty line ends a list. A list that is not there is empty.
std::string getFeatureList(std::string_view features, size_t index) {
  std::string list;
  size_t listIndex = 0;
  forEachLine(features, [&](std::string_view line) {
    if (line.empty())
      ++listIndex;
    else if (listIndex == index)
      list.append(line).push_back('\n');
  });
  return list;
}

}  // namespace

Censoring selectCensoring(Learner learner, uint32_t version) {
  if (learner != Learner::kAnchor) return Censoring::kNone;
  return version == 1 ? Censoring::kAnchors : Censoring::kAnchorsAndNegations;
}

double combineAnchorModels(double anchorLogOdds, double anchoredShare, double affirmationLogOdds) {
  return std::min(1.0, computeSigmoid(anchorLogOdds) / anchoredShare) * computeSigmoid(affirmationLogOdds);
}

Predictor::Predictor(const StoredModel& model, Dictionary& words)
    : censoring_(selectCensoring(model.learner, model.version)),
      index_(getFeatureList(model.features, 0), words) {
  switch (model.learner) {
    case Learner::kForest:
      forest_.emplace(decodeValues<TreeNode>(model.parameters), index_.size());
      break;
    case Learner::kAnchor:
      decodeAnchorModel(model);
      break;
    case Learner::kSvm:
      decodeSvm(model, words);
      break;
  }
}

void Predictor::decodeAnchorModel(const StoredModel& model) {
  std::string_view bytes = model.parameters;
  weights_ = takeWeights(bytes, size_t{index_.size()} + 1);
  anchoredShare_ = takeWeights(bytes, 1)[0];
  if (anchoredShare_ <= 0)
    throw InputError("BAD_FORMAT",
                     "the calibration constant (" + std::to_string(anchoredShare_) + ") must be positive");
  if (model.version > 1 && !bytes.empty()) affirmationWeights_ = takeWeights(bytes, weights_.size());
  if (!bytes.empty())
    throw InputError("BAD_FORMAT", std::to_string(bytes.size()) + " bytes follow the last parameter");
}

void Predictor::decodeSvm(const StoredModel& model, Dictionary& words) {
  std::string_view bytes = model.parameters;
  const auto denseCount = static_cast<size_t>(std::max(0.0, takeWeights(bytes, 1)[0]));
  weights_ = takeWeights(bytes, index_.size() + denseCount + 1);
  squaredIdfs_ = takeWeights(bytes, index_.size());
  if (std::ranges::any_of(squaredIdfs_, [](double value) { return value < 1 / kMaxWeight; }))
    throw InputError("BAD_FORMAT", "a squared inverse document frequency is less than 1e-6");
  const DenseDefinition definition{getFeatureList(model.features, 1), std::string(bytes),
                                   getFeatureList(model.features, 2), getFeatureList(model.features, 3)};
  if (const size_t size = denseIndex_.emplace(definition, words).size(); size != denseCount) {
    throw InputError("BAD_FORMAT", "expected " + std::to_string(size) +
                                       " weights of topics and valence, found " + std::to_string(denseCount));
  }
}

double Predictor::computeScore(const FeatureSet& features, std::span<const float> denseFeatures) const {
  if (forest_) return forest_->predictProbability(features.getPresenceFlags());
  const std::span<const uint32_t> ids = features.getFeatureIds();
  const double wordSum = sumIndexedValues(weights_.data(), ids);
  if (denseIndex_) {
    return weights_.back() + computeWordScale(squaredIdfs_, ids) * wordSum +
           std::transform_reduce(denseFeatures.begin(), denseFeatures.end(), &weights_[index_.size()], 0.0);
  }
  return combineAnchorModels(
      weights_.back() + wordSum, anchoredShare_,
      affirmationWeights_.empty()
          ? std::numeric_limits<double>::infinity()
          : affirmationWeights_.back() + sumIndexedValues(affirmationWeights_.data(), ids));
}

std::vector<double> Predictor::predictBlock(labelling::Matcher& matcher, const ScannedBlock& block) const {
  RunWriter writer(censoring_);
  WordRuns runs;
  FeatureSet features(index_);
  std::optional<DenseExtractor> extractor;
  std::vector<float> denseFeatures(denseIndex_ ? denseIndex_->size() : 0);
  if (denseIndex_) extractor.emplace(*denseIndex_);
  std::vector<double> results;
  for (size_t note = 0; note < block.size(); ++note) {
    matcher.matchNote(block[note]);
    runs.words.clear();
    runs.ends.clear();
    features.clear();
    const NoteLabel label = writer.appendRuns(matcher, runs);
    uint32_t begin = 0;
    for (const uint32_t end : runs.ends) {
      features.addRun(std::span(runs.words).subspan(begin, end - begin));
      begin = end;
    }
    if (extractor) extractor->computeFeatures(runs.words, countWords(matcher), denseFeatures);
    results.push_back(computeScore(features, denseFeatures));
    results.push_back(static_cast<double>(label));
  }
  return results;
}

}  // namespace lexitail::learning
