#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "fit/ks.h"

namespace lexitail {

// Bounds the KS distances of the xmin candidates of a spectrum without an xmax, in single precision and many
// at a time. It replaces ζ by the closed-form approximation of power_law.h, which needs no iteration, and
// widens each result by the error of doing so. The bounds only exclude candidates, so
// a scan's result does not depend on the instruction set.
//
// Not thread-safe. Buffers are reused between spectra.
class KsScreen {
 public:
  struct DistanceBounds {
    double lower, upper;
    GapLocation location;  // of the largest gap
  };

  // Starts on the candidates from `beginBin` to before `endBin`. Borrows `spectrum` and `suffixSums`.
  void resetCandidates(const Spectrum& spectrum, const SuffixSums& suffixSums, size_t beginBin,
                       size_t endBin);

  // Evaluates the gap at every bin of the tail from `first`. Returns nullopt if the bounds would be too wide
  // to be useful, or the tail is so long that a KsSearch is faster.
  std::optional<DistanceBounds> boundDistance(size_t first);

  // The gap at any location is a lower bound of a candidate's distance. Where one candidate has its largest
  // gap, most others have a large one.
  void addProbe(GapLocation location) { probes_.push_back(location); }

  // Removes and returns the candidate with the smallest lower bound, or nullopt if that exceeds `cutoff`.
  std::optional<size_t> popCandidate(double cutoff);

 private:
  static constexpr size_t kBlockSize = 64;
  using Column = std::array<float, kBlockSize>;

  // The left or the right limits of consecutive bins.
  struct Limits {
    Column log;         // ln h, where h is x ∓ ½, or x for continuous data
    Column correction;  // 1/24h², or 0 for continuous data
    Column count;       // the observations above h
  };
  // Consecutive bins, each as a location and as a candidate.
  struct alignas(64) Block {
    Limits left, right;
    Column exponent;    // the estimate of α − 1
    Column margin;      // bounds the error of each gap
    Column lowerBound;  // infinite if the bin is not a remaining candidate
    size_t probeCount;  // the probes before this index need not be applied
  };

  void prepareBlocksFrom(size_t firstBlock);
  void prepareBlock(size_t index);
  int32_t applyProbes(size_t index, double cutoff);

  const Spectrum* spectrum_ = nullptr;
  const SuffixSums* suffixSums_ = nullptr;
  size_t beginBin_ = 0, endBin_ = 0;
  std::vector<Block> blocks_;  // never shrinks
  size_t firstPreparedBlock_ = 0, blockCount_ = 0;
  std::vector<GapLocation> probes_;
  // A min-heap of the remaining blocks, by their smallest lower bound when they were last examined.
  std::vector<std::pair<int32_t, uint32_t>> queue_;
  bool isQueueBuilt_ = false;
};

}  // namespace lexitail
