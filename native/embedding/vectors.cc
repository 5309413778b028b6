#include "embedding/vectors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "runtime/hash.h"

namespace lexitail {
namespace {

// Independent accumulators let the compiler vectorize the loop.
float computeDotProduct(std::span<const float> a, std::span<const float> b) {
  std::array<float, 4> even{};
  std::array<float, 4> odd{};
  size_t offset = 0;
  for (; offset + 8 <= a.size(); offset += 8) {
    for (size_t i = 0; i < 4; ++i) even[i] += a[offset + i] * b[offset + i];
    for (size_t i = 0; i < 4; ++i) odd[i] += a[offset + 4 + i] * b[offset + 4 + i];
  }
  const float sum = std::reduce(even.begin(), even.end()) + std::reduce(odd.begin(), odd.end());
  return std::inner_product(a.begin() + offset, a.end(), b.begin() + offset, sum);
}

float computeInverseNorm(std::span<const float> vector) {
  const float squaredNorm = computeDotProduct(vector, vector);
  return std::isnormal(squaredNorm) ? 1 / std::sqrt(squaredNorm) : 0;
}

}  // namespace

Vectors::Vectors(size_t dimensions, size_t expectedTermCount) : dimensions_(dimensions) {
  values_.reserve(dimensions * expectedTermCount);
}

void Vectors::addTerm(std::string_view term, std::span<const float> vector) {
  if (terms_.internText(term) < inverseNorms_.size()) return;
  values_.insert(values_.end(), vector.begin(), vector.end());
  inverseNorms_.push_back(computeInverseNorm(vector));
  const std::string_view bytes(reinterpret_cast<const char*>(vector.data()), vector.size_bytes());
  fingerprint_ = mixWords(fingerprint_ + hashBytes(term), hashBytes(bytes));
}

std::vector<Vectors::Neighbour> Vectors::findNearest(std::span<const uint32_t> query, size_t count,
                                                     const JobContext& job) const {
  std::vector<float> direction(dimensions_);
  for (const uint32_t term : query) {
    for (size_t i = 0; i < dimensions_; ++i) direction[i] += (*this)[term][i] * inverseNorms_.at(term);
  }
  const float scale = computeInverseNorm(direction);
  for (float& value : direction) value *= scale;

  const auto isNearer = [](const Neighbour& a, const Neighbour& b) {
    return a.cosine != b.cosine ? a.cosine > b.cosine : a.term < b.term;
  };
  // The root is the farthest neighbour.
  std::vector<Neighbour> heap;
  for (uint32_t term = 0; term < terms_.size() && count > 0; ++term) {
    job.throwIfStopped();
    const float inverseNorm = inverseNorms_[term];
    const Neighbour candidate{
        term, inverseNorm == 0
                  ? 0
                  : std::clamp(computeDotProduct(direction, (*this)[term]) * inverseNorm, -1.F, 1.F)};
    if (heap.size() == count && !isNearer(candidate, heap.front())) continue;
    if (std::find(query.begin(), query.end(), term) != query.end()) continue;
    heap.push_back(candidate);
    std::push_heap(heap.begin(), heap.end(), isNearer);
    if (heap.size() <= count) continue;
    std::pop_heap(heap.begin(), heap.end(), isNearer);
    heap.pop_back();
  }
  std::sort_heap(heap.begin(), heap.end(), isNearer);
  return heap;
}

}  // namespace lexitail
