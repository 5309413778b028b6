#pragma once

// Between JavaScript values and the core's types. Options were validated in TypeScript; only buffers and
// offsets are checked here.

#include <napi.h>

#include <algorithm>
#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lexitail::binding {

// A view of any typed array's memory, valid until JavaScript runs again.
template <class T>
std::span<T> getSpan(Napi::Value value) {
  size_t bytes = value.As<Napi::TypedArray>().ByteLength();
  void* data = nullptr;
  napi_get_typedarray_info(value.Env(), value, nullptr, nullptr, &data, nullptr, nullptr);
  if (reinterpret_cast<uintptr_t>(data) % alignof(T) != 0 || bytes % sizeof(T) != 0) {
    throw Napi::TypeError::New(
        value.Env(), "the typed array is misaligned, or its size is not a multiple of the element size");
  }
  return {static_cast<T*>(data), bytes / sizeof(T)};
}

inline std::string_view getBytes(Napi::Value buffer) {
  const auto bytes = getSpan<char>(buffer);
  return {bytes.data(), bytes.size()};
}

template <class T>
std::vector<T> copyToVector(Napi::Value typedArray) {
  const auto view = getSpan<T>(typedArray);
  return {view.begin(), view.end()};
}

inline std::string toString(Napi::Value value) { return value.As<Napi::String>(); }
inline uint32_t toUint32(Napi::Value value) { return value.As<Napi::Number>(); }

inline double getNumber(Napi::Object object, const char* key) { return object.Get(key).As<Napi::Number>(); }
inline uint32_t getUint32(Napi::Object object, const char* key) { return toUint32(object.Get(key)); }
inline uint64_t getSeed(Napi::Object object) { return static_cast<uint64_t>(getNumber(object, "seed")); }
inline bool getBoolean(Napi::Object object, const char* key) { return object.Get(key).As<Napi::Boolean>(); }

// The elements of a JavaScript array, each through `convert`.
template <class Convert>
auto mapArray(Napi::Value value, const Convert& convert) {
  const auto array = value.As<Napi::Array>();
  std::vector<decltype(convert(value))> list;
  for (uint32_t i = 0; i < array.Length(); ++i) list.push_back(convert(array.Get(i)));
  return list;
}

// The bytes of an array of Buffers, end to end.
inline std::string joinBuffers(Napi::Value buffers) {
  const std::vector<std::string_view> parts = mapArray(buffers, getBytes);
  size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  std::string joined;
  joined.reserve(size);
  for (const std::string_view part : parts) joined.append(part);
  return joined;
}

// Strings held in one buffer, by their begin and end offsets.
class Spans {
 public:
  Spans(Napi::Value bytes, Napi::Value offsets)
      : bytes_(getBytes(bytes)), offsets_(getSpan<uint32_t>(offsets)) {}
  size_t size() const { return offsets_.size() / 2; }
  std::string_view operator[](size_t i) const {
    return bytes_.substr(offsets_[2 * i], offsets_[2 * i + 1] - offsets_[2 * i]);
  }

 private:
  std::string_view bytes_;
  std::span<uint32_t> offsets_;
};

// A Buffer with a copy of a contiguous range's bytes.
template <class Range>
Napi::Value toBuffer(Napi::Env env, const Range& range) {
  const auto bytes = std::as_bytes(std::span(range));
  return Napi::Buffer<std::byte>::Copy(env, bytes.data(), bytes.size());
}

template <class Range>
Napi::Value toTypedArray(Napi::Env env, const Range& range) {
  auto array = Napi::TypedArrayOf<typename Range::value_type>::New(env, range.size());
  std::copy(range.begin(), range.end(), array.Data());
  return array;
}

template <class Range, class Convert>
Napi::Value toArray(Napi::Env env, const Range& range, const Convert& convert) {
  auto array = Napi::Array::New(env, range.size());
  uint32_t i = 0;
  for (const auto& element : range) array.Set(i++, convert(element));
  return array;
}

// An object from keys and values in turn.
inline Napi::Object toObject(Napi::Env env) { return Napi::Object::New(env); }

template <class Value, class... Rest>
Napi::Object toObject(Napi::Env env, const char* key, const Value& value, const Rest&... rest) {
  Napi::Object object = toObject(env, rest...);
  object.Set(key, value);
  return object;
}

// An Error for any exception. An InputError keeps its code, and a ReadError its fields.
Napi::Error toError(Napi::Env env, const std::exception_ptr& exception);

// A JavaScript function. What `body` throws reaches the caller through `toError`.
template <class Body>
Napi::Function toFunction(Napi::Env env, Body body) {
  return Napi::Function::New(env, [body](const Napi::CallbackInfo& call) {
    try {
      return body(call);
    } catch (...) {
      throw toError(call.Env(), std::current_exception());
    }
  });
}

}  // namespace lexitail::binding
