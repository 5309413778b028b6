#pragma once

#include <atomic>
#include <cstdint>

#include "ingest/fingerprint.h"
#include "ingest/sketch.h"

namespace lexitail {

enum class NearDuplicateMode : uint8_t { kIgnore, kEstimate, kDrop };

// Drops the notes that resemble an earlier kept note of their group, or estimates their share.
//
// The estimate examines every note at first, and halves its sample of patients after each kBytesPerLevel. The
// samples are nested, so all the earlier notes of a sampled patient were examined. Notes without a patient
// cannot be sampled that way, and are examined up to kMaxUnsampledBytes. Both can only miss near-duplicates.
class NearDuplicateFilter {
 public:
  explicit NearDuplicateFilter(NearDuplicateMode mode) : mode_(mode) {}

  // Any thread may call it. Once false for a patient, it stays false. `patient` is blank if unknown.
  bool needsSketch(Fingerprint patient) const {
    if (mode_ != NearDuplicateMode::kEstimate) return mode_ == NearDuplicateMode::kDrop;
    const uint64_t examinedBytes = examinedBytes_.load(std::memory_order_relaxed);
    if (patient.isBlank()) return examinedBytes < kMaxUnsampledBytes;
    return static_cast<uint64_t>(std::countl_zero(patient.high)) >= examinedBytes / kBytesPerLevel;
  }

  // Returns whether the note is kept. It must be called in input order, for notes that need a sketch.
  bool admitNote(const Sketch& sketch, size_t textSize, Fingerprint patient, uint32_t group) {
    const bool isNearDuplicate = !index_.findSimilarNotes(sketch, group).empty();
    if (!isNearDuplicate) index_.addNote(sketch, group);
    if (mode_ == NearDuplicateMode::kDrop) return !isNearDuplicate;
    const uint64_t level = examinedBytes_.fetch_add(textSize + kNoteOverhead) / kBytesPerLevel;
    const auto weight = static_cast<double>(uint64_t{1} << (patient.isBlank() ? 0 : level));
    totalWeight_ += weight;
    nearDuplicateWeight_ += isNearDuplicate ? weight : 0;
    return true;
  }

  double getEstimatedShare() const { return totalWeight_ > 0 ? nearDuplicateWeight_ / totalWeight_ : 0; }

 private:
  static constexpr uint64_t kBytesPerLevel = uint64_t{16} << 20, kMaxUnsampledBytes = uint64_t{64} << 20;
  // The text that takes as long to hash as a note takes to index.
  static constexpr size_t kNoteOverhead = 2048;

  const NearDuplicateMode mode_;
  SketchIndex index_{kDefaultSimilarity};
  std::atomic<uint64_t> examinedBytes_{0};
  double totalWeight_ = 0, nearDuplicateWeight_ = 0;
};

}  // namespace lexitail
