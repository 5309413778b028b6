#include "counts/count_sink.h"

#include "scan/note_splitter.h"

namespace lexitail {

CountSink::CountSink(std::shared_ptr<const ScanOptions> options, const std::vector<uint8_t>& countedSections,
                     unsigned threads)
    : options_(std::move(options)),
      threads_(threads),
      sectionCount_(static_cast<uint32_t>(countedSections.size())),
      sectionRanks_(rankSections(countedSections)),
      index_(threads),
      states_(threads) {}

void CountSink::consumeBlock(const NoteBlock& block, size_t worker) {
  WorkerState& state = states_.getOrCreate(worker, *options_, index_);
  const Layout& layout = state.scanner.getLayout();
  for (const Note& note : block.notes) {
    const uint32_t firstContext = note.group * (2 * sectionCount_ + 1);
    if (state.noteCounts.size() <= firstContext + sectionCount_)
      state.noteCounts.resize(firstContext + sectionCount_ + 1);
    forEachPiece(*options_, note.text, note.state, [&](std::string_view text, SectionState sections) {
      SectionSet counted = sections.seen;
      const auto countPassage = [&](const Passage& passage) {
        const uint32_t rank = sectionRanks_[passage.section];
        state.cache.countChunks(layout, passage.starts, firstContext + rank, note.source);
        if (rank == 0) return;
        if (!passage.afterColon.empty())
          state.cache.countChunks(layout, passage.afterColon, firstContext + sectionCount_ + rank,
                                  note.source);
        if (!counted[passage.section]) ++state.noteCounts[firstContext + rank];
        counted.set(passage.section);
      };
      const bool listsSections = needsSections() && !sections.isResumed;
      state.sections.clear();
      state.scanner.scanText(text, sections, countPassage, listsSections ? &state.sections : nullptr);
      if (listsSections) consumeSections({.text = text, .source = note.source}, state.sections, worker);
    });
  }
}

void CountSink::flushWorker(size_t worker) {
  const std::unique_ptr<WorkerState> state = states_.takeState(worker);
  if (!state) return;
  state->cache.flushCounts();
  const std::lock_guard lock(mutex_);
  noteCounts_.resize(std::max(noteCounts_.size(), state->noteCounts.size()));
  for (size_t i = 0; i < state->noteCounts.size(); ++i) noteCounts_[i] += state->noteCounts[i];
}

}  // namespace lexitail
