#include "fit/poisson_table.h"

#include <algorithm>

#include "runtime/simd.h"

namespace lexitail {

PoissonTable::PoissonTable(double mean) {
  double mass = std::exp(-mean);
  double sum = 0;
  for (int k = 1; k < mean || mass > 0x1p-56; ++k) {
    cdf_.push_back(sum += mass);
    mass *= mean / k;
  }
  for (double& probability : cdf_) probability /= sum;

  // Each count owns the prefixes that start in its step of the CDF. The last of them reaches the next step.
  size_t begin = 0;
  for (size_t count = 0; begin < kPrefixCount; ++count) {
    const size_t end = std::min<size_t>(static_cast<size_t>(cdf_[count] * kPrefixCount) + 1, kPrefixCount);
    if (end == begin) continue;
    const auto undetermined =
        static_cast<uint8_t>(kUndetermined + std::min<size_t>(count, kUndetermined - 1));
    std::fill_n(&countsByPrefix_[begin], end - begin, count < kUndetermined ? count : undetermined);
    countsByPrefix_[end - 1] = undetermined;
    begin = end;
  }
}

LEXITAIL_NOINLINE uint32_t PoissonTable::searchCdf(uint64_t prefix, Random& random) const {
  const double probability = (static_cast<double>(prefix) + random.drawUniform()) / kPrefixCount;
  uint32_t count = countsByPrefix_[prefix] - kUndetermined;
  while (cdf_[count] < probability) ++count;
  return count;
}

}  // namespace lexitail
