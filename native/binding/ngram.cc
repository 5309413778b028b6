#include "binding/exports.h"
#include "binding/handle.h"
#include "binding/job.h"
#include "ngram/arpa_reader.h"
#include "ngram/arpa_writer.h"
#include "ngram/generate.h"
#include "ngram/kneser_ney.h"
#include "ngram/score.h"

namespace lexitail::binding {
namespace {

using namespace ngram;

Napi::Object convertModel(Napi::Env env, LanguageModel& source) {
  const auto model = std::make_shared<const LanguageModel>(std::move(source));
  const auto getGramCount = [&](const Level& level) { return static_cast<double>(level.size()); };
  return toObject(env, "handle", toHandle(env, "n-gram model", model), "counts",
                  toArray(env, model->levels, getGramCount), "open",
                  model->levels[0].logProbabilities[kUnknownId] > kLogZero);
}

Napi::Value startTraining(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  auto runJob = [corpus = fromHandle<const Corpus>(request.Get("corpus")),
                 order = getUint32(request, "order"), threads = getUint32(request, "threads")](
                    JobContext& job) { return trainKneserNey(*corpus, order, threads, job); };
  return startJob(call.Env(), std::move(runJob), [](Napi::Env env, TrainingResult& training) {
    const auto convertDiscounts = [&](const Discounts& discounts) {
      return toObject(env, "amounts", toTypedArray(env, discounts.amounts), "estimated",
                      discounts.isEstimated);
    };
    return toObject(env, "model", convertModel(env, training.model), "discounts",
                    toArray(env, training.discounts, convertDiscounts));
  });
}

Napi::Value createArpaWriter(const Napi::CallbackInfo& call) {
  const auto writer =
      std::make_shared<ArpaWriter>(fromHandle<const LanguageModel>(call[0]), toUint32(call[1]));
  return toHandle(call.Env(), "ARPA writer", writer);
}

Napi::Value startFormatting(const Napi::CallbackInfo& call) {
  auto runJob = [writer = fromHandle<ArpaWriter>(call[0])](JobContext& job) {
    writer->formatNextBatch(job);
    size_t bytes = 0;
    for (const std::string_view segment : writer->getBatchText()) bytes += segment.size();
    return std::pair<double, double>(bytes, writer->getFormattedGramCount());
  };
  return startJob(call.Env(), std::move(runJob), [](Napi::Env env, std::pair<double, double> batch) {
    return toObject(env, "bytes", batch.first, "done", batch.second);
  });
}

void copyFormattedBatch(const Napi::CallbackInfo& call) {
  std::span<char> destination = getSpan<char>(call[1]);
  for (const std::string_view segment : fromHandle<ArpaWriter>(call[0])->getBatchText()) {
    if (segment.size() > destination.size()) {
      throw std::length_error("the buffer has " + std::to_string(destination.size()) +
                              " bytes left for a segment of " + std::to_string(segment.size()));
    }
    destination = destination.subspan(segment.copy(destination.data(), segment.size()));
  }
}

Napi::Value createArpaReader(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  return toHandle(call.Env(), "ARPA reader",
                  std::make_shared<ArpaReader>(copyToVector<uint32_t>(request.Get("counts")),
                                               getUint32(request, "line"), getUint32(request, "threads")));
}

Napi::Value startReading(const Napi::CallbackInfo& call) {
  auto runJob = [reader = fromHandle<ArpaReader>(call[0]),
                 bytes = std::string(getBytes(call[1]))](JobContext& job) {
    reader->readBytes(bytes, job);
    return true;
  };
  return startJob(call.Env(), std::move(runJob),
                  [](Napi::Env env, bool /*done*/) { return env.Undefined(); });
}

Napi::Value startFinishing(const Napi::CallbackInfo& call) {
  auto runJob = [reader = fromHandle<ArpaReader>(call[0])](JobContext& job) {
    return reader->finishModel(job);
  };
  return startJob(call.Env(), std::move(runJob), convertModel);
}

Napi::Value startScoring(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  auto runJob = [model = fromHandle<const LanguageModel>(request.Get("model")),
                 corpus = fromHandle<const Corpus>(request.Get("corpus")),
                 groupCount = getUint32(request, "groups"), sectionCount = getUint32(request, "sections"),
                 threads = getUint32(request, "threads")](JobContext& job) {
    return scoreCorpus(*model, *corpus, groupCount, sectionCount, threads, job);
  };
  return startJob(call.Env(), std::move(runJob), [](Napi::Env env, const std::vector<Score>& scores) {
    std::vector<double> sums;
    for (const Score& score : scores)
      sums.insert(sums.end(), {score.noteCount, score.tokenCount, score.unknownCount,
                               score.knownLogProbability, score.unknownLogProbability});
    return toTypedArray(env, sums);
  });
}

Napi::Value startGenerating(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  GenerateOptions options{
      .prompt = mapArray(request.Get("prompt"), toString),
      .noteCount = getUint32(request, "notes"),
      .maxWords = getUint32(request, "maxWords"),
      .seed = getSeed(request),
      .threads = getUint32(request, "threads"),
  };
  auto runJob = [model = fromHandle<const LanguageModel>(request.Get("model")), options = std::move(options)](
                    JobContext& job) { return generateNotes(*model, options, job); };
  return startJob(call.Env(), std::move(runJob), toBuffer<std::string>);
}

}  // namespace

void exportNgram(Napi::Env env, Napi::Object exports) {
  exports["trainNgrams"] = toFunction(env, startTraining);
  exports["createArpaWriter"] = toFunction(env, createArpaWriter);
  exports["formatArpaBlock"] = toFunction(env, startFormatting);
  exports["copyArpaBlock"] = toFunction(env, copyFormattedBatch);
  exports["createArpaReader"] = toFunction(env, createArpaReader);
  exports["parseArpaBlock"] = toFunction(env, startReading);
  exports["finishArpa"] = toFunction(env, startFinishing);
  exports["scoreNgrams"] = toFunction(env, startScoring);
  exports["generateNotes"] = toFunction(env, startGenerating);
}

}  // namespace lexitail::binding
