#pragma once

// Native objects that JavaScript holds between calls. A job copies the shared pointer, so disposing of a
// handle during the job is safe.

#include <memory>
#include <stdexcept>

#include "binding/convert.h"

namespace lexitail::binding {

// The tag's own address distinguishes the types.
template <class T>
const napi_type_tag* getTypeTag() {
  static const napi_type_tag tag{0x6c6578697461696c, reinterpret_cast<uintptr_t>(&tag)};
  return &tag;
}

// Returns `{ kind, [Symbol.dispose]() }`.
template <class T>
Napi::Object toHandle(Napi::Env env, const char* kind, std::shared_ptr<T> object) {
  const auto holder = std::make_shared<std::shared_ptr<T>>(std::move(object));
  // The finalizer's copy of `holder` keeps it alive for as long as the external.
  auto external = Napi::External<std::shared_ptr<T>>::New(env, holder.get(), [holder](Napi::Env, void*) {});
  external.TypeTag(getTypeTag<T>());
  Napi::Object handle = toObject(env, "kind", kind, "object", external);
  handle.Set(Napi::Symbol::WellKnown(env, "dispose"),
             toFunction(env, [holder](const Napi::CallbackInfo&) { holder->reset(); }));
  return handle;
}

template <class T>
std::shared_ptr<T> fromHandle(Napi::Value handle) {
  const auto external = handle.As<Napi::Object>().Get("object").As<Napi::External<std::shared_ptr<T>>>();
  if (!external.IsExternal() || !external.CheckTypeTag(getTypeTag<T>()))
    throw std::invalid_argument("the handle is of the wrong kind");
  return *external.Data() ? *external.Data() : throw std::logic_error("the handle is disposed");
}

}  // namespace lexitail::binding
