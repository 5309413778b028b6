#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <stdexcept>

namespace lexitail {

// How often a blocked thread checks whether its job was stopped.
inline constexpr std::chrono::milliseconds kStopPollInterval{20};

struct JobStopped : std::runtime_error {
  JobStopped() : std::runtime_error("the job was stopped") {}
};

// The cancellation flag and progress counter of a job. Every member may be called from any thread.
class JobContext {
 public:
  void stop() { isStopped_.store(true, std::memory_order_relaxed); }
  bool isStopped() const { return isStopped_.load(std::memory_order_relaxed); }
  void throwIfStopped() const {
    if (isStopped()) throw JobStopped();
  }

  void advance(uint64_t steps = 1) { completedSteps_.fetch_add(steps, std::memory_order_relaxed); }
  uint64_t getCompletedSteps() const { return completedSteps_.load(std::memory_order_relaxed); }

 private:
  std::atomic<bool> isStopped_{false};
  // On its own cache line, so that writing it does not slow the readers of `isStopped_`.
  alignas(64) std::atomic<uint64_t> completedSteps_{0};
};

}  // namespace lexitail
