#include "binding/exports.h"
#include "binding/scan.h"
#include "binding/sink.h"
#include "duplicates/duplicate_sink.h"

namespace lexitail::binding {
namespace {

Napi::Value createDuplicateSink(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  return createSinkHandle<DuplicateSink>(call.Env(), getNumber(request, "similarity"),
                                         toScanOptions(request.Get("scan"))->simd,
                                         getUint32(request, "threads"));
}

Napi::Value getDuplicates(const Napi::CallbackInfo& call) {
  const auto sink = fromSinkHandle<DuplicateSink>(call[0]);
  return toObject(call.Env(), "roots", toTypedArray(call.Env(), sink->listClusterRoots()), "copiedShare",
                  sink->getCopiedShare());
}

}  // namespace

void exportDuplicates(Napi::Env env, Napi::Object exports) {
  exports["createDuplicateSink"] = toFunction(env, createDuplicateSink);
  exports["getDuplicates"] = toFunction(env, getDuplicates);
}

}  // namespace lexitail::binding
