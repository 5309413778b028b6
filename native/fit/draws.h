#pragma once

#include <cstdint>
#include <vector>

#include "fit/model.h"
#include "runtime/job_context.h"

namespace lexitail {

// Each block of draws uses its own random stream.
inline constexpr size_t kDrawsPerBlock = size_t{1} << 14;

// Returns `count` independent draws by inversion, starting at block `firstBlock` of the unbounded sequence
// that `seed` defines.
std::vector<double> drawValues(const Model& model, size_t count, uint64_t seed, uint64_t firstBlock,
                               unsigned threads, const JobContext& job);

}  // namespace lexitail
