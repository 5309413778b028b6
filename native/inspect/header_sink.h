#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "counts/count_sink.h"

namespace lexitail {

struct HeaderTally {
  std::string title;  // with ASCII and Latin-1 letters in lower case, and single spaces
  uint64_t noteCount = 0;
  uint64_t sources = 0;  // a mask; see scan/source.h
};

// Counts chunks and, in the same scan, tallies the headers that are not in the lexicon.
class HeaderSink final : public CountSink {
 public:
  HeaderSink(std::shared_ptr<const ScanOptions> options, const std::vector<uint8_t>& countedSections,
             unsigned threads)
      : CountSink(std::move(options), countedSections, threads), workerTallies_(threads) {}

  void flushWorker(size_t worker) override;

  // Up to `limit` headers, by descending note count and then by title. Must follow the end of the pipeline.
  std::vector<HeaderTally> listHeaders(size_t limit) const;

 private:
  struct Tallies {
    HeaderTally& getTally(std::string_view title);

    Dictionary titles;
    std::vector<HeaderTally> tallies;  // by the id in `titles`
  };

  bool needsSections() const override { return true; }
  void consumeSections(const Note& piece, std::span<const Section> sections, size_t worker) override;

  WorkerStates<Tallies> workerTallies_;
  std::mutex totalsMutex_;
  Tallies totals_;
};

}  // namespace lexitail
