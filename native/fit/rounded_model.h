#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "fit/families.h"
#include "fit/rounding.h"

namespace lexitail {

// A model of continuous data before they were rounded. Its rounded draws resemble the data; draws from a
// model of the rounded values have no ties, so their KS distance is too small.
struct RoundedModel {
  // Maps a draw from `model` to the value that would have been recorded.
  double roundDraw(double x) const {
    const double rounded = rounding.roundValue(x);
    return rounded < rounding.getUpperEdge(lowest) ? lowest : std::min(rounded, xmax);
  }

  std::unique_ptr<Model> model;
  Rounding rounding;
  double lowest;  // the smallest grid value in the model's support
  double xmax;
};

// Fits `family` to the values of `data` from `xmin`, each taken as the interval that rounds to it. Returns
// nullopt if the data are discrete, are on no grid, or have too few ties to affect the KS distance.
//
// The interval of the smallest value of `data` may be only partly in the true support, so the model then
// starts above that interval.
std::optional<RoundedModel> fitRoundedModel(const Spectrum& data, const Family& family, double xmin,
                                            const JobContext& job);

}  // namespace lexitail
