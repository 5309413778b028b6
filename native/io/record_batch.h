#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "io/read_error.h"

namespace lexitail {

// Consecutive rows of one input, with the columns that the job reads. The first column is the text. Every
// cell is valid UTF-8, and every text is followed by kPadding readable bytes.
struct RecordBatch {
  size_t getRowCount() const { return cells.size() / columnCount; }
  std::span<const std::string_view> getRow(size_t row) const {
    return std::span(cells).subspan(row * columnCount, columnCount);
  }

  size_t columnCount = 1;
  std::vector<std::string_view> cells{};  // row by row
  uint64_t recordCount = 0;               // as messages number them, so blank rows included
  std::optional<ReadError> error{};       // in the record after these
  uint64_t skippedCount = 0;              // notes that were found but cannot be read
  bool isPartial = false;                 // the only row is a part of a note that continues in the next batch
};

}  // namespace lexitail
