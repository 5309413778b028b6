#pragma once

#include <optional>
#include <vector>

#include "fit/model.h"
#include "fit/multinomial.h"
#include "fit/quantile_table.h"
#include "fit/rounded_model.h"
#include "fit/spectrum.h"
#include "runtime/job_context.h"

namespace lexitail {

// Draws bootstrap replicates, each as a spectrum with as many observations as the data. Thread-safe.
class ReplicateSampler {
 public:
  // A replicate, and the scratch space for drawing the next one into it.
  struct Replicate {
    Spectrum spectrum;
    std::vector<uint64_t> counts;
  };

  static constexpr double kMaxIndividualDraws = 2e7;

  // Samples the empirical distribution of `data`. If `model` is not null, it replaces that distribution from
  // its xmin up. Throws InputError if a replicate would have too many distinct values.
  ReplicateSampler(const Spectrum& data, const Model* model, const JobContext& job);
  // The same for `roundedModel`, whose draws are rounded.
  ReplicateSampler(const Spectrum& data, const RoundedModel& roundedModel, const JobContext& job);

  void drawReplicate(Random& random, Replicate& replicate) const;

 private:
  Multinomial buildMultinomial();
  void drawUntabulatedValues(Random& random, uint64_t count, Bins& bins) const;
  void roundDraws(std::span<Point> draws, Point previous) const;

  const Spectrum& data_;
  const Model* model_;
  const RoundedModel* roundedModel_ = nullptr;
  const JobContext& job_;
  // The values that have their own multinomial cell. One extra cell has the model's mass above them.
  std::vector<Point> table_;
  Point firstUntabulated_{};
  std::optional<QuantileTable> quantileTable_;
  Multinomial multinomial_;
};

}  // namespace lexitail
