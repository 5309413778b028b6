#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/job_context.h"
#include "scan/dictionary.h"

namespace lexitail {

// One vector per term. Immutable once built.
class Vectors {
 public:
  struct Neighbour {
    uint32_t term;
    float cosine;
  };

  Vectors(size_t dimensions, size_t expectedTermCount);

  // A duplicate term keeps its first vector.
  void addTerm(std::string_view term, std::span<const float> vector);

  const Dictionary& getTerms() const { return terms_; }
  size_t getDimensionCount() const { return dimensions_; }
  std::span<const float> operator[](uint32_t term) const {
    return std::span(values_).subspan(term * dimensions_, dimensions_);
  }
  // A hash of the terms and their vectors, independent of the file format.
  uint64_t getFingerprint() const { return fingerprint_; }

  // Returns the `count` terms nearest to the mean direction of the `query` terms, excluding those terms.
  // Sorted by descending cosine, then by id.
  std::vector<Neighbour> findNearest(std::span<const uint32_t> query, size_t count,
                                     const JobContext& job) const;

 private:
  size_t dimensions_;
  Dictionary terms_;
  LargeVector<float> values_;
  std::vector<float> inverseNorms_;  // 0 if the squared norm is zero, subnormal or infinite
  uint64_t fingerprint_ = 0;
};

}  // namespace lexitail
