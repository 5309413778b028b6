#pragma once

#include "binding/handle.h"
#include "ingest/sink.h"

namespace lexitail::binding {

// All sinks share one handle type, so that a pipeline can take any of them.
template <class ConcreteSink, class... Arguments>
Napi::Value createSinkHandle(Napi::Env env, Arguments&&... arguments) {
  return toHandle<Sink>(env, "sink", std::make_shared<ConcreteSink>(std::forward<Arguments>(arguments)...));
}

// The kinds are told apart by the TypeScript types, since the addon is built without RTTI.
template <class ConcreteSink>
std::shared_ptr<ConcreteSink> fromSinkHandle(Napi::Value handle) {
  return std::static_pointer_cast<ConcreteSink>(fromHandle<Sink>(handle));
}

}  // namespace lexitail::binding
