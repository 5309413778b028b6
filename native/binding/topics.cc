#include <bit>

#include "annotate/annotation_sink.h"
#include "binding/exports.h"
#include "binding/handle.h"
#include "binding/job.h"
#include "runtime/input_error.h"
#include "topics/chunk_words.h"
#include "topics/evaluation.h"
#include "topics/factorization.h"
#include "topics/selection.h"
#include "topics/train.h"

namespace lexitail::binding {
namespace {

using namespace topics;

std::optional<double> getOptionalNumber(Napi::Object object, const char* key) {
  return object.Get(key).IsUndefined() ? std::nullopt : std::optional(getNumber(object, key));
}

Napi::Value fromSupport(Napi::Env env, const Support& support) {
  std::vector<uint8_t> sourceCounts(support.sourceMasks.size());
  std::transform(support.sourceMasks.begin(), support.sourceMasks.end(), sourceCounts.begin(),
                 std::popcount<uint64_t>);
  return toObject(env, "noteCounts", toTypedArray(env, support.noteCounts), "sourceCounts",
                  toTypedArray(env, sourceCounts));
}

Napi::Value startSelectingNotes(const Napi::CallbackInfo& call) {
  struct Result {
    std::shared_ptr<const SelectedNotes> notes;
    Support words, groups;
  };
  const auto request = call[0].As<Napi::Object>();
  auto work = [corpus = fromHandle<const Corpus>(request.Get("corpus")),
               isCandidate = copyToVector<uint8_t>(request.Get("isCandidate")),
               minCount = getUint32(request, "minCount"), dropsCopies = getBoolean(request, "dedupe"),
               holdoutShare = getNumber(request, "holdout"), seed = getSeed(request),
               groupCount = getUint32(request, "groupCount"),
               threads = getUint32(request, "threads")](JobContext& job) {
    const auto notes = std::make_shared<const SelectedNotes>(
        selectNotes(*corpus, {isCandidate, minCount, dropsCopies, holdoutShare, seed, threads}, job));
    return Result{notes, countWordSupport(*notes, threads, job), countGroupSupport(*notes, groupCount)};
  };
  return startJob(call.Env(), std::move(work), [](Napi::Env env, const Result& result) {
    const SelectedNotes& notes = *result.notes;
    return toObject(env, "handle", toHandle(env, "topic notes", result.notes), "corpusWords",
                    toTypedArray(env, notes.corpusWords), "noteCount",
                    static_cast<double>(notes.training.size()), "tokenCount",
                    static_cast<double>(notes.training.words.size()), "heldOutNoteCount",
                    static_cast<double>(notes.heldOut.size()), "scoredTokenCount",
                    static_cast<double>(countScoredTokens(notes.heldOut)), "wordSupport",
                    fromSupport(env, result.words), "groupSupport", fromSupport(env, result.groups));
  });
}

Napi::Value estimateMemory(const Napi::CallbackInfo& call) {
  return Napi::Value::From(
      call.Env(),
      estimateTrainingMemory(fromHandle<const SelectedNotes>(call[0])->training, toUint32(call[1])));
}

Napi::Value startTraining(const Napi::CallbackInfo& call) {
  struct Result {
    TrainingResult training;
    std::string parameters;
    std::vector<double> coherence;
    std::vector<std::vector<uint32_t>> topWords;
  };
  const auto request = call[0].As<Napi::Object>();
  const TrainOptions options{
      .topicCount = getUint32(request, "topicCount"),
      .sweepCount = getUint32(request, "iterations"),
      .isBursty = toString(request.Get("prior")) == "pitman-yor",
      .alpha = getOptionalNumber(request, "alpha"),
      .beta = getOptionalNumber(request, "beta"),
      .discount = getOptionalNumber(request, "discount"),
      .concentration = getOptionalNumber(request, "concentration"),
      .seed = getSeed(request),
      .threads = getUint32(request, "threads"),
  };
  auto work = [notes = fromHandle<const SelectedNotes>(request.Get("notes")),
               isListable = copyToVector<uint8_t>(request.Get("isListable")), top = getUint32(request, "top"),
               options](JobContext& job) {
    if (isListable.size() != notes->training.vocabularySize)
      throw std::length_error("isListable must have one entry for each word");
    Result result{trainModel(notes->training, options, job), {}, {}, {}};
    const Model& model = result.training.model;
    result.parameters = serializeModel(model);
    result.coherence = computeCoherence(model, notes->training, options.threads, job);
    result.topWords = findTopWords(model, top, isListable);
    return result;
  };
  return startJob(call.Env(), std::move(work), [](Napi::Env env, const Result& result) {
    const Model& model = result.training.model;
    const auto convertPoint = [env](const TracePoint& point) {
      return toObject(env, "logLikelihoodPerToken", point.logLikelihoodPerToken, "iteration", point.sweep);
    };
    return toObject(
        env, "parameters", toBuffer(env, result.parameters), "alpha", toTypedArray(env, model.priors.alpha),
        "beta", model.priors.beta, "discount", model.priors.discount, "concentration",
        model.priors.concentration, "topicTotals", toTypedArray(env, model.sumByTopic()), "coherence",
        toTypedArray(env, result.coherence), "topWords",
        toArray(env, result.topWords, [env](const auto& words) { return toTypedArray(env, words); }),
        "convergence", toArray(env, result.training.trace, convertPoint));
  });
}

Napi::Value startLoadingModel(const Napi::CallbackInfo& call) {
  auto work = [bytes = std::string(getBytes(call[0])), topicCount = toUint32(call[1]),
               vocabularySize = toUint32(call[2])](const JobContext&) {
    const Model model = parseModel(bytes);
    if (model.getTopicCount() != topicCount || model.getVocabularySize() != vocabularySize)
      throw InputError("BAD_FORMAT", "its header and its counts differ in the number of topics or words");
    return std::make_shared<const Inference>(model);
  };
  return startJob(call.Env(), std::move(work),
                  [](Napi::Env env, const std::shared_ptr<const Inference>& inference) {
                    return toHandle(env, "topic inference", inference);
                  });
}

Napi::Value startPerplexity(const Napi::CallbackInfo& call) {
  auto work = [inference = fromHandle<const Inference>(call[0]),
               notes = fromHandle<const SelectedNotes>(call[1]), threads = toUint32(call[2])](
                  JobContext& job) { return computePerplexity(*inference, notes->heldOut, threads, job); };
  return startJob(call.Env(), std::move(work),
                  [](Napi::Env env, double value) { return Napi::Value::From(env, value); });
}

Napi::Value startSummingByGroup(const Napi::CallbackInfo& call) {
  auto work = [inference = fromHandle<const Inference>(call[0]),
               notes = fromHandle<const SelectedNotes>(call[1]), groupCount = toUint32(call[2]),
               threads = toUint32(call[3])](JobContext& job) {
    return sumProportionsByGroup(*inference, *notes, groupCount, threads, job);
  };
  return startJob(call.Env(), std::move(work), toTypedArray<std::vector<double>>);
}

Napi::Value createChunkWords(const Napi::CallbackInfo& call) {
  return toHandle(call.Env(), "chunk words", std::make_shared<ChunkWords>());
}

Napi::Value createAnnotator(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  const auto chunkWords = fromHandle<ChunkWords>(request.Get("chunkWords"));
  if (getUint32(request, "firstId") == 0) *chunkWords = ChunkWords();
  chunkWords->appendChunks(getSpan<uint32_t>(request.Get("lengths")),
                           getSpan<uint32_t>(request.Get("words")));
  const auto annotateBlock = [inference = fromHandle<const Inference>(request.Get("inference")),
                              snapshot = *chunkWords](const ScannedBlock& block, uint64_t /*sequence*/) {
    return snapshot.inferBlock(*inference, block);
  };
  return toHandle(call.Env(), "annotator", std::make_shared<AnnotationSink::Annotator>(annotateBlock));
}

Napi::Value fromTermMode(Napi::Env env, const TermMode& mode) {
  std::vector<uint32_t> firstWords, lastWords;
  for (const uint64_t key : mode.keys) {
    firstWords.push_back(static_cast<uint32_t>(key >> kWordBits));
    lastWords.push_back(static_cast<uint32_t>(key & ((1U << kWordBits) - 1)));
  }
  return toObject(env, "firstWords", toTypedArray(env, firstWords), "lastWords", toTypedArray(env, lastWords),
                  "support", fromSupport(env, mode.support));
}

Napi::Value startBuildingTensor(const Napi::CallbackInfo& call) {
  auto work = [corpus = fromHandle<const Corpus>(call[0]), isCandidate = copyToVector<uint8_t>(call[1]),
               minNoteCount = toUint32(call[2]), threads = toUint32(call[3])](JobContext& job) {
    return std::make_shared<const Tensor>(buildTensor(*corpus, isCandidate, minNoteCount, threads, job));
  };
  return startJob(
      call.Env(), std::move(work), [](Napi::Env env, const std::shared_ptr<const Tensor>& tensor) {
        return toObject(env, "handle", toHandle(env, "tensor", tensor), "rowsByNote",
                        toTypedArray(env, tensor->rowsByNote), "rowCount",
                        static_cast<double>(tensor->notes.getRowCount()), "sentenceCount",
                        static_cast<double>(tensor->notes.columnCount), "phrases",
                        fromTermMode(env, tensor->phrases), "words", fromTermMode(env, tensor->words));
      });
}

Napi::Value startFactorization(const Napi::CallbackInfo& call) {
  const auto request = call[1].As<Napi::Object>();
  const FactorizationOptions options{getUint32(request, "clusters"), getUint32(request, "starts"),
                                     getSeed(request), getUint32(request, "threads")};
  auto work = [tensor = fromHandle<const Tensor>(call[0]), options](JobContext& job) {
    return factorizeTensor(*tensor, options, job);
  };
  return startJob(call.Env(), std::move(work), [](Napi::Env env, const Factors& factors) {
    return toObject(env, "notes", toTypedArray(env, factors.notes), "phrases",
                    toTypedArray(env, factors.phrases), "words", toTypedArray(env, factors.words));
  });
}

}  // namespace

void exportTopics(Napi::Env env, Napi::Object exports) {
  exports["selectTopicNotes"] = toFunction(env, startSelectingNotes);
  exports["estimateTopicMemory"] = toFunction(env, estimateMemory);
  exports["trainTopics"] = toFunction(env, startTraining);
  exports["loadTopicInference"] = toFunction(env, startLoadingModel);
  exports["computeTopicPerplexity"] = toFunction(env, startPerplexity);
  exports["sumTopicsByGroup"] = toFunction(env, startSummingByGroup);
  exports["createChunkWords"] = toFunction(env, createChunkWords);
  exports["createTopicAnnotator"] = toFunction(env, createAnnotator);
  exports["buildTensor"] = toFunction(env, startBuildingTensor);
  exports["factorizeTensor"] = toFunction(env, startFactorization);
}

}  // namespace lexitail::binding
