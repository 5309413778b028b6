#include "embedding/negative_sampler.h"

#include <numeric>

#include "runtime/alias.h"

namespace lexitail {

NegativeSampler::NegativeSampler(std::span<const uint64_t> counts) {
  std::vector<double> weights;
  for (const uint64_t count : counts) weights.push_back(std::pow(static_cast<double>(count), 0.75));
  const double mean =
      std::accumulate(weights.begin(), weights.end(), 0.) / static_cast<double>(counts.size());

  for (uint32_t term = 0; term < counts.size(); ++term) {
    weights[term] /= mean;
    columns_.push_back({0, term});
  }
  forEachAlias(std::move(weights), [&](uint32_t term, double threshold, uint32_t alias) {
    columns_[term] = {static_cast<uint32_t>(threshold * 0x1p32), alias};
  });
}

}  // namespace lexitail
