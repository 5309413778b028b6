#include "binding/exports.h"
#include "binding/handle.h"
#include "binding/job.h"
#include "corpus/note_words.h"
#include "corpus/term_counts.h"

namespace lexitail::binding {
namespace {

Napi::Value startCountingTerms(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  auto runJob = [corpus = fromHandle<const Corpus>(request.Get("corpus")),
                 terms = std::string(getBytes(request.Get("terms"))),
                 spansSentences = copyToVector<uint8_t>(request.Get("spansSentences")),
                 threads = getUint32(request, "threads")](JobContext& job) {
    return countTerms(*corpus, terms, spansSentences, threads, job);
  };
  return startJob(call.Env(), std::move(runJob), [](Napi::Env env, const TermCounts& counts) {
    return toObject(env, "notes", toTypedArray(env, counts.notes), "occurrences",
                    toTypedArray(env, counts.occurrences));
  });
}

Napi::Value startCountingSources(const Napi::CallbackInfo& call) {
  auto runJob = [corpus = fromHandle<const Corpus>(call[0]),
                 threads = call[1].As<Napi::Number>().Uint32Value()](JobContext& job) {
    return countSources(*corpus, corpus->words, corpus->vocabulary.size(), threads, job);
  };
  return startJob(call.Env(), std::move(runJob), toTypedArray<std::vector<uint8_t>>);
}

}  // namespace

void exportPlan(Napi::Env env, Napi::Object exports) {
  exports["countTerms"] = toFunction(env, startCountingTerms);
  exports["countSources"] = toFunction(env, startCountingSources);
}

}  // namespace lexitail::binding
