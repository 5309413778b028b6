#include "corpus/note_words.h"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>
#include <utility>

#include "runtime/parallel.h"
#include "scan/source.h"

namespace lexitail {
namespace {

// Calls `processRange(first, end)` in parallel on consecutive ranges of notes, and returns the results in
// order.
template <class ProcessRange>
auto mapNoteRanges(const Corpus& corpus, unsigned threads, const JobContext& job,
                   const ProcessRange& processRange) {
  // Each range allocates one counter per word, so it needs many more tokens than that to pay off.
  const size_t rangeCount =
      std::min<size_t>(threads, 1 + corpus.words.size() / (16 * corpus.counts.size() + 1));
  std::vector<decltype(processRange(0, 0))> results(rangeCount);
  parallelForSlices(
      corpus.getNoteCount(), rangeCount, threads, job,
      [&](size_t range, size_t first, size_t end) { results[range] = processRange(first, end); });
  return results;
}

}  // namespace

std::vector<uint32_t> countDocumentFrequencies(const Corpus& corpus, unsigned threads,
                                               const JobContext& job) {
  struct Counter {
    uint32_t noteCount = 0, lastNote = ~uint32_t{0};
  };
  const auto rangeResults = mapNoteRanges(corpus, threads, job, [&](size_t first, size_t end) {
    std::vector<Counter> counters(corpus.counts.size());
    for (auto note = static_cast<uint32_t>(first); note < end; ++note) {
      job.throwIfStopped();
      for (const uint32_t word : corpus.getNoteWords(note))
        counters[word] = {counters[word].noteCount + (counters[word].lastNote != note), note};
    }
    return counters;
  });
  std::vector<uint32_t> frequencies(corpus.counts.size());
  for (const auto& counters : rangeResults) {
    for (size_t word = 0; word < frequencies.size(); ++word) frequencies[word] += counters[word].noteCount;
  }
  return frequencies;
}

std::vector<uint8_t> countSources(const Corpus& corpus, std::span<const uint32_t> ids, size_t idCount,
                                  unsigned threads, const JobContext& job) {
  const auto rangeResults = mapNoteRanges(corpus, threads, job, [&](size_t first, size_t end) {
    // Indexed by id + 1, which wraps to 0 for UINT32_MAX.
    std::vector<uint64_t> masks(idCount + 1);
    for (size_t note = first; note < end; ++note) {
      job.throwIfStopped();
      const uint64_t mask = getSourceMask(corpus.sources[note]);
      const uint64_t begin = corpus.noteStarts[note];
      for (const uint32_t id : ids.subspan(begin, corpus.noteStarts[note + 1] - begin)) masks[id + 1] |= mask;
    }
    return masks;
  });
  std::vector<uint8_t> sourceCounts(idCount);
  for (size_t id = 0; id < idCount; ++id) {
    uint64_t mask = 0;
    for (const auto& masks : rangeResults) mask |= masks[id + 1];
    sourceCounts[id] = static_cast<uint8_t>(std::popcount(mask));
  }
  return sourceCounts;
}

NoteWords buildNoteWords(const Corpus& corpus, std::span<const uint8_t> isKept, unsigned threads,
                         const JobContext& job) {
  if (isKept.size() != corpus.counts.size()) {
    throw std::length_error("expected " + std::to_string(corpus.counts.size()) +
                            " entries in isKept, one per word, received " + std::to_string(isKept.size()));
  }
  auto rangeResults = mapNoteRanges(corpus, threads, job, [&](size_t first, size_t end) {
    NoteWords rangeWords;
    std::vector<uint32_t> counts(isKept.size());
    for (size_t note = first; note < end; ++note) {
      job.throwIfStopped();
      for (const uint32_t word : corpus.getNoteWords(note)) {
        if (isKept[word] != 0 && counts[word]++ == 0) rangeWords.words.push_back(word);
      }
      const std::span noteWords = std::span(rangeWords.words).subspan(rangeWords.starts.back());
      std::sort(noteWords.begin(), noteWords.end());
      for (const uint32_t word : noteWords) rangeWords.counts.push_back(std::exchange(counts[word], 0));
      rangeWords.starts.push_back(rangeWords.words.size());
    }
    return rangeWords;
  });
  NoteWords merged;
  for (NoteWords& rangeResult : rangeResults) {
    const NoteWords rangeWords = std::move(rangeResult);
    for (const uint64_t end : std::span(rangeWords.starts).subspan(1))
      merged.starts.push_back(merged.words.size() + end);
    merged.words.insert(merged.words.end(), rangeWords.words.begin(), rangeWords.words.end());
    merged.counts.insert(merged.counts.end(), rangeWords.counts.begin(), rangeWords.counts.end());
  }
  return merged;
}

}  // namespace lexitail
