#include "fit/xmin_scan.h"

#include <algorithm>

#include "fit/models/power_law.h"
#include "math/zeta.h"

namespace lexitail {
namespace {

// The minimum tail size for every candidate but the smallest.
constexpr double kMinTailObservations = 10;
constexpr size_t kMinTailValues = 3;
constexpr size_t kStrideRatio = 16;

}  // namespace

std::optional<PowerLawFit> XminScanner::findBestFit(const Spectrum& spectrum, double xminHint) {
  if (!prepareCandidates(spectrum)) return std::nullopt;
  searchCandidates(xminHint, std::nullopt);
  return best_;
}

std::optional<bool> XminScanner::isBestKsBelow(const Spectrum& spectrum, double ks, double xminHint) {
  if (!prepareCandidates(spectrum)) return std::nullopt;
  searchCandidates(xminHint, std::nextafter(ks, -1.0));
  return isTargetReached();
}

std::vector<PowerLawFit> XminScanner::fitCandidates(const Spectrum& spectrum, std::span<const size_t> bins) {
  std::vector<PowerLawFit> fits;
  if (!prepareCandidates(spectrum)) return fits;
  for (const size_t bin : bins) {
    if (bin < beginBin_ || bin >= endBin_) continue;
    if (const auto fit = fitCandidate(bin, spectrum.bins[bin], 0, 1)) fits.push_back(*fit);
  }
  return fits;
}

// Returns false if there is no candidate.
bool XminScanner::prepareCandidates(const Spectrum& spectrum) {
  const size_t binCount = spectrum.bins.size();
  beginBin_ = spectrum.findLowerBound(options_.fixed.value_or(options_.lowest));
  endBin_ = std::isinf(options_.highest)
                ? binCount
                : spectrum.findLowerBound(std::nextafter(options_.highest, kInfinity));
  if (beginBin_ + 2 > binCount || beginBin_ >= endBin_) return false;
  spectrum_ = &spectrum;
  ksSearch_.maxGapLocation = {};
  suffixSums_.accumulateBins(spectrum.bins);
  const auto isTailTooShort = [&](size_t bin) {
    return binCount - bin < kMinTailValues || suffixSums_[bin].count < kMinTailObservations;
  };
  while (endBin_ > beginBin_ + 1 && isTailTooShort(endBin_ - 1)) --endBin_;
  // Distinct values can be too close for their logarithms to differ.
  const double xminLog =
      options_.fixed ? spectrum.createPoint(*options_.fixed).log : spectrum.bins[beginBin_].log;
  return spectrum.bins.back().log > xminLog;
}

// Sets `best_`. With `targetKs`, it only establishes whether a distance is at most that.
void XminScanner::searchCandidates(double xminHint, std::optional<double> targetKs) {
  targetKs_ = targetKs;
  upperBound_ = kInfinity;
  best_.reset();
  if (options_.fixed) return evaluateCandidate(beginBin_, spectrum_->createPoint(*options_.fixed));
  const size_t hintBin = std::clamp(spectrum_->findLowerBound(xminHint), beginBin_, endBin_ - 1);
  if (std::isfinite(spectrum_->xmax)) return searchExhaustively(hintBin);
  searchWithScreen(hintBin);
}

// Visits the candidates from coarse to fine strides, so that a near-optimal one is found early.
void XminScanner::searchExhaustively(size_t hintBin) {
  evaluateCandidate(hintBin, spectrum_->bins[hintBin]);
  size_t maxStride = 1;
  while (maxStride * kStrideRatio * kStrideRatio < endBin_ - beginBin_) maxStride *= kStrideRatio;
  for (size_t stride = maxStride; stride > 0; stride /= kStrideRatio) {
    for (size_t i = 0, bin = beginBin_; bin < endBin_ && !isTargetReached(); ++i, bin += stride) {
      const bool wasVisited = bin == hintBin || (stride < maxStride && i % kStrideRatio == 0);
      if (!wasVisited) evaluateCandidate(bin, spectrum_->bins[bin]);
    }
  }
}

// Visits the most promising candidate until the screen excludes the rest. A candidate with narrow bounds is
// evaluated exactly only if no later one excludes it.
void XminScanner::searchWithScreen(size_t hintBin) {
  screen_.resetCandidates(*spectrum_, suffixSums_, beginBin_, endBin_);
  finalists_.clear();
  const auto visitCandidate = [&](size_t bin) {
    if (const auto bounds = screen_.boundDistance(bin)) {
      finalists_.push_back({bin, *bounds});
      upperBound_ = std::min(upperBound_, bounds->upper);
      ksSearch_.maxGapLocation = bounds->location;
    } else {
      evaluateCandidate(bin, spectrum_->bins[bin]);
    }
    screen_.addProbe(ksSearch_.maxGapLocation);
  };
  visitCandidate(hintBin);
  while (!isTargetReached()) {
    const auto bin = screen_.popCandidate(getCutoff());
    if (!bin) break;
    if (*bin != hintBin) visitCandidate(*bin);
  }
  for (const auto& [bin, bounds] : finalists_) {
    if (isTargetReached() || bounds.lower > getCutoff()) continue;
    ksSearch_.maxGapLocation = bounds.location;
    evaluateCandidate(bin, spectrum_->bins[bin]);
  }
}

void XminScanner::evaluateCandidate(size_t first, Point xmin) {
  const auto fit = fitCandidate(first, xmin, targetKs_.value_or(0), getCutoff());
  if (!fit || fit->ks > getCutoff()) return;
  if (!best_ || std::pair(fit->ks, fit->xmin) < std::pair(best_->ks, best_->xmin)) best_ = fit;
  upperBound_ = fit->ks;
}

std::optional<PowerLawFit> XminScanner::fitCandidate(size_t first, Point xmin, double lowerBound,
                                                     double cutoff) {
  job_.throwIfStopped();
  const Bins& bins = spectrum_->bins;
  const auto [count, logSum] = suffixSums_[first];
  const double meanLog = logSum / count + (bins[first].log - xmin.log);
  if (!(meanLog > 0)) return std::nullopt;
  const Support support{xmin.value, spectrum_->xmax, spectrum_->discrete};
  const double alpha = PowerLaw::estimateAlpha(meanLog, support);
  const double logSpan = support.computeLogSpan();
  const double scale = 1 / computeScaledZeta(alpha, support.getRelativeStep(), logSpan);
  const double ks = ksSearch_.computeDistance(suffixSums_, first, lowerBound, cutoff, [&](size_t bin) {
    const double step = spectrum_->getRelativeStep(bins[bin].value);
    const double log = bins[bin].log - xmin.log;
    const double power = scale * std::exp((1 - alpha) * log);
    const double inclusive = power * computeScaledZeta(alpha, step, logSpan - log);
    return Survival{inclusive, inclusive - power * step};
  });
  return PowerLawFit{xmin.value, alpha, ks, count};
}

}  // namespace lexitail
