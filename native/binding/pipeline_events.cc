#include "binding/pipeline_events.h"

#include "runtime/job_context.h"

namespace lexitail::binding {
namespace {

Napi::Value toStringArray(Napi::Env env, const std::vector<std::string>& texts) {
  return toArray(env, texts, [&](const std::string& text) { return Napi::String::New(env, text); });
}

}  // namespace

std::shared_ptr<PipelineEvents> PipelineEvents::create(Napi::Env env) {
  auto events = std::make_shared<PipelineEvents>();
  const auto wakeUp = [events = events.get()](const Napi::CallbackInfo& call) { events->wakeUp(call.Env()); };
  // The finalizer keeps `events` alive for `wakeUp`. It runs before `close` if the environment shuts down.
  const auto finalize = [events](Napi::Env) {
    const std::lock_guard lock(events->mutex_);
    events->isClosed_ = true;
    events->answered_.notify_all();
  };
  events->callback_ = Napi::ThreadSafeFunction::New(env, toFunction(env, wakeUp), "lexitail", 0, 1, finalize);
  events->callback_.Unref(env);
  return events;
}

void PipelineEvents::scheduleWakeUp() {
  if (isClosed_ || !std::exchange(isWaiting_, false)) return;
  isClosed_ = callback_.NonBlockingCall() != napi_ok;
}

void PipelineEvents::wakeUp(Napi::Env env) {
  {
    const std::lock_guard lock(mutex_);
    hasEvent_ = false;
    if (!isClosed_) callback_.Unref(env);
  }
  if (const auto deferred = std::exchange(deferred_, std::nullopt)) deferred->Resolve(env.Undefined());
}

void PipelineEvents::notifyEvent() {
  const std::lock_guard lock(mutex_);
  hasEvent_ = true;
  scheduleWakeUp();
}

Napi::Value PipelineEvents::waitForEvent(Napi::Env env) {
  const Napi::Promise promise = deferred_.emplace(env).Promise();
  const std::lock_guard lock(mutex_);
  if (isClosed_) throw JobStopped();
  callback_.Ref(env);
  isWaiting_ = true;
  if (hasEvent_) scheduleWakeUp();
  return promise;
}

template <class Results>
Results PipelineEvents::waitForAnswer(std::deque<Request<Results>*>& queue, Request<Results> request) {
  std::unique_lock lock(mutex_);
  queue.push_back(&request);
  hasEvent_ = true;
  scheduleWakeUp();
  answered_.wait(lock, [&] { return request.results || isClosed_; });
  if (request.results) return std::move(*request.results);
  std::erase(queue, &request);
  throw JobStopped();
}

template <class Results>
void PipelineEvents::answerOldest(std::deque<Request<Results>*>& queue, Results results) {
  const std::lock_guard lock(mutex_);
  if (isClosed_ || queue.empty()) return;
  queue.front()->results = std::move(results);
  queue.pop_front();
  answered_.notify_all();
}

std::vector<uint32_t> PipelineEvents::resolveValues(uint32_t map, std::span<const std::string_view> values) {
  return waitForAnswer(requests_, {map, values});
}

DecodedTexts PipelineEvents::decodeTexts(std::span<const std::string_view> texts) {
  return waitForAnswer(textRequests_, {0, texts});
}

void PipelineEvents::inspectSample(uint32_t input, std::span<const std::string_view> texts) {
  waitForAnswer(textRequests_, {input + 1, texts});
}

void PipelineEvents::answerRequests(Napi::Function resolve) {
  const Napi::Env env = resolve.Env();
  std::unique_lock lock(mutex_);
  while (!requests_.empty() && !isClosed_) {
    const uint32_t map = requests_.front()->map;
    const std::vector<std::string> values(requests_.front()->values.begin(), requests_.front()->values.end());
    lock.unlock();
    answerOldest(requests_,
                 copyToVector<uint32_t>(resolve({Napi::Number::New(env, map), toStringArray(env, values)})));
    lock.lock();
  }
}

Napi::Value PipelineEvents::peekTextRequest(Napi::Env env) {
  std::unique_lock lock(mutex_);
  if (textRequests_.empty() || isClosed_) return env.Undefined();
  const std::span views = textRequests_.front()->values;
  const std::vector<std::string> texts(views.begin(), views.end());
  const double sampledInput = textRequests_.front()->map - 1.0;
  lock.unlock();
  return toObject(env, "texts", toStringArray(env, texts), "sampledInput", sampledInput);
}

void PipelineEvents::answerTextRequest(DecodedTexts texts) { answerOldest(textRequests_, std::move(texts)); }

void PipelineEvents::close() {
  const std::lock_guard lock(mutex_);
  scheduleWakeUp();
  if (!std::exchange(isClosed_, true)) callback_.Release();
  answered_.notify_all();
}

}  // namespace lexitail::binding
