#include "runtime/thread_pool.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace lexitail {

class ThreadPool {
 public:
  // Never destroyed, because the process may exit during a job.
  static ThreadPool& getInstance() {
    static auto* const pool = new ThreadPool;
    return *pool;
  }

  void acquireLease() {
    const std::lock_guard lock(mutex_);
    ++leaseCount_;
  }

  void releaseLease() {
    std::unique_lock lock(mutex_);
    if (--leaseCount_ > 0) return;
    std::vector<std::thread> threads = std::exchange(threads_, {});
    ++generation_;
    idleCount_ = 0;
    capacity_ = coreCount_;
    lock.unlock();
    taskQueued_.notify_all();
    for (std::thread& thread : threads) thread.join();
  }

  void enqueueRuns(HelperGroup& group, size_t count) {
    const std::lock_guard lock(mutex_);
    if (group.isClosed_) return;
    count = std::min(count, group.maxHelpers_ - group.queuedCount_ - group.runningCount_);
    queue_.insert(queue_.end(), count, &group);
    group.queuedCount_ += count;
    capacity_ = std::max(capacity_, group.maxHelpers_);
    if (count == 1) taskQueued_.notify_one();
    if (count > 1) taskQueued_.notify_all();
    startThreads();
  }

  void closeGroup(HelperGroup& group) {
    std::unique_lock lock(mutex_);
    group.isClosed_ = true;
    std::erase(queue_, &group);
    taskFinished_.wait(lock, [&] { return group.runningCount_ == 0; });
  }

 private:
  // Starts at most two threads. Each does the same when it takes a task, so the caller does not pay for all.
  void startThreads() {
    for (int i = 0; i < 2 && queue_.size() > idleCount_ && threads_.size() < capacity_; ++i) {
      try {
        threads_.emplace_back([this, generation = generation_] { runTasks(generation); });
        ++idleCount_;
      } catch (const std::system_error&) {
        // Under a limit on threads, the existing ones do the work.
        capacity_ = threads_.size();
      }
    }
  }

  void runTasks(uint64_t generation) {
    std::unique_lock lock(mutex_);
    while (true) {
      taskQueued_.wait(lock, [&] { return generation != generation_ || !queue_.empty(); });
      if (generation != generation_) return;
      HelperGroup& group = *queue_.front();
      queue_.pop_front();
      --group.queuedCount_;
      ++group.runningCount_;
      --idleCount_;
      startThreads();
      lock.unlock();
      group.task_();
      lock.lock();
      ++idleCount_;
      if (--group.runningCount_ == 0) taskFinished_.notify_all();
    }
  }

  const size_t coreCount_ = std::thread::hardware_concurrency();
  std::mutex mutex_;
  std::condition_variable taskQueued_, taskFinished_;
  std::deque<HelperGroup*> queue_;
  std::vector<std::thread> threads_;
  size_t capacity_ = coreCount_;
  size_t idleCount_ = 0;
  size_t leaseCount_ = 0;
  uint64_t generation_ = 0;  // threads of an earlier generation exit
};

PoolLease::PoolLease() { ThreadPool::getInstance().acquireLease(); }
PoolLease::~PoolLease() { ThreadPool::getInstance().releaseLease(); }

HelperGroup::HelperGroup(size_t maxHelpers, std::function<void()> task)
    : maxHelpers_(maxHelpers), task_(std::move(task)) {}

HelperGroup::~HelperGroup() { ThreadPool::getInstance().closeGroup(*this); }

void HelperGroup::requestHelpers(size_t count) { ThreadPool::getInstance().enqueueRuns(*this, count); }

}  // namespace lexitail
