#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "scan/sections.h"

namespace lexitail {

// A selected note, or a piece of a long one.
struct Note {
  std::string_view text;  // followed by kPadding readable bytes
  uint32_t group = 0;
  uint8_t source = 0;                   // see scan/source.h
  uint64_t number = 0;                  // its row in the whole input, from 1; 0 if a column gives its id
  const SectionState* state = nullptr;  // at the start of a piece; null for a whole note
  // The fingerprint of its patient or, without a patient column, of its text. It is 0 if that is blank.
  uint64_t patient = 0;
  uint64_t textHash = 0;  // equal for copies; for a text file of several batches, that of the first
};

// Consecutive selected notes. The views are valid only during the call that receives the block.
struct NoteBlock {
  uint64_t sequence = 0;  // from 0, in input order
  uint32_t input = 0;
  std::vector<Note> notes;
  // For each note, its passthrough cells, its id and its patient. Empty unless the sinks need whole notes.
  std::vector<std::string_view> cells;
  // `Note::patient` of each row among these that was dropped as an exact copy. Empty if notes are sampled.
  std::vector<uint64_t> copyPatients;
};

// Receives the selected notes on the pipeline's threads, in any order. `worker` is below the pipeline's
// thread count, and no two concurrent calls have the same.
class Sink {
 public:
  using DeferredTask = std::function<void()>;

  virtual ~Sink() = default;
  virtual void consumeBlock(const NoteBlock& block, size_t worker) = 0;
  // Receives `NoteBlock::copyPatients`, also of a block that has no notes.
  virtual void consumeCopies(std::span<const uint64_t> /*patients*/) {}
  // Called once for each worker, after all the blocks and deferred tasks.
  virtual void flushWorker(size_t /*worker*/) {}

  // Returns a task that has become runnable, or null.
  virtual DeferredTask takeDeferredTask() { return nullptr; }
  virtual bool hasUnfinishedTasks() const { return false; }
  // While false, the pipeline reads no further.
  virtual bool hasCapacity() const { return true; }
  // Whether the JavaScript thread has something to take.
  virtual bool hasOutput() const = 0;
};

// State that each worker creates when it first needs it.
template <class State>
class WorkerStates {
 public:
  explicit WorkerStates(size_t threads) : states_(threads) {}

  template <class... Arguments>
  State& getOrCreate(size_t worker, Arguments&... arguments) {
    if (!states_[worker]) states_[worker] = std::make_unique<State>(arguments...);
    return *states_[worker];
  }
  // Null if the worker has none.
  std::unique_ptr<State> takeState(size_t worker) { return std::move(states_[worker]); }

 private:
  std::vector<std::unique_ptr<State>> states_;
};

}  // namespace lexitail
