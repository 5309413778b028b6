#pragma once

#include <array>
#include <span>
#include <vector>

#include "fit/model.h"

namespace lexitail {

// Inverts a continuous model's survival function by piecewise polynomials of ln x in ln P(X ≥ x), which is
// much faster than a search for each quantile. A piece is kept only if it reproduces that probability to a
// relative error of kTolerance. Elsewhere the table falls back on the search.
class QuantileTable {
 public:
  static constexpr double kTolerance = 1e-11;

  // Covers the probabilities from 1 down to e^minLogProbability. Borrows `model`.
  QuantileTable(const Model& model, double minLogProbability, const JobContext& job);

  // As `Model::computeUpperQuantiles`.
  void computeUpperQuantiles(std::span<const double> logProbabilities, double lowerBound,
                             std::span<Point> quantiles) const;

 private:
  static constexpr size_t kNodeCount = 8;

  // A polynomial in Newton's form, from the end of the previous piece down to `minLogProbability`.
  struct Piece {
    double minLogProbability;
    bool isAccurate = false;
    std::array<double, kNodeCount> nodes{}, coefficients{};

    double interpolateLog(double logProbability) const;
  };

  Piece fitPiece(double high, double low) const;

  const Model& model_;
  std::vector<Piece> pieces_;  // the last is not accurate, and extends to probability 0
};

}  // namespace lexitail
