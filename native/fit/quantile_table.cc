#include "fit/quantile_table.h"

#include <algorithm>
#include <numbers>

#include "math/batch.h"

namespace lexitail {
namespace {

// These bound the work where no polynomial fits: at a kink, or if x has too few digits for kTolerance.
constexpr double kMinPieceWidth = 1e-6;
constexpr size_t kMaxFittedPieceCount = 1000;

}  // namespace

QuantileTable::QuantileTable(const Model& model, double minLogProbability, const JobContext& job)
    : model_(model) {
  double high = 0;
  double width = 1;
  for (size_t i = 0; i < kMaxFittedPieceCount && high > minLogProbability; ++i) {
    job.throwIfStopped();
    const Piece piece = fitPiece(high, high - width);
    if (piece.isAccurate || width < kMinPieceWidth) {
      pieces_.push_back(piece);
      high = piece.minLogProbability;
      width *= 1.5;
    } else {
      width /= 2;
    }
  }
  pieces_.push_back({-kInfinity});
}

// Interpolates at the Chebyshev nodes, and checks the points between them, where the error is largest.
QuantileTable::Piece QuantileTable::fitPiece(double high, double low) const {
  const auto getChebyshevPoint = [&](size_t halfSteps) {
    const double angle = std::numbers::pi * static_cast<double>(halfSteps) / (2 * kNodeCount);
    return low + (high - low) * (1 + std::cos(angle)) / 2;
  };
  const double xmin = model_.getSupport().xmin;
  Piece piece{low};
  Point quantile{xmin, 0};
  for (size_t i = 0; i < kNodeCount; ++i) {
    piece.nodes[i] = getChebyshevPoint(2 * i + 1);
    quantile = model_.computeUpperQuantile(piece.nodes[i], quantile.value);
    double difference = quantile.log;
    for (size_t j = 0; j < i; ++j)
      difference = (difference - piece.coefficients[j]) / (piece.nodes[i] - piece.nodes[j]);
    piece.coefficients[i] = difference;
  }
  for (size_t i = 0; i <= kNodeCount; ++i) {
    const double logProbability = getChebyshevPoint(2 * i);
    const double log = piece.interpolateLog(logProbability);
    const double error = model_.computeLogSurvival(xmin * std::exp(log)) - logProbability;
    if (!(std::abs(log) < kMaxBatchExponent && std::abs(error) < kTolerance)) return piece;
  }
  piece.isAccurate = true;
  return piece;
}

double QuantileTable::Piece::interpolateLog(double logProbability) const {
  double log = coefficients.back();
  for (size_t i = kNodeCount - 1; i-- > 0;) log = log * (logProbability - nodes[i]) + coefficients[i];
  return log;
}

void QuantileTable::computeUpperQuantiles(std::span<const double> logProbabilities, double lowerBound,
                                          std::span<Point> quantiles) const {
  const Support& support = model_.getSupport();
  while (!logProbabilities.empty()) {
    const Piece piece = *std::ranges::partition_point(
        pieces_, [&](const Piece& other) { return other.minLogProbability > logProbabilities[0]; });
    const auto end = std::ranges::partition_point(
        logProbabilities, [&](double logProbability) { return logProbability >= piece.minLogProbability; });
    const auto count = static_cast<size_t>(end - logProbabilities.begin());
    if (piece.isAccurate) {
      std::array<double, Model::kMaxQuantileCount> ratios;
      for (size_t i = 0; i < count; ++i)
        quantiles[i].log = ratios[i] = piece.interpolateLog(logProbabilities[i]);
      computeExps(std::span(ratios).first(count));
      for (size_t i = 0; i < count; ++i)
        quantiles[i].value = std::min(support.xmin * ratios[i], support.xmax);
    } else {
      model_.computeUpperQuantiles(logProbabilities.first(count), lowerBound, quantiles);
    }
    lowerBound = std::max(lowerBound, quantiles[count - 1].value);
    logProbabilities = logProbabilities.subspan(count);
    quantiles = quantiles.subspan(count);
  }
}

}  // namespace lexitail
