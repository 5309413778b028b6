#include "annotate/annotation_sink.h"

namespace lexitail {
namespace {

// Long chunks, such as base64, would otherwise fill memory before their number reached the limit.
constexpr size_t kMaxBytesPerChunk = 64;
// The limit of the pending blocks, and also that of the results.
constexpr size_t kMinQueueBytes = size_t{16} << 20, kQueueBytesPerThread = size_t{2} << 20;
// What a note or a block weighs beside its text.
constexpr size_t kNoteOverhead = 64, kBlockOverhead = 4096;

size_t measureResult(const AnnotatedBlock& result) {
  size_t size = kBlockOverhead + result.cells.size() + kNoteOverhead * result.numbers.size();
  for (const std::vector<double>& values : result.values) size += sizeof(double) * values.size();
  return size;
}

AnnotatedBlock copyCells(const NoteBlock& block, bool includesText) {
  AnnotatedBlock result;
  result.input = block.input;
  const auto appendCell = [&](std::string_view cell) {
    result.cellEnds.push_back(static_cast<uint32_t>(result.cells.append(cell).size()));
  };
  const size_t cellCount = block.cells.size() / block.notes.size();
  for (size_t i = 0; i < block.notes.size(); ++i) {
    for (const std::string_view cell : std::span(block.cells).subspan(i * cellCount, cellCount))
      appendCell(cell);
    if (includesText) appendCell(block.notes[i].text);
    result.numbers.push_back(static_cast<double>(block.notes[i].number));
    result.sources.push_back(block.notes[i].source);
  }
  return result;
}

}  // namespace

AnnotationSink::AnnotationSink(std::shared_ptr<const ScanOptions> scanOptions,
                               const AnnotationSinkOptions& options)
    : scanOptions_(std::move(scanOptions)),
      options_(options),
      states_(options.threads),
      generations_{std::make_shared<Generation>(options.threads)} {}

std::shared_ptr<AnnotationSink::Generation> AnnotationSink::beginScan() {
  const std::lock_guard lock(mutex_);
  const ChunkIndex& index = generations_.back()->index;
  if (index.getChunkCount() > options_.maxChunkCount ||
      index.getTotalBytes() > kMaxBytesPerChunk * options_.maxChunkCount)
    generations_.push_back(std::make_shared<Generation>(options_.threads));
  ++generations_.back()->activeScanCount;
  retireGenerations();
  return generations_.back();
}

void AnnotationSink::retireGenerations() {
  while (generations_.size() > 1 && generations_[0]->activeScanCount == 0 &&
         generations_[0]->takenCount >= generations_[0]->requiredCount)
    generations_.pop_front();
}

ScannedBlock AnnotationSink::scanBlock(const NoteBlock& block, size_t worker,
                                       const std::shared_ptr<Generation>& generation) {
  WorkerState& state = states_.getOrCreate(worker, *scanOptions_);
  if (state.generation != generation) state.cache.emplace(generation->index);
  state.generation = generation;
  return {block, state.scanner, state.cache.value()};
}

void AnnotationSink::consumeBlock(const NoteBlock& block, size_t worker) {
  AnnotatedBlock result = copyCells(block, options_.includesText);
  if (!options_.hasAnnotators) return storeResult(block.sequence, std::move(result));

  const size_t weight = measureResult(result) + ScannedBlock::measureText(block.notes);
  const std::shared_ptr<Generation> generation = beginScan();
  auto pending = std::make_shared<PendingBlock>(
      PendingBlock{options_.scansNotes ? scanBlock(block, worker, generation) : ScannedBlock(block),
                   std::move(result), generation});
  pending->weight = weight;

  const std::lock_guard lock(mutex_);
  pending->requiredCount = generation->requiredCount = generation->index.getChunkCount() + 1;
  --generation->activeScanCount;
  retireGenerations();
  pendingBytes_ += weight;
  pending_.emplace(block.sequence, std::move(pending));
}

std::optional<ChunkIndex::NewChunks> AnnotationSink::takeNewChunks() {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<Generation> generation = generations_[0];
  if (generation->takenCount >= generation->requiredCount) return std::nullopt;
  ChunkIndex::NewChunks chunks = generation->index.takeNewChunks();
  generation->takenCount = chunks.firstId + chunks.count + 1;
  awaitedDefinitions_.emplace_back(generation, generation->takenCount);
  retireGenerations();
  return chunks;
}

void AnnotationSink::defineChunks(std::vector<Annotator> annotators) {
  const std::lock_guard lock(mutex_);
  const auto [generation, count] = awaitedDefinitions_.at(0);
  awaitedDefinitions_.pop_front();
  generation->definedCount = count;
  generation->annotators = std::move(annotators);
}

Sink::DeferredTask AnnotationSink::takeDeferredTask() {
  const std::lock_guard lock(mutex_);
  const auto ready = std::ranges::find_if(pending_, [](const auto& entry) {
    return entry.second->requiredCount <= entry.second->generation->definedCount;
  });
  if (ready == pending_.end()) return nullptr;
  DeferredTask task = [this, sequence = ready->first, block = ready->second,
                       annotators = ready->second->generation->annotators] {
    for (const Annotator& annotator : annotators)
      block->result.values.push_back(annotator(block->scanned, sequence));
    storeResult(sequence, std::move(block->result));
  };
  pendingBytes_ -= ready->second->weight;
  pending_.erase(ready);
  return task;
}

void AnnotationSink::storeResult(uint64_t sequence, AnnotatedBlock result) {
  const std::lock_guard lock(mutex_);
  resultBytes_ += measureResult(result);
  results_.emplace(sequence, std::move(result));
}

std::vector<AnnotatedBlock> AnnotationSink::takeResults() {
  const std::lock_guard lock(mutex_);
  std::vector<AnnotatedBlock> results;
  for (; auto node = results_.extract(nextSequence_); ++nextSequence_) {
    resultBytes_ -= measureResult(node.mapped());
    results.push_back(std::move(node.mapped()));
  }
  return results;
}

bool AnnotationSink::hasUnfinishedTasks() const {
  const std::lock_guard lock(mutex_);
  return !pending_.empty();
}

bool AnnotationSink::hasCapacity() const {
  const std::lock_guard lock(mutex_);
  return std::max(pendingBytes_, resultBytes_) < kMinQueueBytes + kQueueBytesPerThread * options_.threads;
}

bool AnnotationSink::hasOutput() const {
  const std::lock_guard lock(mutex_);
  return results_.contains(nextSequence_) || generations_[0]->takenCount < generations_[0]->requiredCount;
}

}  // namespace lexitail
