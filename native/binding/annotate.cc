#include "annotate/annotation_sink.h"
#include "binding/exports.h"
#include "binding/scan.h"
#include "binding/sink.h"

namespace lexitail::binding {
namespace {

Napi::Value createAnnotationSink(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  const AnnotationSinkOptions options{
      .hasAnnotators = getBoolean(request, "hasAnnotators"),
      .includesText = getBoolean(request, "includesText"),
      .maxChunkCount = getUint32(request, "maxChunkCount"),
      .threads = getUint32(request, "threads"),
      .scansNotes = getBoolean(request, "scansNotes"),
  };
  return createSinkHandle<AnnotationSink>(call.Env(), toScanOptions(request.Get("scan")), options);
}

Napi::Value takeAnnotationChunks(const Napi::CallbackInfo& call) {
  const auto chunks = fromSinkHandle<AnnotationSink>(call[0])->takeNewChunks();
  return chunks ? fromNewChunks(call.Env(), *chunks) : call.Env().Undefined();
}

void defineChunks(const Napi::CallbackInfo& call) {
  fromSinkHandle<AnnotationSink>(call[0])->defineChunks(
      mapArray(call[1], [](Napi::Value handle) { return *fromHandle<AnnotationSink::Annotator>(handle); }));
}

Napi::Value createStructureAnnotator(const Napi::CallbackInfo& call) {
  const auto tokenCounts = std::make_shared<const std::vector<uint32_t>>(copyToVector<uint32_t>(call[0]));
  const auto annotateBlock = [tokenCounts](const ScannedBlock& block, uint64_t /*sequence*/) {
    return describeStructure(block, *tokenCounts);
  };
  return toHandle(call.Env(), "annotator", std::make_shared<AnnotationSink::Annotator>(annotateBlock));
}

// These two take the place of a pipeline, for one text at a time on the calling thread.
void consumeText(const Napi::CallbackInfo& call) {
  const std::string_view text = getBytes(call[1]);
  const std::string padded = std::string(text).append(kPadding, ' ');
  NoteBlock block;
  block.sequence = static_cast<uint64_t>(call[2].As<Napi::Number>().Int64Value());
  block.notes.push_back({{padded.data(), text.size()}});
  fromSinkHandle<AnnotationSink>(call[0])->consumeBlock(block, 0);
}

void runDeferredTasks(const Napi::CallbackInfo& call) {
  while (const Sink::DeferredTask task = fromHandle<Sink>(call[0])->takeDeferredTask()) task();
}

Napi::Value takeAnnotations(const Napi::CallbackInfo& call) {
  const Napi::Env env = call.Env();
  return toArray(
      env, fromSinkHandle<AnnotationSink>(call[0])->takeResults(), [&](const AnnotatedBlock& block) {
        return toObject(
            env, "input", block.input, "cells", toBuffer(env, block.cells), "cellEnds",
            toTypedArray(env, block.cellEnds), "numbers", toTypedArray(env, block.numbers), "sources",
            toTypedArray(env, block.sources), "values",
            toArray(env, block.values, [&](const auto& values) { return toTypedArray(env, values); }));
      });
}

}  // namespace

void exportAnnotate(Napi::Env env, Napi::Object exports) {
  exports["createAnnotationSink"] = toFunction(env, createAnnotationSink);
  exports["takeAnnotationChunks"] = toFunction(env, takeAnnotationChunks);
  exports["defineChunks"] = toFunction(env, defineChunks);
  exports["createStructureAnnotator"] = toFunction(env, createStructureAnnotator);
  exports["consumeText"] = toFunction(env, consumeText);
  exports["runDeferredTasks"] = toFunction(env, runDeferredTasks);
  exports["takeAnnotations"] = toFunction(env, takeAnnotations);
}

}  // namespace lexitail::binding
