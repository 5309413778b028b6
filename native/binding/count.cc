#include "binding/exports.h"
#include "binding/job.h"
#include "binding/scan.h"
#include "binding/sink.h"
#include "counts/count_sink.h"
#include "counts/tally.h"
#include "inspect/header_sink.h"

namespace lexitail::binding {
namespace {

using Occurrences = const UninitializedVector<Occurrence>;

template <class ConcreteSink>
Napi::Value createCountSink(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  return createSinkHandle<ConcreteSink>(call.Env(), toScanOptions(request.Get("scan")),
                                        copyToVector<uint8_t>(request.Get("countedSections")),
                                        getUint32(request, "threads"));
}

Napi::Value listUnknownHeaders(const Napi::CallbackInfo& call) {
  const Napi::Env env = call.Env();
  return toArray(env, fromSinkHandle<HeaderSink>(call[0])->listHeaders(toUint32(call[1])),
                 [&](const HeaderTally& tally) {
                   return toObject(env, "header", tally.title, "notes", static_cast<double>(tally.noteCount),
                                   "sources", std::popcount(tally.sources));
                 });
}

Napi::Value takeCountChunks(const Napi::CallbackInfo& call) {
  return fromNewChunks(call.Env(), fromSinkHandle<CountSink>(call[0])->takeNewChunks());
}

Napi::Value startTakingOccurrences(const Napi::CallbackInfo& call) {
  const auto work = [sink = fromSinkHandle<CountSink>(call[0])](const JobContext& job) {
    return std::pair(std::make_shared<Occurrences>(sink->takeOccurrences(job)), sink->getNoteCounts());
  };
  return startJob(call.Env(), work, [](Napi::Env env, const auto& result) {
    return toObject(env, "occurrences", toHandle(env, "occurrences", result.first), "noteCounts",
                    toTypedArray(env, result.second));
  });
}

std::shared_ptr<Occurrences> toOccurrences(Napi::Value value) {
  if (!value.IsTypedArray()) return fromHandle<Occurrences>(value);
  const std::span occurrences = getSpan<Occurrence>(value);
  return std::make_shared<Occurrences>(occurrences.begin(), occurrences.end());
}

// A Buffer that owns `elements`. Copying a large vocabulary would stall the JavaScript thread.
template <class T>
Napi::Buffer<T> moveToBuffer(Napi::Env env, UninitializedVector<T>& elements) {
  // Node detaches an external buffer whose address is null.
  if (elements.empty()) return Napi::Buffer<T>::New(env, 0);
  const auto owner = std::make_shared<UninitializedVector<T>>(std::move(elements));
  return Napi::Buffer<T>::NewOrCopy(env, owner->data(), owner->size(), [owner](Napi::Env, T*) {});
}

Napi::Value startTally(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  auto work = [words = joinBuffers(request.Get("words")),
               occurrences = toOccurrences(request.Get("occurrences")),
               datasets = mapArray(request.Get("datasets"), copyToVector<uint32_t>),
               threads = getUint32(request, "threads")](const JobContext& job) {
    return tallyWords(words, *occurrences, datasets, threads, job);
  };
  return startJob(call.Env(), std::move(work), [](Napi::Env env, std::vector<WordCounts>& datasets) {
    auto array = Napi::Array::New(env);
    for (auto& [words, counts, sources] : datasets) {
      array.Set(array.Length(), toObject(env, "words", moveToBuffer(env, words), "counts",
                                         moveToBuffer(env, counts), "sources", moveToBuffer(env, sources)));
    }
    return array;
  });
}

}  // namespace

void exportCount(Napi::Env env, Napi::Object exports) {
  exports["createCountSink"] = toFunction(env, createCountSink<CountSink>);
  exports["createHeaderSink"] = toFunction(env, createCountSink<HeaderSink>);
  exports["listUnknownHeaders"] = toFunction(env, listUnknownHeaders);
  exports["takeCountChunks"] = toFunction(env, takeCountChunks);
  exports["takeOccurrences"] = toFunction(env, startTakingOccurrences);
  exports["tallyWords"] = toFunction(env, startTally);
}

}  // namespace lexitail::binding
