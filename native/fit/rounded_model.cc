#include "fit/rounded_model.h"

#include <array>
#include <numeric>

#include "fit/tail.h"

namespace lexitail {
namespace {

constexpr int kIterationCount = 10;
// The intervals of later bins are narrow relative to the tail, so their midpoints represent them.
constexpr size_t kMaxSubdividedBins = 256;
constexpr size_t kPointsPerBin = 8;

// The KS distance is about 1/√n, and a tie adds up to its share of n.
bool hasSignificantTies(std::span<const Bin> bins) {
  return std::ranges::max(bins, {}, &Bin::count).count >
         std::max(1.0, 0.02 * std::sqrt(countObservations(bins)));
}

// The expectation step: spreads the count of `bin` over its interval, in proportion to the density of
// `model`, or uniformly if that is null.
void appendSubdividedBin(const Bin& bin, const Rounding& rounding, const Model* model, Spectrum& spectrum) {
  const double lowerEdge = rounding.getLowerEdge(bin.value);
  const double spacing = (rounding.getUpperEdge(bin.value) - lowerEdge) / kPointsPerBin;
  const auto getValue = [&](size_t i) { return lowerEdge + (static_cast<double>(i) + 0.5) * spacing; };
  std::array<double, kPointsPerBin> weights{};
  for (size_t i = 0; i < kPointsPerBin; ++i) {
    const double logRatio = model ? model->computeLogMass(getValue(i)) - model->computeLogMass(bin.value) : 0;
    weights[i] = std::isnan(logRatio) ? 1 : std::exp(std::clamp(logRatio, -20.0, 20.0));
  }
  const double totalWeight = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (size_t i = 0; i < kPointsPerBin; ++i)
    spectrum.bins.push_back({spectrum.createPoint(getValue(i)), bin.count * weights[i] / totalWeight});
}

}  // namespace

std::optional<RoundedModel> fitRoundedModel(const Spectrum& data, const Family& family, double xmin,
                                            const JobContext& job) {
  if (data.discrete || !hasSignificantTies(std::span(data.bins).subspan(data.findLowerBound(xmin))))
    return std::nullopt;
  const auto rounding = Rounding::detectGrid(data);
  if (!rounding) return std::nullopt;

  const auto bins = std::span(data.bins).subspan(std::max<size_t>(data.findLowerBound(xmin), 1));
  // xmin and xmax need not be grid values. The margin absorbs the floating-point error in those that are.
  constexpr double kAlmostHalf = 0.499;
  const double start = std::max(xmin, rounding->getUpperEdge(data.origin));
  double lowest = rounding->roundValue(start + kAlmostHalf * rounding->getStep(start));
  lowest = rounding->getUpperEdge(lowest) > bins[0].value ? bins[0].value : std::max(lowest, xmin);
  Spectrum unrounded{.bins = {}, .discrete = false, .xmax = data.xmax, .origin = data.origin};
  if (std::isfinite(data.xmax)) {
    const double highest = rounding->roundValue(data.xmax - kAlmostHalf * rounding->getStep(data.xmax));
    unrounded.xmax = rounding->getUpperEdge(std::max(highest, bins.back().value));
  }

  // Expectation–maximization.
  RoundedModel result{nullptr, *rounding, lowest, data.xmax};
  const size_t subdividedCount = std::min(bins.size(), kMaxSubdividedBins);
  for (int iteration = 0; iteration < kIterationCount; ++iteration) {
    unrounded.bins.clear();
    for (const Bin& bin : bins.first(subdividedCount))
      appendSubdividedBin(bin, *rounding, result.model.get(), unrounded);
    std::ranges::copy(bins.subspan(subdividedCount), std::back_inserter(unrounded.bins));
    result.model = family.fitModel(Tail(unrounded, rounding->getLowerEdge(lowest), job));
  }
  return result;
}

}  // namespace lexitail
