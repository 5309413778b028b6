#include "classify/matrix.h"

#include <numeric>

#include "runtime/random.h"

namespace lexitail::learning {

void SparseMatrix::addRow(std::span<const uint32_t> row) {
  entries.insert(entries.end(), row.begin(), row.end());
  starts.push_back(entries.size());
}

SparseMatrix SparseMatrix::computeTranspose(const JobContext& job) const {
  SparseMatrix result{static_cast<uint32_t>(getRowCount()), std::vector<size_t>(columnCount + 2), {}};
  for (size_t row = 0; row < getRowCount(); ++row) {
    job.throwIfStopped();
    for (const uint32_t column : (*this)[row]) ++result.starts[column + 2];
  }
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  result.entries.resize(entries.size());
  for (uint32_t row = 0; row < getRowCount(); ++row) {
    job.throwIfStopped();
    for (const uint32_t column : (*this)[row]) result.entries[result.starts[column + 1]++] = row;
  }
  result.starts.pop_back();
  return result;
}

Examples Examples::selectNotes(std::span<const uint32_t> notes, const JobContext& job) const {
  Examples result;
  result.features.columnCount = features.columnCount;
  size_t size = 0;
  for (const uint32_t note : notes) size += features[note].size();
  result.features.entries.reserve(size);
  for (const uint32_t note : notes) {
    job.throwIfStopped();
    result.features.addRow(features[note]);
    result.labels.push_back(labels[note]);
  }
  return result;
}

std::vector<uint32_t> Examples::shuffleClass(bool label, uint64_t seed) const {
  Random random(seed, 0, label ? 1 : 0);
  std::vector<uint32_t> notes;
  for (uint32_t note = 0; note < labels.size(); ++note) {
    if ((labels[note] != 0) != label) continue;
    notes.push_back(note);
    std::swap(notes.back(), notes[random.drawBits() % notes.size()]);
  }
  return notes;
}

}  // namespace lexitail::learning
