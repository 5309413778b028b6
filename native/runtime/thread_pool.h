#pragma once

// The process has one pool of helper threads. Each job also runs on a thread of its own, so it makes progress
// when other jobs occupy the pool. The pool holds at most as many threads as the machine has cores, or as the
// largest group asks for if that is more.

#include <cstddef>
#include <functional>

namespace lexitail {

// Keeps idle pool threads alive for reuse. Destroying the last lease joins them, so no thread outlives the
// jobs, and the addon can be unloaded.
class PoolLease {
 public:
  PoolLease();
  PoolLease(const PoolLease&) = delete;
  PoolLease& operator=(const PoolLease&) = delete;
  ~PoolLease();
};

// Runs `task`, which must not throw, on up to `maxHelpers` pool threads at a time.
class HelperGroup {
 public:
  HelperGroup(size_t maxHelpers, std::function<void()> task);
  HelperGroup(const HelperGroup&) = delete;
  HelperGroup& operator=(const HelperGroup&) = delete;
  // Cancels the runs that have not started, and waits for the others.
  ~HelperGroup();

  // Schedules up to `count` more runs of the task. Any thread may call it.
  void requestHelpers(size_t count);

 private:
  friend class ThreadPool;

  PoolLease lease_;
  const size_t maxHelpers_;
  const std::function<void()> task_;
  // Guarded by the pool's mutex.
  size_t queuedCount_ = 0;
  size_t runningCount_ = 0;
  bool isClosed_ = false;
};

}  // namespace lexitail
