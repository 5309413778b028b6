#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "binding/convert.h"
#include "ingest/markup.h"

namespace lexitail::binding {

// How a pipeline's threads reach the JavaScript thread. It references no JavaScript object but the promise of
// a wait, and keeps the process alive only during one, so an abandoned pipeline is garbage-collected.
class PipelineEvents {
 public:
  static std::shared_ptr<PipelineEvents> create(Napi::Env env);

  // These four are for any thread.
  void notifyEvent();
  // Blocks until `answerRequests` has run. Throws JobStopped if the events are closed first.
  std::vector<uint32_t> resolveValues(uint32_t map, std::span<const std::string_view> values);
  // Likewise, until `answerTextRequest` has run.
  DecodedTexts decodeTexts(std::span<const std::string_view> texts);
  void inspectSample(uint32_t input, std::span<const std::string_view> texts);

  // A promise that resolves once there has been an event since the previous one resolved.
  Napi::Value waitForEvent(Napi::Env env);
  // Calls `resolve(map, values)` for each blocked `resolveValues`.
  void answerRequests(Napi::Function resolve);
  // The oldest blocked `decodeTexts` or `inspectSample`, or undefined.
  Napi::Value peekTextRequest(Napi::Env env);
  void answerTextRequest(DecodedTexts texts);
  void close();

 private:
  template <class Results>
  struct Request {
    uint32_t map;  // for `inspectSample`, the input plus 1
    std::span<const std::string_view> values;
    std::optional<Results> results{};
  };

  template <class Results>
  Results waitForAnswer(std::deque<Request<Results>*>& queue, Request<Results> request);
  template <class Results>
  void answerOldest(std::deque<Request<Results>*>& queue, Results results);
  void scheduleWakeUp();
  void wakeUp(Napi::Env env);

  std::optional<Napi::Promise::Deferred> deferred_;

  std::mutex mutex_;
  std::condition_variable answered_;
  Napi::ThreadSafeFunction callback_;
  std::deque<Request<std::vector<uint32_t>>*> requests_;
  std::deque<Request<DecodedTexts>*> textRequests_;
  bool hasEvent_ = false, isWaiting_ = false, isClosed_ = false;
};

}  // namespace lexitail::binding
