#pragma once

#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include "ingest/pipeline.h"

namespace lexitail::test {

inline std::shared_ptr<const ScanOptions> createScanOptions(
    const std::vector<std::vector<std::string>>& spellings = {}, Simd simd = detectSimd()) {
  return std::make_shared<const ScanOptions>(ScanOptions{Folding::kCase, simd, SectionFinder(spellings)});
}

inline void addNotes(Pipeline& pipeline, const std::vector<std::string>& notes) {
  constexpr size_t kNotesPerBatch = 20;
  for (size_t first = 0; first < notes.size(); first += kNotesPerBatch) {
    const std::span batch = std::span(notes).subspan(first, std::min(kNotesPerBatch, notes.size() - first));
    pipeline.addBatch({.cells = {batch.begin(), batch.end()}}, {});
  }
}

// Calls `processOutput` until the pipeline has finished, and once more.
template <class ProcessOutput>
const SelectionStatistics& finishPipeline(Pipeline& pipeline, const ProcessOutput& processOutput) {
  pipeline.endInput(true);
  for (bool isFinished = false; !isFinished; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    isFinished = pipeline.isFinished();
    processOutput();
    pipeline.wakeWorkers();
  }
  return pipeline.getResult();
}

inline void feedSink(PipelineOptions options, const std::vector<std::string>& notes) {
  Pipeline pipeline(std::move(options));
  addNotes(pipeline, notes);
  finishPipeline(pipeline, [] {});
}

}  // namespace lexitail::test
