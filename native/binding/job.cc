#include "binding/job.h"

#include <thread>

#include "binding/convert.h"
#include "runtime/thread_pool.h"

namespace lexitail::binding {
namespace {

struct Job {
  explicit Job(Napi::Env env) : promise(env) {}

  // Runs on the JavaScript thread once the work has ended, or when the environment shuts down first.
  void endJob(Napi::Env env) {
    context.stop();
    if (!thread.joinable()) return;
    thread.join();
    try {
      settlePromise(env);
    } catch (const Napi::Error&) {
      // JavaScript can no longer run, so nobody is waiting.
    }
  }

  void settlePromise(Napi::Env env) {
    try {
      if (failure) std::rethrow_exception(failure);
      promise.Resolve(std::exchange(convertResult, nullptr)(env));
    } catch (...) {
      promise.Reject(toError(env, std::current_exception()).Value());
    }
  }

  JobContext context;
  Napi::Promise::Deferred promise;
  std::thread thread;
  ConvertResult convertResult;
  std::exception_ptr failure;
};

}  // namespace

Napi::Value startWork(Napi::Env env, std::function<ConvertResult(JobContext&)> work) {
  const auto job = std::make_shared<Job>(env);
  // It is never called. It keeps the process alive, and its finalizer runs in both of the cases above.
  const auto keepAliveHandle = Napi::ThreadSafeFunction::New(env, Napi::Function(), "lexitail", 0, 1,
                                                             [job](Napi::Env env) { job->endJob(env); });
  try {
    job->thread = std::thread([&job = *job, keepAliveHandle, work = std::move(work)] {
      try {
        const PoolLease lease;
        job.convertResult = work(job.context);
      } catch (...) {
        job.failure = std::current_exception();
      }
      keepAliveHandle.Release();
    });
  } catch (...) {
    keepAliveHandle.Release();
    throw;
  }

  const auto stopJob = [job](const Napi::CallbackInfo&) { job->context.stop(); };
  const auto getCompletedSteps = [job](const Napi::CallbackInfo& call) {
    return Napi::Number::New(call.Env(), static_cast<double>(job->context.getCompletedSteps()));
  };
  return toObject(env, "result", job->promise.Promise(), "stop", toFunction(env, stopJob),
                  "getCompletedSteps", toFunction(env, getCompletedSteps));
}

}  // namespace lexitail::binding
