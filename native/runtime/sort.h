#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "runtime/parallel.h"
#include "runtime/uninitialized_vector.h"

namespace lexitail {

// An unstable sample sort on up to `threads` threads, in tasks short enough to notice a stopped job.
template <class T, class Less>
void parallelSort(UninitializedVector<T>& items, unsigned threads, const JobContext& job, const Less& less) {
  constexpr size_t kItemsPerBucket = 4096, kMaxBucketCount = 1024, kSamplesPerBucket = 8;
  const size_t bucketCount = std::min(items.size() / kItemsPerBucket, kMaxBucketCount);
  if (bucketCount < 2) return std::sort(items.begin(), items.end(), less);

  std::vector<T> splitters(bucketCount * kSamplesPerBucket);
  for (size_t i = 0; i < splitters.size(); ++i) splitters[i] = items[i * (items.size() / splitters.size())];
  std::sort(splitters.begin(), splitters.end(), less);
  for (size_t i = 1; i < bucketCount; ++i) splitters[i - 1] = splitters[i * kSamplesPerBucket];
  splitters.resize(bucketCount - 1);

  const size_t sliceCount = std::min<size_t>(bucketCount, 64);
  std::vector<uint16_t> buckets(items.size());
  std::vector<std::vector<size_t>> offsets(sliceCount, std::vector<size_t>(bucketCount));
  parallelForSlices(items.size(), sliceCount, threads, job, [&](size_t slice, size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      buckets[i] = std::upper_bound(splitters.begin(), splitters.end(), items[i], less) - splitters.begin();
      ++offsets[slice][buckets[i]];
    }
  });
  const std::vector<size_t> starts = convertCountsToOffsets(offsets);
  UninitializedVector<T> sorted(items.size());
  parallelForSlices(items.size(), sliceCount, threads, job, [&](size_t slice, size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) sorted[offsets[slice][buckets[i]]++] = items[i];
  });
  items = std::move(sorted);
  parallelForEach(bucketCount, threads, job, [&](size_t bucket) {
    std::sort(items.begin() + starts[bucket], items.begin() + starts[bucket + 1], less);
  });
}

}  // namespace lexitail
