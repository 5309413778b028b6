#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fit/ks_screen.h"
#include "fit/spectrum.h"
#include "runtime/job_context.h"

namespace lexitail {

struct PowerLawFit {
  double xmin, alpha;
  double ks;  // the Kolmogorov–Smirnov distance between the tail and the power law
  double nTail;
};

// The xmin candidates: `fixed` if it is set, and otherwise the observed values from `lowest` to `highest`.
struct XminOptions {
  double lowest = 0, highest = kInfinity;
  std::optional<double> fixed = std::nullopt;
};

// Finds the xmin that minimizes the KS distance between the tail and its fitted power law. The result equals
// that of an exhaustive search, but a KsScreen excludes nearly all candidates.
//
// Not thread-safe. Buffers are reused between spectra.
class XminScanner {
 public:
  XminScanner(XminOptions xminOptions, const JobContext& job) : options_(xminOptions), job_(job) {}

  // Returns nullopt if no candidate leaves two distinct values. `xminHint` only affects speed.
  std::optional<PowerLawFit> findBestFit(const Spectrum& spectrum, double xminHint = 0);

  // Whether the best fit's KS distance is less than `ks`. Faster than computing that distance.
  std::optional<bool> isBestKsBelow(const Spectrum& spectrum, double ks, double xminHint);

  // Returns the fit for each of `bins` that is a candidate.
  std::vector<PowerLawFit> fitCandidates(const Spectrum& spectrum, std::span<const size_t> bins);

 private:
  // A candidate that the screen has not excluded.
  struct Finalist {
    size_t bin;
    KsScreen::DistanceBounds bounds;
  };

  bool prepareCandidates(const Spectrum& spectrum);
  void searchCandidates(double xminHint, std::optional<double> targetKs);
  void searchExhaustively(size_t hintBin);
  void searchWithScreen(size_t hintBin);
  void evaluateCandidate(size_t first, Point xmin);
  std::optional<PowerLawFit> fitCandidate(size_t first, Point xmin, double lowerBound, double cutoff);
  // A candidate with a greater distance does not affect the result.
  double getCutoff() const { return targetKs_.value_or(upperBound_); }
  bool isTargetReached() const { return targetKs_ && upperBound_ <= *targetKs_; }

  XminOptions options_;
  const JobContext& job_;
  const Spectrum* spectrum_ = nullptr;
  size_t beginBin_ = 0, endBin_ = 0;  // the range of candidate bins
  SuffixSums suffixSums_;
  // Retains the location of the previous candidate's maximal gap. Adjacent candidates nearly always have a
  // large gap there too.
  KsSearch ksSearch_;
  KsScreen screen_;
  std::vector<Finalist> finalists_;

  // The state of one search.
  std::optional<double> targetKs_;
  double upperBound_ = kInfinity;  // of the smallest distance
  std::optional<PowerLawFit> best_;
};

}  // namespace lexitail
