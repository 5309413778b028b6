#include "ingest/pipeline.h"

#include <algorithm>

#include "runtime/parallel.h"

namespace lexitail {
namespace {

constexpr size_t kMaxQueuedBytes = size_t{4} << 20;
// The least that a queued input weighs, which bounds the open files and the buffers' headroom.
constexpr size_t kMinInputWeight = kMaxQueuedBytes / 64;
constexpr size_t kSampleBlockBytes = size_t{512} << 10;

}  // namespace

Pipeline::Pipeline(PipelineOptions options)
    : options_(std::move(options)),
      selection_(options_.selection, *options_.scan),
      helpers_(options_.threads - 1, [this] { runWorker(false); }),
      driver_([this] { runDriver(); }) {}

Pipeline::~Pipeline() {
  recordFailure(std::make_exception_ptr(JobStopped()), false);
  driver_.join();
}

// Buffers are reused, because the system clears new memory more slowly than it can be filled.
std::pair<std::shared_ptr<ByteBuffer>, std::span<char>> Pipeline::acquireBuffer(size_t size) {
  std::unique_lock lock(mutex_);
  if (spareBuffers_.empty()) spareBuffers_.push_back(std::make_unique<ByteBuffer>());
  std::unique_ptr<ByteBuffer> buffer = std::move(spareBuffers_.back());
  spareBuffers_.pop_back();
  lock.unlock();
  const std::span<char> bytes = buffer->allocateBytes(size);
  const auto releaseBuffer = [this](ByteBuffer* released) {
    const std::lock_guard releaseLock(mutex_);
    spareBuffers_.emplace_back(released);
  };
  return {{buffer.release(), releaseBuffer}, bytes};
}

void Pipeline::addSource(std::shared_ptr<Table> table, std::shared_ptr<ByteSource> source) {
  const auto claimUnit = [this, table = std::move(table), source = std::move(source)](bool& isLast) -> Unit {
    const ByteRange range = source->claimRange();
    isLast = range.isLast;
    return [this, table, source, range](Worker& worker, uint64_t ordinal) {
      source->readRange(range, worker.sourceBuffers, readJob_, [&](DecodedBytes& decoded) {
        RecordBatch batch = table->reader.readBatch(range, decoded, worker.tableBuffers, readJob_);
        const DecodedTexts texts = decodeMarkup(batch, table->layout.input, options_.markup);
        processBatch(batch, table->layout, worker, ordinal, decoded.endsRange);
      });
      sourceBytesRead_ += range.end - range.begin;
    };
  };
  enqueueInput({claimUnit, kMinInputWeight});
}

void Pipeline::addBytes(std::shared_ptr<Table> table, std::string_view bytes, bool isLast) {
  const auto copy = acquireBuffer(bytes.size());
  std::ranges::copy(bytes, copy.second.begin());
  const ByteRange range{table->streamedRangeCount++, 0, 0, isLast};
  const auto unit = [this, table = std::move(table), copy, range](Worker& worker, uint64_t ordinal) {
    DecodedBytes decoded{copy.second};
    RecordBatch batch = table->reader.readBatch(range, decoded, worker.tableBuffers, readJob_);
    const DecodedTexts texts = decodeMarkup(batch, table->layout.input, options_.markup);
    processBatch(batch, table->layout, worker, ordinal, true);
  };
  enqueueUnit(unit, bytes.size());
}

void Pipeline::addBatch(RecordBatch batch, ColumnLayout layout, std::string_view borrowed,
                        std::shared_ptr<void> loan) {
  const auto isBorrowed = [&](std::string_view cell) {
    const size_t offset =
        reinterpret_cast<uintptr_t>(cell.data()) - reinterpret_cast<uintptr_t>(borrowed.data());
    return offset < borrowed.size() && offset + cell.size() + kPadding <= borrowed.size();
  };
  size_t weight = batch.cells.size() * sizeof(std::string_view), copySize = 0;
  for (const std::string_view cell : batch.cells) {
    weight += cell.size();
    copySize += isBorrowed(cell) ? 0 : cell.size();
  }
  auto copy = acquireBuffer(copySize);
  char* target = copy.second.data();
  for (std::string_view& cell : batch.cells) {
    if (isBorrowed(cell)) continue;
    cell = {target, cell.copy(target, cell.size())};
    target += cell.size();
  }
  Unit unit = [this, batch = std::move(batch), layout = std::move(layout), buffer = std::move(copy.first),
               loan = std::move(loan)](Worker& worker, uint64_t ordinal) {
    processBatch(batch, layout, worker, ordinal, true);
  };
  enqueueUnit(std::move(unit), weight);
}

void Pipeline::enqueueSample() {
  std::vector<std::shared_ptr<StoredNote>> sample = selection_.takeSample();
  for (auto next = sample.begin(); next != sample.end();) {
    std::vector<std::shared_ptr<StoredNote>> notes;
    for (size_t size = 0; size < kSampleBlockBytes && next != sample.end(); size += notes.back()->size())
      notes.push_back(std::move(*next++));
    enqueueUnit(
        [this, notes = std::move(notes), sequence = blockCount_++](Worker& worker, uint64_t /*ordinal*/) {
          NoteBlock block;
          block.sequence = sequence;
          for (const auto& note : notes) note->appendTo(block);
          deliverBlock(block, worker);
        },
        0);
  }
}

void Pipeline::enqueueUnit(Unit unit, size_t weight) {
  enqueueInput({[unit = std::move(unit)](bool& /*isLast*/) mutable { return std::exchange(unit, nullptr); },
                std::max(weight, kMinInputWeight)});
}

void Pipeline::enqueueInput(QueuedInput input) {
  {
    const std::lock_guard lock(mutex_);
    queuedBytes_ += input.weight;
    queue_.push_back(std::move(input));
  }
  wakeWorkers();
}

void Pipeline::endInput(bool isComplete) {
  const std::lock_guard lock(mutex_);
  hasInputEnded_ = true;
  isSamplePending_ = isComplete;
  ++stateVersion_;
  stateChanged_.notify_all();
}

bool Pipeline::hasCapacity() const {
  const std::lock_guard lock(mutex_);
  return queuedBytes_ < kMaxQueuedBytes && !failure_;
}

void Pipeline::wakeWorkers() {
  const std::lock_guard lock(mutex_);
  ++stateVersion_;
  stateChanged_.notify_all();
  if (!std::exchange(isDriverWaiting_, false)) helpers_.requestHelpers(1);
}

// After an error in the input, the units before it are completed. Any other failure stops all work.
void Pipeline::recordFailure(std::exception_ptr failure, bool isInputError) {
  const std::lock_guard lock(mutex_);
  if (!failure_) failure_ = std::move(failure);
  readJob_.stop();
  if (!isInputError) job_.stop();
  ++stateVersion_;
  stateChanged_.notify_all();
}

const SelectionStatistics& Pipeline::getResult() const {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  return selection_.getStatistics();
}

// Works like a helper, but waits when there is nothing to do, and moves the pipeline through its last phases.
void Pipeline::runDriver() {
  try {
    std::unique_lock lock(mutex_);
    while (!job_.isStopped()) {
      const uint64_t version = stateVersion_;
      lock.unlock();
      runWorker(true);
      lock.lock();
      if (idleWorkers_.size() == workerCount_ && (failure_ || (hasInputEnded_ && queue_.empty()))) {
        if (std::exchange(isSamplePending_, false) && !failure_) {
          lock.unlock();
          enqueueSample();
          lock.lock();
          continue;
        }
        if (std::ranges::none_of(options_.sinks, &Sink::hasUnfinishedTasks)) break;
      }
      isDriverWaiting_ = true;
      stateChanged_.wait(lock, [&] { return stateVersion_ != version; });
      isDriverWaiting_ = false;
    }
    const size_t workerCount = failure_ ? 0 : workerCount_;
    lock.unlock();
    parallelForEach(workerCount, options_.threads, job_, [&](size_t worker) {
      for (const auto& sink : options_.sinks) sink->flushWorker(worker);
    });
  } catch (...) {
    recordFailure(std::current_exception(), false);
  }
  isFinished_ = true;
  options_.onEvent();
}

void Pipeline::runWorker(bool isDriver) noexcept {
  std::unique_ptr<Worker> worker;
  try {
    {
      const std::lock_guard lock(mutex_);
      if (idleWorkers_.empty()) {
        idleWorkers_.reserve(workerCount_ + 1);
        idleWorkers_.push_back(std::make_unique<Worker>(Worker{workerCount_}));
        ++workerCount_;
      }
      worker = std::move(idleWorkers_.back());
      idleWorkers_.pop_back();
    }
    while (!job_.isStopped() && (runDeferredTask() || runNextUnit(*worker))) reportSinkOutput();
  } catch (...) {
    recordFailure(std::current_exception(), false);
  }
  const std::lock_guard lock(mutex_);
  if (worker) idleWorkers_.push_back(std::move(worker));
  if (isDriver) return;
  ++stateVersion_;
  stateChanged_.notify_all();
}

bool Pipeline::runDeferredTask() {
  for (const auto& sink : options_.sinks) {
    if (const Sink::DeferredTask task = sink->takeDeferredTask()) {
      helpers_.requestHelpers(1);
      task();
      return true;
    }
  }
  return false;
}

bool Pipeline::runNextUnit(Worker& worker) {
  if (!haveSinksCapacity()) return false;
  std::unique_lock lock(mutex_);
  if (queue_.empty() || failure_) return false;
  bool isLast = true;
  const Unit unit = queue_.front().claimUnit(isLast);
  const uint64_t ordinal = unitCount_++;
  const bool wasOverHalf = queuedBytes_ >= kMaxQueuedBytes / 2;
  if (isLast) {
    queuedBytes_ -= queue_.front().weight;
    queue_.pop_front();
  }
  const bool hasDrainedToHalf = wasOverHalf && queuedBytes_ < kMaxQueuedBytes / 2;
  const bool hasMoreUnits = !queue_.empty();
  lock.unlock();
  if (hasMoreUnits) helpers_.requestHelpers(isLast ? 1 : 2);
  if (hasDrainedToHalf) options_.onEvent();
  try {
    unit(worker, ordinal);
  } catch (const JobStopped&) {
    // The unit lies after the first error, or the work was abandoned.
  }
  return true;
}

void Pipeline::processBatch(const RecordBatch& batch, const ColumnLayout& layout, Worker& worker,
                            uint64_t ordinal, bool endsUnit) {
  const std::vector<Selection::PreparedRow> rows = selection_.prepareBatch(batch, layout);
  Selection::Selected selected;
  sequencer_.runStep(ordinal, readJob_, [&] {
    readJob_.throwIfStopped();
    if (std::exchange(currentInput_, layout.input) != layout.input) inputRecordCount_ = 0;
    inputRecordCount_ += batch.recordCount;
    std::optional<ReadError> error = batch.error;
    try {
      selection_.selectNotes(batch, layout, rows, selected);
    } catch (const ReadError& selectionError) {
      error = selectionError;
    }
    if (!selected.block.notes.empty() && selected.sampleSlots.empty())
      selected.block.sequence = blockCount_++;
    if (error) {
      error->input = layout.input;
      error->record = inputRecordCount_;
      recordFailure(std::make_exception_ptr(*error), true);
    }
    return endsUnit;
  });
  selected.storeSample();
  deliverBlock(selected.block, worker);

  // One range of a gzip file can inflate to many batches, and must not outrun the sinks.
  while (!endsUnit && !haveSinksCapacity()) {
    readJob_.throwIfStopped();
    reportSinkOutput();
    if (runDeferredTask()) continue;
    std::unique_lock lock(mutex_);
    stateChanged_.wait_for(lock, kStopPollInterval);
  }
}

void Pipeline::deliverBlock(const NoteBlock& block, const Worker& worker) {
  for (const auto& sink : options_.sinks) sink->consumeCopies(block.copyPatients);
  if (block.notes.empty()) return;
  for (const auto& sink : options_.sinks) sink->consumeBlock(block, worker.index);
}

bool Pipeline::haveSinksCapacity() const { return std::ranges::all_of(options_.sinks, &Sink::hasCapacity); }

void Pipeline::reportSinkOutput() const {
  if (std::ranges::any_of(options_.sinks, &Sink::hasOutput)) options_.onEvent();
}

}  // namespace lexitail
