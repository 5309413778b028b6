#pragma once

#include <cstdint>
#include <vector>

namespace lexitail {

// Vose's construction of Walker's alias table, from `weights` with mean 1. Calls `setAlias(column, threshold,
// alias)` for each underfull column. The remaining columns have threshold 1 and no alias.
template <class SetAlias>
void forEachAlias(std::vector<double> weights, const SetAlias& setAlias) {
  std::vector<uint32_t> underfullColumns;
  std::vector<uint32_t> overfullColumns;
  for (uint32_t i = 0; i < weights.size(); ++i)
    (weights[i] < 1 ? underfullColumns : overfullColumns).push_back(i);
  while (!underfullColumns.empty() && !overfullColumns.empty()) {
    const uint32_t column = underfullColumns.back();
    const uint32_t alias = overfullColumns.back();
    underfullColumns.pop_back();
    setAlias(column, weights[column], alias);
    weights[alias] = (weights[alias] + weights[column]) - 1;
    if (weights[alias] < 1) {
      overfullColumns.pop_back();
      underfullColumns.push_back(alias);
    }
  }
}

}  // namespace lexitail
