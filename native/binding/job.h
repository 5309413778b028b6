#pragma once

#include <napi.h>

#include <functional>
#include <memory>
#include <utility>

#include "runtime/job_context.h"

namespace lexitail::binding {

// Makes a job's result, back on the JavaScript thread.
using ConvertResult = std::function<Napi::Value(Napi::Env)>;

Napi::Value startWork(Napi::Env env, std::function<ConvertResult(JobContext&)> work);

// Runs `work(job)` on a thread of its own, leaving libuv's pool free, and returns `{ result, stop(),
// getCompletedSteps() }`. The promise `result` gets `convert(env, what work returned)`.
//
// `work` may not touch JavaScript values, and must own what it reads. If the environment shuts down first,
// the work is stopped and waited for.
template <class Work, class Convert>
Napi::Value startJob(Napi::Env env, Work work, Convert convert) {
  return startWork(env, [work = std::move(work), convert](JobContext& job) -> ConvertResult {
    auto result = std::make_shared<decltype(work(job))>(work(job));
    return [result, convert](Napi::Env env) { return convert(env, *result); };
  });
}

}  // namespace lexitail::binding
