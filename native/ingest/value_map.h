#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "scan/dictionary.h"

namespace lexitail {

// Maps the cells of a column to small integers by a function that JavaScript evaluates, since comparing
// values takes Unicode normalization. Results are memoized, so a column with few values rarely waits. Threads
// may share one.
class ValueMap {
 public:
  // Blocks until it has a result for each value.
  using ResolveValues = std::function<std::vector<uint32_t>(std::span<const std::string_view>)>;

  explicit ValueMap(ResolveValues resolveValues) : resolveValues_(std::move(resolveValues)) {}

  // New values are resolved in the order of their first cells.
  std::vector<uint32_t> mapCells(std::span<const std::string_view> cells);
  // For each result, the number of cells that had it.
  std::vector<double> getCellCounts() const;

 private:
  const ResolveValues resolveValues_;
  mutable std::mutex mutex_;
  Dictionary values_;
  std::vector<uint32_t> results_;  // by index in `values_`
  std::vector<double> cellCounts_;
};

}  // namespace lexitail
