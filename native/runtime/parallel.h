#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <utility>
#include <vector>

#include "runtime/job_context.h"
#include "runtime/thread_pool.h"

namespace lexitail {

// Runs tasks 0..count-1 on the caller's thread and up to `threads` - 1 pool threads. Each thread calls
// `makeWorker()` once and its result once per task, so a worker may own scratch space. The first exception
// from any task ends the loop and is rethrown to the caller.
template <class MakeWorker>
void parallelFor(size_t count, unsigned threads, const JobContext& job, const MakeWorker& makeWorker) {
  std::atomic<size_t> nextTask{0};
  std::atomic<bool> hasFailed{false};
  std::exception_ptr failure;
  const auto runTasks = [&] {
    try {
      if (nextTask >= count) return;
      auto worker = makeWorker();
      for (size_t task = nextTask++; task < count; task = nextTask++) {
        job.throwIfStopped();
        worker(task);
      }
    } catch (...) {
      nextTask = count;
      if (!hasFailed.exchange(true)) failure = std::current_exception();
    }
  };
  if (const size_t threadCount = std::min<size_t>(threads, count); threadCount > 1) {
    HelperGroup helpers(threadCount - 1, std::ref(runTasks));
    helpers.requestHelpers(threadCount - 1);
    runTasks();
  } else {
    runTasks();
  }
  if (failure) std::rethrow_exception(failure);
}

// The number of threads that is worth waking for `itemCount` items of tens of nanoseconds each.
inline unsigned limitThreads(unsigned threads, size_t itemCount) {
  return static_cast<unsigned>(std::min<size_t>(threads, 1 + itemCount / 8192));
}

// `parallelFor` for a `runTask(index)` that needs no scratch space.
template <class RunTask>
void parallelForEach(size_t count, unsigned threads, const JobContext& job, const RunTask& runTask) {
  parallelFor(count, threads, job, [&] { return std::ref(runTask); });
}

// Cuts [0, count) into `sliceCount` equal slices, and calls `runSlice(slice, begin, end)` for each.
template <class RunSlice>
void parallelForSlices(size_t count, size_t sliceCount, unsigned threads, const JobContext& job,
                       const RunSlice& runSlice) {
  parallelForEach(sliceCount, threads, job, [&](size_t slice) {
    runSlice(slice, count * slice / sliceCount, count * (slice + 1) / sliceCount);
  });
}

// For a parallel scatter. Replaces `counts[slice][bucket]` by the offset at which that slice writes to that
// bucket, and returns the offset of each bucket, followed by the total.
inline std::vector<size_t> convertCountsToOffsets(std::vector<std::vector<size_t>>& counts) {
  std::vector<size_t> starts{0};
  size_t total = 0;
  for (size_t bucket = 0; bucket < counts[0].size(); ++bucket) {
    for (std::vector<size_t>& slice : counts) total += std::exchange(slice[bucket], total);
    starts.push_back(total);
  }
  return starts;
}

}  // namespace lexitail
