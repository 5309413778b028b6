#include "fit/spectrum.h"

#include <algorithm>

namespace lexitail {

Spectrum Spectrum::createFromCounts(std::span<const double> values, std::span<const double> counts,
                                    bool discrete, double xmax, const JobContext& job) {
  Bins bins;
  bins.reserve(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    if (counts[i] > 0) bins.push_back({{values[i], 0}, counts[i]});
  }
  std::sort(bins.begin(), bins.end(), [&](const Bin& a, const Bin& b) {
    job.throwIfStopped();
    return a.value < b.value;
  });

  const double origin = bins.empty() ? 1 : bins.front().value;
  size_t distinctCount = 0;
  for (const Bin& bin : bins) {
    if (distinctCount > 0 && bins[distinctCount - 1].value == bin.value) {
      bins[distinctCount - 1].count += bin.count;
    } else {
      bins[distinctCount++] = {{bin.value, computeLogRatio(bin.value, origin)}, bin.count};
    }
  }
  bins.resize(distinctCount);
  return {.bins = std::move(bins), .discrete = discrete, .xmax = xmax, .origin = origin};
}

size_t Spectrum::findLowerBound(double value) const {
  const auto isBelowValue = [&](const Bin& bin) { return bin.value < value; };
  return static_cast<size_t>(std::partition_point(bins.begin(), bins.end(), isBelowValue) - bins.begin());
}

double countObservations(std::span<const Bin> bins) {
  double total = 0;
  for (const Bin& bin : bins) total += bin.count;
  return total;
}

}  // namespace lexitail
