#include "ingest/value_map.h"

namespace lexitail {
namespace {

constexpr size_t kMaxMemoizedBytes = size_t{4} << 20;

}  // namespace

std::vector<uint32_t> ValueMap::mapCells(std::span<const std::string_view> cells) {
  Dictionary distinct;
  std::vector<uint32_t> mapped(cells.size());
  for (size_t i = 0; i < cells.size(); ++i)
    mapped[i] = i > 0 && cells[i] == cells[i - 1] ? mapped[i - 1] : distinct.internText(cells[i]);
  std::vector<uint32_t> results(distinct.size()), counts(distinct.size());
  for (const uint32_t index : mapped) ++counts[index];

  std::unique_lock lock(mutex_);
  std::vector<std::string_view> newValues;
  std::vector<uint32_t> newIndices;
  for (uint32_t i = 0; i < distinct.size(); ++i) {
    if (const auto known = values_.find(distinct[i])) {
      results[i] = results_[*known];
    } else {
      newValues.push_back(distinct[i]);
      newIndices.push_back(i);
    }
  }
  const std::vector<uint32_t> newResults = newValues.empty() ? newIndices : resolveValues_(newValues);
  for (size_t i = 0; i < newValues.size(); ++i) {
    results[newIndices[i]] = newResults.at(i);
    if (values_.getLines().size() > kMaxMemoizedBytes) continue;
    values_.internText(newValues[i]);
    results_.push_back(newResults[i]);
  }
  for (size_t i = 0; i < results.size(); ++i) {
    if (cellCounts_.size() <= results[i]) cellCounts_.resize(results[i] + 1);
    cellCounts_[results[i]] += counts[i];
  }
  lock.unlock();

  for (uint32_t& index : mapped) index = results[index];
  return mapped;
}

std::vector<double> ValueMap::getCellCounts() const {
  const std::lock_guard lock(mutex_);
  return cellCounts_;
}

}  // namespace lexitail
