#include "fit/tail.h"

#include <algorithm>

namespace lexitail {

Tail::Tail(const Spectrum& spectrum, double xmin, const JobContext& job)
    : bins(std::span(spectrum.bins).subspan(spectrum.findLowerBound(xmin))),
      support{xmin, spectrum.xmax, spectrum.discrete},
      job(job),
      observationCount(countObservations(bins)) {
  for (const Bin& bin : bins) {
    const double weight = bin.count / observationCount;
    meanLog += weight * (xmin == spectrum.origin ? bin.log : computeLogRatio(bin.value, xmin));
    meanExcess += weight * (bin.value - xmin);
  }
  buildQuadrature();
}

double Tail::approximateLogLikelihood(const Model& model) const {
  return sumTerms(nodes_, [&](const QuadratureNode& node) { return model.computeLogMass(node.value); });
}

double Tail::computeLogLikelihood(const Model& model) const {
  return sumTerms(bins, [&](const Bin& bin) { return model.computeLogMass(bin.value); });
}

// Partitions ln x into cells that are narrow relative to its standard deviation, and narrower near the
// smallest value and where observations are dense.
void Tail::buildQuadrature() {
  const double minLog = bins.front().log;
  const double mean = minLog + meanLog - computeLogRatio(bins.front().value, support.xmin);
  double variance = 0;
  for (const Bin& bin : bins) variance += bin.count / observationCount * (bin.log - mean) * (bin.log - mean);
  const double scale = std::min(1.0, std::sqrt(variance));
  for (auto begin = bins.begin(); begin != bins.end();) {
    const double limit = begin->log + 0.2 * std::min(scale, begin->log - minLog + scale / 1000);
    auto end = begin + 1;
    // A fast-decaying model is most sensitive to the largest value, so that value gets its own cell.
    for (double count = begin->count;
         end < bins.end() - 1 && end->log < limit && count < observationCount / 16; ++end) {
      count += end->count;
    }
    addCellNodes({begin, end});
    begin = end;
  }
}

// Two-point Gaussian quadrature: the nodes match the cell's count and its first three moments of ln x.
void Tail::addCellNodes(std::span<const Bin> cell) {
  const double count = countObservations(cell);
  double mean = 0;
  for (const Bin& bin : cell) mean += bin.count / count * (bin.log - cell[0].log);
  double variance = 0;
  double thirdMoment = 0;
  for (const Bin& bin : cell) {
    const double offset = bin.log - cell[0].log - mean;
    variance += bin.count / count * offset * offset;
    thirdMoment += bin.count / count * offset * offset * offset;
  }
  if (cell.size() <= 2 || variance == 0) {
    for (const Bin& bin : cell) nodes_.push_back({bin.value, bin.count});
    return;
  }
  const double skewOffset = thirdMoment / variance / 2;
  const double halfWidth = std::sqrt(variance + skewOffset * skewOffset);
  for (const double sign : {-1.0, 1.0}) {
    const double value = cell[0].value * std::exp(mean + skewOffset + sign * halfWidth);
    nodes_.push_back({std::clamp(value, cell[0].value, cell.back().value),
                      count * (1 - sign * skewOffset / halfWidth) / 2});
  }
}

}  // namespace lexitail
