#include "corpus/corpus.h"

#include "binding/exports.h"
#include "binding/job.h"
#include "binding/scan.h"
#include "binding/sink.h"
#include "corpus/corpus_sink.h"
#include "corpus/note_words.h"

namespace lexitail::binding {
namespace {

Napi::Value createCorpusSink(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  const CorpusSinkOptions options{
      .markedSections = copyToVector<uint8_t>(request.Get("markedSections")),
      .marksSentences = getBoolean(request, "marksSentences"),
      .memoryBudget = static_cast<uint64_t>(getNumber(request, "memoryBudget")),
      .threads = getUint32(request, "threads"),
  };
  return createSinkHandle<CorpusSink>(call.Env(), toScanOptions(request.Get("scan")), options);
}

void beginCorpusPipeline(const Napi::CallbackInfo& call) {
  fromSinkHandle<CorpusSink>(call[0])->beginPipeline(toUint32(call[1]));
}

Napi::Value takeCorpusChunks(const Napi::CallbackInfo& call) {
  return fromNewChunks(call.Env(), fromSinkHandle<CorpusSink>(call[0])->takeNewChunks());
}

Napi::Value getCorpusMemory(const Napi::CallbackInfo& call) {
  return Napi::Value::From(call.Env(), fromSinkHandle<CorpusSink>(call[0])->getRequiredMemory());
}

Napi::Value startBuildingCorpus(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  auto work = [sink = fromSinkHandle<CorpusSink>(request.Get("sink")),
               words = joinBuffers(request.Get("words")),
               threads = getUint32(request, "threads")](JobContext& job) {
    return std::make_shared<const Corpus>(buildCorpus(sink->takeStream(job), words, threads, job));
  };
  return startJob(call.Env(), std::move(work),
                  [](Napi::Env env, const std::shared_ptr<const Corpus>& corpus) {
                    return toObject(env, "handle", toHandle(env, "corpus", corpus), "vocabulary",
                                    toBuffer(env, corpus->vocabulary.getLines()), "counts",
                                    toTypedArray(env, corpus->counts), "tokens",
                                    static_cast<double>(corpus->words.size()));
                  });
}

Napi::Value describeCorpusNotes(const Napi::CallbackInfo& call) {
  const Napi::Env env = call.Env();
  const auto corpus = fromHandle<const Corpus>(call[0]);
  return toObject(env, "groups", toTypedArray(env, corpus->groups), "patients",
                  toTypedArray(env, corpus->patients), "patientCount", corpus->patientCount);
}

Napi::Value startDocumentFrequencies(const Napi::CallbackInfo& call) {
  auto work = [corpus = fromHandle<const Corpus>(call[0]), threads = toUint32(call[1])](JobContext& job) {
    return countDocumentFrequencies(*corpus, threads, job);
  };
  return startJob(call.Env(), std::move(work), toTypedArray<std::vector<uint32_t>>);
}

Napi::Value startNoteWords(const Napi::CallbackInfo& call) {
  auto work = [corpus = fromHandle<const Corpus>(call[0]), kept = copyToVector<uint8_t>(call[1]),
               threads = toUint32(call[2])](JobContext& job) {
    return buildNoteWords(*corpus, kept, threads, job);
  };
  return startJob(call.Env(), std::move(work), [](Napi::Env env, const NoteWords& matrix) {
    return toObject(env, "starts",
                    toTypedArray(env, std::vector<double>(matrix.starts.begin(), matrix.starts.end())),
                    "words", toTypedArray(env, matrix.words), "counts", toTypedArray(env, matrix.counts));
  });
}

}  // namespace

void exportCorpus(Napi::Env env, Napi::Object exports) {
  exports["createCorpusSink"] = toFunction(env, createCorpusSink);
  exports["beginCorpusPipeline"] = toFunction(env, beginCorpusPipeline);
  exports["describeCorpusNotes"] = toFunction(env, describeCorpusNotes);
  exports["takeCorpusChunks"] = toFunction(env, takeCorpusChunks);
  exports["getCorpusMemory"] = toFunction(env, getCorpusMemory);
  exports["buildCorpus"] = toFunction(env, startBuildingCorpus);
  exports["countDocumentFrequencies"] = toFunction(env, startDocumentFrequencies);
  exports["buildNoteWords"] = toFunction(env, startNoteWords);
}

}  // namespace lexitail::binding
