#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "runtime/large_vector.h"

namespace lexitail::deid {

// Numbers feature hashes from 1, in the order that they are added. Row 0 stands for every absent feature.
class FeatureIndex {
 public:
  // Whether a feature is present is unpredictable, so only a full bucket, which is rare, causes a branch.
  uint32_t findRow(uint32_t hash) const {
    uint32_t row = 0;
    for (size_t index = hash >> 1;; ++index) {
      const Bucket& bucket = buckets_[index & mask_];
      for (size_t i = 0; i < kBucketSize; ++i)
        row |= bucket.rows[i] & (0 - uint32_t{bucket.hashes[i] == hash});
      if (bucket.hashes.back() == 0) return row;
    }
  }

  // The address that `findRow` reads first.
  const void* getBucket(uint32_t hash) const { return &buckets_[hash >> 1 & mask_]; }

  void reserveRows(size_t rowCount) {
    // At most 3/8 of the slots are used.
    const size_t bucketCount = std::bit_ceil(2 * rowCount / 3);
    if (bucketCount <= buckets_.size()) return;
    buckets_.assign(bucketCount, {});
    mask_ = bucketCount - 1;
    for (size_t row = 1; row < hashes_.size(); ++row) insertRow(row);
  }

  uint32_t addFeature(uint32_t hash) {
    if (const uint32_t row = findRow(hash)) return row;
    reserveRows(hashes_.size() + 1);
    hashes_.push_back(hash);
    insertRow(hashes_.size() - 1);
    return static_cast<uint32_t>(hashes_.size() - 1);
  }

  size_t getRowCount() const { return hashes_.size(); }
  uint32_t getHash(size_t row) const { return hashes_[row]; }

 private:
  static constexpr size_t kBucketSize = 4;

  // Its slots are filled in order. An empty one has the hash 0.
  struct Bucket {
    std::array<uint32_t, kBucketSize> hashes{}, rows{};
  };

  void insertRow(size_t row) {
    size_t index = hashes_[row] >> 1;
    while (buckets_[index & mask_].hashes.back() != 0) ++index;
    Bucket& bucket = buckets_[index & mask_];
    const size_t slot = kBucketSize - std::ranges::count(bucket.hashes, 0U);
    bucket.hashes[slot] = hashes_[row];
    bucket.rows[slot] = static_cast<uint32_t>(row);
  }

  LargeVector<Bucket> buckets_ = LargeVector<Bucket>(1);
  size_t mask_ = 0;
  std::vector<uint32_t> hashes_{0};
};

}  // namespace lexitail::deid
