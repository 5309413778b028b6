#include "fit/rounding.h"

#include <algorithm>

namespace lexitail {
namespace {

// The relative error of a value that was stored in single precision.
constexpr double kStorageError = 2e-7;
constexpr int kMaxDigitCount = 5;
// In sparse data the smallest gap spans several steps.
constexpr int kMaxStepsPerGap = 10;

// The unit of the last of `digitCount` significant digits of `x`.
double computeDigitUnit(double x, int digitCount) {
  return std::pow(10.0, std::floor(std::log10(x) + kStorageError) + 1 - digitCount);
}

// Returns the fewest significant digits that represent every value, or 0 if that exceeds kMaxDigitCount.
int countSignificantDigits(std::span<const Bin> bins) {
  for (int digitCount = 1; digitCount <= kMaxDigitCount; ++digitCount) {
    const auto isRepresented = [&](const Bin& bin) {
      return std::abs(std::remainder(bin.value, computeDigitUnit(bin.value, digitCount))) <=
             kStorageError * bin.value;
    };
    if (std::ranges::all_of(bins, isRepresented)) return digitCount;
  }
  return 0;
}

// Returns `step`, refined, if all values are multiples of it apart, and otherwise 0.
double refineStep(std::span<const Bin> bins, double step) {
  for (const Bin& bin : bins.subspan(1)) {
    const double distance = bin.value - bins[0].value;
    const double stepCount = std::round(distance / step);
    if (!(std::abs(distance - stepCount * step) <= 0.01 * step + kStorageError * distance)) return 0;
    step = distance / stepCount;
  }
  return step;
}

// Returns the largest step that separates all values, or 0.
double findConstantStep(std::span<const Bin> bins) {
  double minGap = kInfinity;
  for (size_t i = 1; i < bins.size(); ++i) minGap = std::min(minGap, bins[i].value - bins[i - 1].value);
  for (int stepCount = 1; stepCount <= kMaxStepsPerGap; ++stepCount) {
    if (const double step = refineStep(bins, minGap / stepCount); step > 0) return step;
  }
  return 0;
}

}  // namespace

std::optional<Rounding> Rounding::detectGrid(const Spectrum& data) {
  const Rounding rounding(data.origin, findConstantStep(data.bins), countSignificantDigits(data.bins));
  // Values that differ only beyond kStorageError pass for a short decimal.
  const bool separatesValues = std::ranges::adjacent_find(data.bins, [&](const Bin& a, const Bin& b) {
                                 return b.value - a.value < 0.9 * rounding.getStep(a.value);
                               }) == data.bins.end();
  if (separatesValues && rounding.getStep(data.origin) > 0) return rounding;
  return rounding.step_ > 0 ? std::optional(Rounding(data.origin, rounding.step_, 0)) : std::nullopt;
}

double Rounding::getStep(double x) const {
  return digitCount_ > 0 ? std::max(step_, computeDigitUnit(x, digitCount_)) : step_;
}

double Rounding::roundValue(double x) const {
  const double step = getStep(x);
  const double origin = step == step_ ? origin_ : 0;
  const double rounded = origin + std::round((x - origin) / step) * step;
  return std::isfinite(rounded) ? rounded : x;
}

double Rounding::getLowerEdge(double x) const {
  // With significant digits, the step below a power of ten is smaller than the one above it.
  return std::max(x - getStep(x * (1 - 10 * kStorageError)) / 2, x / 2);
}

}  // namespace lexitail
