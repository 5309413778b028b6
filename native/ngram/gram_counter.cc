#include "ngram/gram_counter.h"

#include <utility>

#include "runtime/parallel.h"
#include "runtime/simd.h"

namespace lexitail::ngram {
namespace {

constexpr size_t kInsertPrefetchDistance = 32;

template <class Visit>
void forEachIndex(size_t begin, size_t end, const JobContext& job, const Visit& visit) {
  while (begin < end) {
    job.throwIfStopped();
    for (const size_t checkpoint = std::min(end, begin + (1 << 16)); begin < checkpoint; ++begin)
      visit(begin);
  }
}

}  // namespace

template <class ProcessSlice>
void GramCounter::forEachSlice(const ProcessSlice& processSlice) {
  parallelForEach(slices_.size(), threads_, job_, [&](size_t i) { processSlice(slices_[i]); });
}

GramCounter::GramCounter(UninitializedVector<uint32_t> text, uint32_t vocabularySize, unsigned threads,
                         const JobContext& job)
    : text_(std::move(text)),
      vocabularySize_(vocabularySize),
      threads_(threads),
      job_(job),
      occurrences_(text_.size()),
      extendedOccurrences_(text_.size()),
      occurrenceCount_(text_.size()),
      precedingWords_(text_.size()),
      // Each slice has one cursor per word, so a slice must be several times longer than the vocabulary.
      slices_(std::clamp<size_t>(text_.size() / vocabularySize / 4, 1, threads)) {
  sortByWord();
}

void GramCounter::sortByWord() {
  for (size_t i = 0; i < slices_.size(); ++i) {
    slices_[i].begin = occurrenceCount_ * i / slices_.size();
    slices_[i].end = occurrenceCount_ * (i + 1) / slices_.size();
  }
  forEachSlice([&](Slice& slice) {
    slice.cursors.assign(vocabularySize_, {});
    forEachIndex(slice.begin, slice.end, job_, [&](size_t i) { ++slice.cursors[text_[i]].occurrences; });
  });
  for (uint32_t word = 0; word < vocabularySize_; ++word) {
    uint32_t count = 0;
    for (const Slice& slice : slices_) count += slice.cursors[word].occurrences;
    grams_.entries.push_back({0, count});
    slices_[0].cursors[word].grams = 1;
  }
  grams_.starts = computeBucketOffsets();
  forEachSlice([&](Slice& slice) {
    forEachIndex(slice.begin, slice.end, job_, [&](size_t i) {
      occurrences_[slice.cursors[text_[i]].occurrences++] = {static_cast<uint32_t>(i), text_[i]};
    });
  });
}

// Divides the occurrences that have a preceding word among the slices, so that no n-gram spans two slices.
void GramCounter::partitionSlices() {
  const auto findFirstOccurrence = [&](uint32_t gram) -> size_t {
    const auto isBeforeGram = [gram](Occurrence occurrence) { return occurrence.gram < gram; };
    return std::partition_point(occurrences_.data(), occurrences_.data() + occurrenceCount_, isBeforeGram) -
           occurrences_.data();
  };
  const size_t first = findFirstOccurrence(grams_.starts[kBosId + 1]);
  size_t begin = first;
  for (size_t i = 0; i < slices_.size(); ++i) {
    const size_t evenBoundary = first + (occurrenceCount_ - first) * (i + 1) / slices_.size();
    slices_[i].begin = begin;
    slices_[i].end = begin = evenBoundary == occurrenceCount_
                                 ? evenBoundary
                                 : findFirstOccurrence(occurrences_[evenBoundary].gram);
  }
}

// Counts the slice's entries in each bucket, and replaces its n-grams' counts with adjusted counts.
void GramCounter::measureBuckets(Slice& slice) {
  slice.cursors.assign(vocabularySize_, {});
  forEachIndex(slice.begin, slice.end, job_, [&](size_t i) {
    prefetch(&text_[occurrences_[std::min(i + kInsertPrefetchDistance, slice.end - 1)].start - 1]);
    precedingWords_[i] = text_[occurrences_[i].start - 1];
  });
  uint32_t lastGram = kNotFound;
  uint32_t distinctCount = 0;
  forEachIndex(slice.begin, slice.end, job_, [&](size_t i) {
    const uint32_t gram = occurrences_[i].gram;
    Cursor& cursor = slice.cursors[precedingWords_[i]];
    const uint32_t isNewSuffix = std::exchange(cursor.lastSuffix, gram) != gram;
    cursor.occurrences += 1;
    cursor.grams += isNewSuffix;
    distinctCount = distinctCount * (std::exchange(lastGram, gram) == gram) + isNewSuffix;
    grams_.entries[gram].count = distinctCount;
  });
}

// Converts the cursors' sizes to offsets. Returns the offset of each word's first n-gram.
std::vector<uint32_t> GramCounter::computeBucketOffsets() {
  std::vector<uint32_t> starts(vocabularySize_ + 1);
  Cursor offsets;
  for (uint32_t word = 0; word < vocabularySize_; ++word) {
    for (Slice& slice : slices_) {
      const Cursor sizes = std::exchange(slice.cursors[word], offsets);
      offsets.occurrences += sizes.occurrences;
      offsets.grams += sizes.grams;
    }
    starts[word + 1] = offsets.grams;
  }
  occurrenceCount_ = offsets.occurrences;
  return starts;
}

void GramCounter::scatterOccurrences(Slice& slice, GramTable& nextOrderGrams) {
  forEachIndex(slice.begin, slice.end, job_, [&](size_t i) {
    const Cursor& prefetchCursor =
        slice.cursors[precedingWords_[std::min(i + kInsertPrefetchDistance, slice.end - 1)]];
    prefetch(extendedOccurrences_.data() + prefetchCursor.occurrences);
    prefetch(nextOrderGrams.entries.data() + prefetchCursor.grams);

    const auto [start, suffix] = occurrences_[i];
    Cursor& cursor = slice.cursors[precedingWords_[i]];
    const uint32_t isRepeat = std::exchange(cursor.lastSuffix, suffix) == suffix;
    cursor.grams += 1 - isRepeat;
    cursor.lastCount = cursor.lastCount * isRepeat + 1;
    nextOrderGrams.entries[cursor.grams - 1] = {suffix, cursor.lastCount};
    extendedOccurrences_[cursor.occurrences++] = {start - 1, cursor.grams - 1};
  });
}

GramTable GramCounter::countNextOrder(bool isHighestOrder) {
  GramTable nextOrderGrams;
  if (!isHighestOrder) {
    partitionSlices();
    forEachSlice([&](Slice& slice) { measureBuckets(slice); });
    nextOrderGrams.starts = computeBucketOffsets();
    nextOrderGrams.entries.resize(nextOrderGrams.starts.back());
    forEachSlice([&](Slice& slice) { scatterOccurrences(slice, nextOrderGrams); });
    occurrences_.swap(extendedOccurrences_);
  }
  return std::exchange(grams_, std::move(nextOrderGrams));
}

}  // namespace lexitail::ngram
