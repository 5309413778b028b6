#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "ingest/markup.h"
#include "ingest/selection.h"
#include "ingest/sink.h"
#include "io/byte_source.h"
#include "io/table_reader.h"
#include "runtime/sequencer.h"
#include "runtime/thread_pool.h"

namespace lexitail {

struct PipelineOptions {
  unsigned threads = 1;
  std::shared_ptr<const ScanOptions> scan;
  SelectionOptions selection{};
  std::vector<std::shared_ptr<Sink>> sinks{};
  MarkupOptions markup{};  // for tables; batches arrive decoded
  // Called on any thread when the pipeline has capacity again, a sink has output, or the pipeline finishes.
  std::function<void()> onEvent = [] {};
};

// Carries inputs to sinks. The inputs are cut into units, and a thread takes one unit at a time through
// reading, splitting, selection and the sinks. Selection sees the units in input order, so neither the
// results nor the first error depend on timing.
//
// One thread at a time adds the inputs. No member blocks, except the destructor.
class Pipeline {
 public:
  struct Table {
    Table(std::unique_ptr<RecordFormat> format, uint64_t headerSize, ColumnLayout layout)
        : reader(std::move(format), headerSize), layout(std::move(layout)) {}

    TableReader reader;
    const ColumnLayout layout;
    uint64_t streamedRangeCount = 0;
  };

  explicit Pipeline(PipelineOptions options);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  // Abandons the remaining work, and waits for the threads to leave it.
  ~Pipeline();

  // A table is added either as a source, or as consecutive pieces of its bytes, which are copied.
  void addSource(std::shared_ptr<Table> table, std::shared_ptr<ByteSource> source);
  void addBytes(std::shared_ptr<Table> table, std::string_view bytes, bool isLast);
  // Copies the cells, except those that lie in `borrowed`, which must stay valid while the pipeline holds
  // `loan`.
  void addBatch(RecordBatch batch, ColumnLayout layout, std::string_view borrowed = {},
                std::shared_ptr<void> loan = nullptr);
  // If not `isComplete`, the input has failed: what was added is still processed, but no sample is drawn.
  void endInput(bool isComplete);
  // While false, the caller should wait for an event before it adds more.
  bool hasCapacity() const;
  // To be called after a sink has gained capacity or a runnable task.
  void wakeWorkers();

  uint64_t getSourceBytesRead() const { return sourceBytesRead_; }
  // Whether the sinks have processed everything up to the end of the input, or up to its first error.
  bool isFinished() const { return isFinished_; }
  // Only once it is finished. Rethrows any error.
  const SelectionStatistics& getResult() const;

 private:
  struct Worker {
    size_t index;
    SourceBuffers sourceBuffers{};
    TableReader::Buffers tableBuffers{};
  };
  using Unit = std::function<void(Worker&, uint64_t ordinal)>;
  struct QueuedInput {
    std::function<Unit(bool& isLast)> claimUnit;
    size_t weight;  // in bytes
  };

  void enqueueInput(QueuedInput input);
  void enqueueUnit(Unit unit, size_t weight);
  std::pair<std::shared_ptr<ByteBuffer>, std::span<char>> acquireBuffer(size_t size);
  void enqueueSample();

  void runDriver();
  void runWorker(bool isDriver) noexcept;
  bool runDeferredTask();
  bool runNextUnit(Worker& worker);
  void processBatch(const RecordBatch& batch, const ColumnLayout& layout, Worker& worker, uint64_t ordinal,
                    bool endsUnit);
  void deliverBlock(const NoteBlock& block, const Worker& worker);
  bool haveSinksCapacity() const;
  void reportSinkOutput() const;
  void recordFailure(std::exception_ptr failure, bool isInputError);

  const PipelineOptions options_;
  JobContext job_;      // stopped when the work is abandoned
  JobContext readJob_;  // also stopped at the first error in the input

  // The members up to `mutex_` belong to the unit that has the turn.
  Sequencer sequencer_;
  Selection selection_;
  uint64_t blockCount_ = 0;
  uint32_t currentInput_ = 0;
  uint64_t inputRecordCount_ = 0;

  mutable std::mutex mutex_;
  std::condition_variable stateChanged_;
  uint64_t stateVersion_ = 0;
  std::vector<std::unique_ptr<ByteBuffer>> spareBuffers_;
  std::deque<QueuedInput> queue_;
  size_t queuedBytes_ = 0;
  uint64_t unitCount_ = 0;
  std::vector<std::unique_ptr<Worker>> idleWorkers_;
  size_t workerCount_ = 0;
  bool isDriverWaiting_ = false;
  bool hasInputEnded_ = false;
  bool isSamplePending_ = false;
  std::exception_ptr failure_;

  std::atomic<uint64_t> sourceBytesRead_{0};
  std::atomic<bool> isFinished_{false};
  HelperGroup helpers_;
  std::thread driver_;
};

}  // namespace lexitail
