#pragma once

#include <array>
#include <optional>

#include "fit/spectrum.h"
#include "runtime/job_context.h"

namespace lexitail {

struct PitmanYorFit {
  double discount, concentration, logLikelihood;
  // 95% profile-likelihood intervals.
  std::array<double, 2> discountInterval, concentrationInterval;
};

// Fits a Pitman–Yor process to the partition of tokens into words that `counts` describes. Returns nullopt if
// there is only one word or no word is repeated, because the likelihood then has no maximum.
std::optional<PitmanYorFit> fitPitmanYor(const Spectrum& counts, const JobContext& job);

}  // namespace lexitail
