#include "classify/train.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "runtime/parallel.h"
#include "scan/source.h"

namespace lexitail::learning {
namespace {

template <class T>
std::string encodeValues(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

// Returns the features with the largest positive weights, among the non-negated ones that occur in at least
// `options.minSources` sources.
std::vector<Suggestion> suggestAnchors(std::span<const std::string> names, const SparseMatrix& notes,
                                       const Vector& weights, std::span<const uint8_t> sources,
                                       const TrainOptions& options, const JobContext& job) {
  std::vector<uint64_t> masks(names.size());
  std::vector<size_t> counts(names.size());
  for (size_t note = 0; note < notes.getRowCount(); ++note) {
    job.throwIfStopped();
    for (const uint32_t feature : notes[note]) {
      masks[feature] |= getSourceMask(sources[note]);
      ++counts[feature];
    }
  }
  std::vector<Suggestion> suggestions;
  for (size_t i = 0; i < names.size(); ++i) {
    if (weights[i] > 0 && names[i].find(kNegatedMark) == std::string::npos &&
        std::popcount(masks[i]) >= static_cast<int>(options.minSources))
      suggestions.push_back({names[i], weights[i], counts[i]});
  }
  std::stable_sort(suggestions.begin(), suggestions.end(),
                   [](const Suggestion& a, const Suggestion& b) { return a.weight > b.weight; });
  suggestions.resize(std::min<size_t>(suggestions.size(), options.maxSuggestions));
  return suggestions;
}

constexpr auto kPositiveLabel = static_cast<uint8_t>(NoteLabel::kPositive);
constexpr auto kNegatedLabel = static_cast<uint8_t>(NoteLabel::kNegated);

// Negated notes are the negatives that most resemble positives, so they fill up to half of the negatives'
// share.
Examples balanceClasses(const Examples& examples, std::span<const uint8_t> labels,
                        const TrainOptions& options, const JobContext& job) {
  std::vector<uint32_t> notes = examples.shuffleClass(true, options.seed),
                        negatives = examples.shuffleClass(false, options.seed);
  const size_t size = std::min(notes.size(), negatives.size());
  const auto isNegated = [&](uint32_t note) {
    return options.usesNegatedNotes && labels[note] == kNegatedLabel;
  };
  auto negatedCount =
      static_cast<size_t>(std::count_if(negatives.data(), negatives.data() + size, isNegated));
  for (size_t i = size, slot = 0; i < negatives.size() && negatedCount < size / 2; ++i) {
    if (!isNegated(negatives[i])) continue;
    while (isNegated(negatives[slot])) ++slot;
    negatives[slot] = negatives[i];
    ++negatedCount;
  }
  notes.resize(size);
  notes.insert(notes.end(), negatives.data(), negatives.data() + size);
  return examples.selectNotes(notes, job);
}

void trainForest(const Examples& examples, const TrainingNotes& notes, const TrainOptions& options,
                 JobContext& job, TrainingResult& result) {
  const Examples balanced =
      options.balance ? balanceClasses(examples, notes.labels, options, job) : Examples{};
  const Examples& fitted = options.balance ? balanced : examples;
  std::vector<TreeNode> nodes = growForest(fitted, {options.treeCount, options.seed, options.threads}, job);
  result.noteCount = fitted.labels.size();
  result.model.parameters = encodeValues(nodes);
  if (!options.scoresForest) return;
  const Forest forest(std::move(nodes), examples.features.columnCount);
  result.probabilities.resize(notes.labels.size());
  parallelFor(notes.labels.size(), options.threads, job, [&] {
    return [&, presenceFlags = std::vector<uint8_t>(examples.features.columnCount)](size_t note) mutable {
      for (const uint32_t feature : examples.features[note]) presenceFlags[feature] = 1;
      result.probabilities[note] = forest.predictProbability(presenceFlags.data());
      for (const uint32_t feature : examples.features[note]) presenceFlags[feature] = 0;
    };
  });
}

// Halpern's anchor-and-learn, with Elkan and Noto's correction. A note with an anchor is one that is positive
// and also discusses the subject. A second model, of the positive against the negated notes, holds the
// discussion constant, and so removes what the first has learned of that alone.
LinearFit trainAnchorModels(const Examples& examples, const TrainingNotes& notes, const TrainOptions& options,
                            JobContext& job, TrainingResult& result) {
  const size_t noteCount = notes.labels.size();
  const FitOptions fitOptions{notes.folds, options.threads};
  std::vector<uint8_t> isIncluded(noteCount, 1);
  LinearFit anchor = fitLogistic(examples, isIncluded, options.penalties[0], fitOptions, job);
  double anchorCount = 0;
  for (size_t note = 0; note < noteCount; ++note) {
    anchorCount += examples.labels[note];
    result.anchoredShare += examples.labels[note] * computeSigmoid(anchor.heldOutLogOdds[note]);
    isIncluded[note] = notes.labels[note] == kPositiveLabel || notes.labels[note] == kNegatedLabel ? 1 : 0;
  }
  result.anchoredShare /= anchorCount;
  LinearFit affirmation;
  if (options.usesNegatedNotes)
    affirmation = fitLogistic(examples, isIncluded, options.penalties[0], fitOptions, job);
  affirmation.heldOutLogOdds.resize(noteCount, std::numeric_limits<double>::infinity());
  for (size_t note = 0; note < noteCount; ++note) {
    result.probabilities.push_back(combineAnchorModels(anchor.heldOutLogOdds[note], result.anchoredShare,
                                                       affirmation.heldOutLogOdds[note]));
  }
  result.model.parameters = encodeValues(anchor.weights) + encodeValues(Vector{result.anchoredShare}) +
                            encodeValues(affirmation.weights);
  return anchor;
}

LinearFit trainSvm(const Examples& examples, const DenseDefinition& definition, const TrainingNotes& notes,
                   const TrainOptions& options, JobContext& job, TrainingResult& result) {
  LinearFit fit = fitSvm(examples, notes.bins, options.penalties, {notes.folds, options.threads}, job);
  for (const double logOdds : fit.heldOutLogOdds) result.probabilities.push_back(computeSigmoid(logOdds));
  const auto firstBin = fit.weights.begin() + static_cast<ptrdiff_t>(result.featureCount);
  result.binWeights.assign(firstBin, fit.weights.end() - 1);
  fit.weights.erase(firstBin, fit.weights.end() - 1);
  result.model.features +=
      '\n' + definition.topicWords + '\n' + definition.positiveWords + '\n' + definition.negativeWords;
  result.model.parameters = encodeValues(Vector{static_cast<double>(examples.dense.columnCount)}) +
                            encodeValues(fit.weights) + encodeValues(fit.squaredIdfs) + definition.topicModel;
  return fit;
}

void checkSizes(const Examples& examples, const TrainingNotes& notes) {
  const size_t noteCount = notes.labels.size();
  const auto isValid = [&](const Bins& bins) {
    return bins.indices.size() == noteCount * bins.columnCount &&
           std::ranges::all_of(bins.indices, [&](uint32_t bin) { return bin < bins.binCount; });
  };
  if (examples.features.getRowCount() != noteCount || notes.sources.size() != noteCount ||
      notes.folds.size() != noteCount ||
      examples.dense.values.size() != noteCount * examples.dense.columnCount ||
      notes.bins.size() != kFoldCount + 1 || !std::ranges::all_of(notes.bins, isValid))
    throw std::length_error("the features, sources, folds and bins must describe " +
                            std::to_string(noteCount) + " notes");
}

}  // namespace

TrainingResult trainClassifier(FeatureTable featureTable, DenseTable denseTable, const TrainingNotes& notes,
                               const TrainOptions& options, JobContext& job) {
  Examples examples{std::move(featureTable.notes), {}, std::move(denseTable.notes)};
  for (const uint8_t label : notes.labels) examples.labels.push_back(label == kPositiveLabel ? 1 : 0);
  if (featureTable.names.empty()) examples.features.starts.resize(notes.labels.size() + 1);
  checkSizes(examples, notes);
  TrainingResult result;
  result.model = {options.learner, joinLines(featureTable.names), {}};
  result.featureCount = featureTable.names.size() + examples.dense.columnCount;
  result.noteCount = notes.labels.size();
  if (options.learner == Learner::kForest) {
    trainForest(examples, notes, options, job, result);
    return result;
  }
  LinearFit fit = options.learner == Learner::kSvm
                      ? trainSvm(examples, denseTable.definition, notes, options, job, result)
                      : trainAnchorModels(examples, notes, options, job, result);
  result.suggestions =
      suggestAnchors(featureTable.names, examples.features, fit.weights, notes.sources, options, job);
  result.heldOutScores = std::move(fit.heldOutScores);
  result.penalty = fit.penalty;
  return result;
}

}  // namespace lexitail::learning
