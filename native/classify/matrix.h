#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/job_context.h"
#include "runtime/large_vector.h"

namespace lexitail::learning {

// A binary matrix in compressed sparse row form: each row lists its non-zero columns.
struct SparseMatrix {
  size_t getRowCount() const { return starts.size() - 1; }
  std::span<const uint32_t> operator[](size_t row) const {
    return {entries.data() + starts[row], entries.data() + starts[row + 1]};
  }

  void addRow(std::span<const uint32_t> row);
  // Each row of the result is sorted.
  SparseMatrix computeTranspose(const JobContext& job) const;

  uint32_t columnCount = 0;
  std::vector<size_t> starts{0};
  LargeVector<uint32_t> entries;
};

struct DenseMatrix {
  std::span<const float> operator[](size_t row) const {
    return {values.data() + row * columnCount, columnCount};
  }

  size_t columnCount = 0;
  std::vector<float> values;
};

// Labelled notes, with one row of features per note.
struct Examples {
  Examples selectNotes(std::span<const uint32_t> notes, const JobContext& job) const;
  // Returns the indices of the notes whose class is `label`, in random order.
  std::vector<uint32_t> shuffleClass(bool label, uint64_t seed) const;

  SparseMatrix features;
  std::vector<uint8_t> labels;  // 0 or 1
  DenseMatrix dense;            // only linear models use it, and `selectNotes` omits it
};

}  // namespace lexitail::learning
