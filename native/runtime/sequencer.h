#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <mutex>

#include "runtime/job_context.h"

namespace lexitail {

// Runs the order-dependent steps of concurrent tasks 0, 1, 2, ... one at a time, in that order. The thread
// that has the turn also runs the steps that are waiting behind it, so wake-up latency is not serial.
class Sequencer {
 public:
  // Blocks until `step` has run, on any thread, and rethrows its exception. If `step` returns true, the turn
  // passes to `ordinal` + 1; otherwise `ordinal` keeps it for another call. Throws JobStopped if `job` is
  // stopped first.
  void runStep(uint64_t ordinal, const JobContext& job, const std::function<bool()>& step);

  // If true, the caller may access the ordered state until it passes the turn.
  bool hasTurn(uint64_t ordinal) const { return turn_.load(std::memory_order_acquire) == ordinal; }

 private:
  struct Waiter {
    explicit Waiter(const std::function<bool()>& step) : step(step) {}

    const std::function<bool()>& step;
    std::condition_variable finished;
    std::exception_ptr failure;
    bool isFinished = false;
  };

  void runWaitingSteps(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::map<uint64_t, Waiter*> waiters_;
  std::atomic<uint64_t> turn_{0};
};

}  // namespace lexitail
