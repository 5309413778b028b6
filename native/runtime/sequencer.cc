#include "runtime/sequencer.h"

namespace lexitail {

void Sequencer::runStep(uint64_t ordinal, const JobContext& job, const std::function<bool()>& step) {
  Waiter waiter(step);
  std::unique_lock lock(mutex_);
  waiters_.emplace(ordinal, &waiter);
  if (hasTurn(ordinal)) runWaitingSteps(lock);
  while (!waiter.isFinished) {
    // A step that is no longer in the map is running on another thread, and must be waited for.
    if (job.isStopped() && waiters_.erase(ordinal) > 0) throw JobStopped();
    waiter.finished.wait_for(lock, kStopPollInterval);
  }
  if (waiter.failure) std::rethrow_exception(waiter.failure);
}

void Sequencer::runWaitingSteps(std::unique_lock<std::mutex>& lock) {
  while (const auto node = waiters_.extract(turn_)) {
    Waiter& waiter = *node.mapped();
    bool passesTurn = false;
    lock.unlock();
    try {
      passesTurn = waiter.step();
    } catch (...) {
      waiter.failure = std::current_exception();
    }
    lock.lock();
    if (passesTurn) ++turn_;
    waiter.isFinished = true;
    waiter.finished.notify_one();
  }
}

}  // namespace lexitail
