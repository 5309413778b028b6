#include "duplicates/duplicate_sink.h"

#include <numeric>
#include <utility>

namespace lexitail {
namespace {

constexpr size_t kSequenceLength = 5;
constexpr int kRotation = 11;
constexpr size_t kMaxPendingBlocks = 256;

}  // namespace

void CopyCounter::sampleSequences(std::span<const uint64_t> wordHashes, uint64_t patient,
                                  std::vector<uint64_t>& sequences) const {
  const uint64_t maxHash = UINT64_MAX >> level_.load(std::memory_order_relaxed);
  // A note of fewer words is one sequence.
  const size_t firstEnd = std::min(kSequenceLength, wordHashes.size());
  uint64_t window = 0;
  for (size_t i = 0; i < wordHashes.size(); ++i) {
    window = std::rotl(window, kRotation) ^ wordHashes[i];
    if (i >= kSequenceLength)
      window ^= std::rotl(wordHashes[i - kSequenceLength], kRotation * kSequenceLength);
    const uint64_t hash = mixWords(window, patient) | 1;
    if (hash <= maxHash && i + 1 >= firstEnd) sequences.push_back(hash);
  }
}

CopyCounter::Entry& CopyCounter::findSlot(uint64_t sequence) {
  size_t i = (sequence >> 1) % kSlotCount;
  while (slots_[i].sequence != 0 && slots_[i].sequence != sequence) i = (i + 1) % kSlotCount;
  return slots_[i];
}

void CopyCounter::addNote(std::span<const uint64_t> sequences, uint32_t note) {
  for (const uint64_t sequence : sequences) prefetch(&slots_[(sequence >> 1) % kSlotCount]);
  for (const uint64_t sequence : sequences) {
    const int level = std::countl_zero(sequence);
    if (level < level_) continue;
    Entry& slot = findSlot(sequence);
    ++totalCounts_[level];
    if (slot.sequence != 0) {
      copiedCounts_[level] += slot.note == note ? 0 : 1;
      continue;
    }
    slot = {sequence, note};
    if (++entryCount_ < kSlotCount / 2) continue;
    ++level_;
    entryCount_ = 0;
    for (const Entry entry : std::exchange(slots_, std::vector<Entry>(kSlotCount))) {
      if (entry.sequence == 0 || std::countl_zero(entry.sequence) < level_) continue;
      findSlot(entry.sequence) = entry;
      ++entryCount_;
    }
  }
}

double CopyCounter::getCopiedShare() const {
  const auto sumSample = [&](const auto& counts) {
    return std::accumulate(counts.begin() + level_, counts.end(), 0.0);
  };
  return sumSample(copiedCounts_) / std::max(1.0, sumSample(totalCounts_));
}

void DuplicateSink::consumeBlock(const NoteBlock& block, size_t worker) {
  WordHasher& hasher = hashers_.getOrCreate(worker, simd_);
  HashedBlock hashed;
  for (const Note& note : block.notes) {
    const std::span wordHashes = hasher.hashWords(note.text);
    // A note whose patient is blank has no earlier notes.
    const uint64_t patient =
        note.patient != 0 ? note.patient : mixWords(block.sequence, hashed.sketches.size());
    hashed.sketches.push_back(Sketch::fromWords(wordHashes));
    copyCounter_.sampleSequences(wordHashes, patient, hashed.sequences);
    hashed.sequenceEnds.push_back(hashed.sequences.size());
  }
  std::unique_lock lock(mutex_);
  pending_.emplace(block.sequence, std::move(hashed));
  for (; const auto node = pending_.extract(nextSequence_); ++nextSequence_) {
    lock.unlock();
    indexBlock(node.mapped());
    lock.lock();
  }
}

bool DuplicateSink::hasCapacity() const {
  const std::lock_guard lock(mutex_);
  return pending_.size() < kMaxPendingBlocks;
}

void DuplicateSink::indexBlock(const HashedBlock& block) {
  size_t begin = 0;
  for (size_t i = 0; i < block.sketches.size(); ++i) {
    const auto note = static_cast<uint32_t>(parents_.size());
    parents_.push_back(note);
    for (const uint32_t similarNote : index_.findSimilarNotes(block.sketches[i], 0)) {
      const uint32_t a = findRoot(note), b = findRoot(similarNote);
      parents_[std::max(a, b)] = std::min(a, b);
    }
    index_.addNote(block.sketches[i], 0);
    const size_t end = block.sequenceEnds[i];
    copyCounter_.addNote(std::span(block.sequences).subspan(begin, end - begin), note);
    begin = end;
  }
}

uint32_t DuplicateSink::findRoot(uint32_t note) {
  while (parents_[note] != note) note = parents_[note] = parents_[parents_[note]];
  return note;
}

std::vector<uint32_t> DuplicateSink::listClusterRoots() {
  // A parent precedes its children.
  for (uint32_t& parent : parents_) parent = parents_[parent];
  return parents_;
}

}  // namespace lexitail
