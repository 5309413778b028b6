#include "binding/exports.h"
#include "binding/job.h"
#include "binding/label.h"
#include "classify/train.h"

namespace lexitail::binding {
namespace {

using labelling::Labeller;
using namespace learning;

Learner getLearner(Napi::Object request) {
  const std::string name = toString(request.Get("learner"));
  if (name == "svm") return Learner::kSvm;
  return name == "forest" ? Learner::kForest : Learner::kAnchor;
}

Napi::Value createTrainingSet(const Napi::CallbackInfo& call) {
  fromHandle<Labeller>(call[0])->pieces.acceptsNewWords = true;
  const Censoring censoring = selectCensoring(getLearner(call[1].As<Napi::Object>()), StoredModel{}.version);
  return toHandle(call.Env(), "training set", std::make_shared<TrainingSet>(censoring));
}

Napi::Value createTrainingAnnotator(const Napi::CallbackInfo& call) {
  return createAnnotator(call[1], std::bind_front(&TrainingSet::addBlock, fromHandle<TrainingSet>(call[0])));
}

Napi::Value startFeatureExtraction(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  auto runJob = [set = fromHandle<TrainingSet>(request.Get("set")),
                 labeller = fromHandle<Labeller>(request.Get("labeller")),
                 minCount = getUint32(request, "minCount"),
                 threads = getUint32(request, "threads")](JobContext& job) {
    return std::make_shared<FeatureTable>(
        set->extractFeatures(labeller->pieces.words, minCount, threads, job));
  };
  return startJob(call.Env(), std::move(runJob),
                  [](Napi::Env env, const std::shared_ptr<FeatureTable>& featureTable) {
                    return toHandle(env, "features", featureTable);
                  });
}

Napi::Value startDenseExtraction(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  const DenseOptions options{
      .topics = {.topicCount = getUint32(request, "topics"),
                 .sweepCount = getUint32(request, "iterations"),
                 .seed = getSeed(request),
                 .threads = getUint32(request, "threads")},
      .minCount = getUint32(request, "minCount"),
      .memoryBudget = getNumber(request, "memoryBudget"),
      .stopWords = toString(request.Get("stopWords")),
      .positiveWords = toString(request.Get("positiveWords")),
      .negativeWords = toString(request.Get("negativeWords")),
  };
  auto runJob = [set = fromHandle<TrainingSet>(request.Get("set")),
                 labeller = fromHandle<Labeller>(request.Get("labeller")), options](JobContext& job) {
    return std::make_shared<DenseTable>(set->extractDenseFeatures(labeller->pieces.words, options, job));
  };
  return startJob(call.Env(), std::move(runJob), [](Napi::Env env, const std::shared_ptr<DenseTable>& table) {
    return toHandle(env, "dense features", table);
  });
}

Napi::Value convertTrainingResult(Napi::Env env, const TrainingResult& result) {
  const auto convertSuggestion = [env](const Suggestion& suggestion) {
    return toObject(env, "notes", static_cast<double>(suggestion.noteCount), "weight", suggestion.weight,
                    "term", suggestion.term);
  };
  return toObject(env, "features", toBuffer(env, result.model.features), "parameters",
                  toBuffer(env, result.model.parameters), "featureCount",
                  static_cast<double>(result.featureCount), "notes", static_cast<double>(result.noteCount),
                  "anchoredShare", result.anchoredShare, "penalty", result.penalty, "heldOutScores",
                  toTypedArray(env, result.heldOutScores), "probabilities",
                  toTypedArray(env, result.probabilities), "binWeights", toTypedArray(env, result.binWeights),
                  "suggestions", toArray(env, result.suggestions, convertSuggestion));
}

Bins toBins(Napi::Value value) {
  const auto bins = value.As<Napi::Object>();
  return {getUint32(bins, "columnCount"), getUint32(bins, "binCount"),
          copyToVector<uint32_t>(bins.Get("indices"))};
}

// Returns an empty table if `handle` is undefined.
template <class Table>
std::shared_ptr<Table> getTable(Napi::Value handle) {
  return handle.IsUndefined() ? std::make_shared<Table>() : fromHandle<Table>(handle);
}

Napi::Value startTraining(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  const TrainOptions options{
      .learner = getLearner(request),
      .penalties = copyToVector<double>(request.Get("penalties")),
      .treeCount = getUint32(request, "trees"),
      .balance = getBoolean(request, "balance"),
      .scoresForest = getBoolean(request, "scoresForest"),
      .usesNegatedNotes = getBoolean(request, "usesNegatedNotes"),
      .minSources = getUint32(request, "minSources"),
      .maxSuggestions = getUint32(request, "suggestions"),
      .seed = getSeed(request),
      .threads = getUint32(request, "threads"),
  };
  auto runJob = [featureTable = getTable<FeatureTable>(request.Get("wordFeatures")),
                 denseTable = getTable<DenseTable>(request.Get("denseFeatures")),
                 notes = TrainingNotes{copyToVector<uint8_t>(request.Get("labels")),
                                       copyToVector<uint8_t>(request.Get("sources")),
                                       copyToVector<uint8_t>(request.Get("folds")),
                                       mapArray(request.Get("bins"), toBins)},
                 options](JobContext& job) {
    return trainClassifier(std::move(*featureTable), std::move(*denseTable), notes, options, job);
  };
  return startJob(call.Env(), std::move(runJob), convertTrainingResult);
}

Napi::Value startLoadingPredictor(const Napi::CallbackInfo& call) {
  const auto stored = call[1].As<Napi::Object>();
  auto runJob = [labeller = fromHandle<Labeller>(call[0]),
                 model = StoredModel{getLearner(stored), std::string(getBytes(stored.Get("features"))),
                                     std::string(getBytes(stored.Get("parameters"))),
                                     getUint32(stored, "version")}](const JobContext&) {
    return std::make_shared<const Predictor>(model, labeller->pieces.words);
  };
  return startJob(call.Env(), std::move(runJob),
                  [](Napi::Env env, const std::shared_ptr<const Predictor>& predictor) {
                    return toHandle(env, "predictor", predictor);
                  });
}

Napi::Value createPredictionAnnotator(const Napi::CallbackInfo& call) {
  return createAnnotator(call[1],
                         [predictor = fromHandle<const Predictor>(call[0])](
                             labelling::Matcher& matcher, const ScannedBlock& block, uint64_t /*sequence*/) {
                           return predictor->predictBlock(matcher, block);
                         });
}

}  // namespace

void exportClassify(Napi::Env env, Napi::Object exports) {
  exports["createTrainingSet"] = toFunction(env, createTrainingSet);
  exports["createTrainingAnnotator"] = toFunction(env, createTrainingAnnotator);
  exports["selectFeatures"] = toFunction(env, startFeatureExtraction);
  exports["extractDenseFeatures"] = toFunction(env, startDenseExtraction);
  exports["trainClassifier"] = toFunction(env, startTraining);
  exports["loadPredictor"] = toFunction(env, startLoadingPredictor);
  exports["createPredictionAnnotator"] = toFunction(env, createPredictionAnnotator);
}

}  // namespace lexitail::binding
