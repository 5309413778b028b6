#include "fit/replicate_sampler.h"

#include <algorithm>
#include <limits>

#include "math/batch.h"
#include "runtime/input_error.h"

namespace lexitail {
namespace {

// Below these mean counts, a multinomial cell costs more than drawing its observations individually, with a
// closed-form quantile or with a quantile search respectively.
constexpr double kMinCellMeanClosedForm = 1;
constexpr double kMinCellMeanSearch = 0.003;
constexpr size_t kMaxModelCells = size_t{1} << 21;
// With fewer draws per replicate, a QuantileTable takes longer to build than it saves.
constexpr double kMinDrawsForQuantileTable = 50;

// Appends ascending `draws` and merges ties. Draws that overflow are not ties, because their logarithms
// differ.
void appendDraws(std::span<const Point> draws, Bins& bins) {
  size_t binCount = bins.size();
  Bin last = bins.empty() ? Bin{} : bins.back();
  auto count = static_cast<int64_t>(last.count);
  bins.resize(binCount + draws.size());
  const std::span output(bins);
  // Branchless, because ties are unpredictable.
  for (const Point& draw : draws) {
    const auto isNew =
        static_cast<int64_t>(draw.value > std::min(last.value, std::numeric_limits<double>::max()));
    binCount += isNew;
    count = (count & (isNew - 1)) + 1;
    output[binCount - 1] = last = {draw, static_cast<double>(count)};
  }
  bins.resize(binCount);
}

}  // namespace

ReplicateSampler::ReplicateSampler(const Spectrum& data, const Model* model, const JobContext& job)
    : data_(data), model_(model), job_(job), multinomial_(buildMultinomial()) {}

ReplicateSampler::ReplicateSampler(const Spectrum& data, const RoundedModel& roundedModel,
                                   const JobContext& job)
    : ReplicateSampler(data, roundedModel.model.get(), job) {
  roundedModel_ = &roundedModel;
}

Multinomial ReplicateSampler::buildMultinomial() {
  const std::span bins(data_.bins);
  const size_t empiricalBinCount = model_ ? data_.findLowerBound(model_->getSupport().xmin) : bins.size();
  std::vector<double> meanCounts;
  for (const Bin& bin : bins.first(empiricalBinCount)) {
    table_.push_back({bin.value, bin.log});
    meanCounts.push_back(bin.count);
  }
  double untabulatedMean = 0;
  if (model_) {
    const double nTail = countObservations(bins.subspan(empiricalBinCount));
    double x = model_->getSupport().xmin;
    const double minCellMean = model_->hasClosedFormQuantile() ? kMinCellMeanClosedForm : kMinCellMeanSearch;
    const double median = model_->computeUpperQuantile(std::log(0.5), x).value;
    while (data_.discrete && x <= std::min(data_.xmax, 0x1p52) &&
           table_.size() < empiricalBinCount + kMaxModelCells) {
      const double mean = nTail * std::exp(model_->computeLogMass(x));
      // The mass may increase with x before it decreases.
      if (mean < minCellMean && (x > median || nTail < minCellMean * (median - x))) break;
      table_.push_back(data_.createPoint(x++));
      meanCounts.push_back(mean);
    }
    firstUntabulated_ = data_.createPoint(x);
    untabulatedMean = nTail * std::exp(model_->computeLogSurvival(x));
    if (untabulatedMean > kMaxIndividualDraws) {
      throw InputError("TOO_LARGE",
                       "a bootstrap replicate would need about " +
                           std::to_string(static_cast<uint64_t>(untabulatedMean / 1e6)) +
                           " million individual draws, and the limit is 20 million; set bootstraps to 0");
    }
    if (!data_.discrete && !model_->hasClosedFormQuantile() && untabulatedMean >= kMinDrawsForQuantileTable)
      quantileTable_.emplace(*model_, -std::log(untabulatedMean), job_);
  }
  meanCounts.push_back(untabulatedMean);
  return {meanCounts, countObservations(bins)};
}

void ReplicateSampler::drawReplicate(Random& random, Replicate& replicate) const {
  auto& [spectrum, counts] = replicate;
  multinomial_.drawCounts(random, counts);
  spectrum.discrete = data_.discrete;
  spectrum.xmax = data_.xmax;
  spectrum.origin = data_.origin;
  spectrum.bins.resize(table_.size());
  // Unlike the vectors' pointers, local spans need not be reloaded after each store.
  const std::span output(spectrum.bins);
  const std::span table(table_);
  const std::span cellCounts(counts);
  size_t occupiedCount = 0;
  // Branchless compaction: every cell is written, and the output index advances only if it is occupied.
  for (size_t cell = 0; cell < table.size(); ++cell) {
    const auto count = static_cast<int64_t>(cellCounts[cell]);
    output[occupiedCount] = {table[cell], static_cast<double>(count)};
    occupiedCount += static_cast<size_t>(count > 0);
  }
  spectrum.bins.resize(occupiedCount);
  drawUntabulatedValues(random, counts.back(), spectrum.bins);
}

// Rényi's representation of order statistics yields the draws in ascending order, so no sort is needed.
void ReplicateSampler::drawUntabulatedValues(Random& random, uint64_t count, Bins& bins) const {
  if (!model_) return;
  const double logXmin = data_.createPoint(model_->getSupport().xmin).log;
  double logProbability = model_->computeLogSurvival(firstUntabulated_.value);
  Point previous = firstUntabulated_;
  std::array<double, Model::kMaxQuantileCount> logProbabilityBuffer;
  std::array<Point, Model::kMaxQuantileCount> drawBuffer;
  while (count > 0) {
    job_.throwIfStopped();
    const size_t batchSize = std::min<size_t>(count, Model::kMaxQuantileCount);
    const std::span logProbabilities = std::span(logProbabilityBuffer).first(batchSize);
    const std::span draws = std::span(drawBuffer).first(batchSize);
    Random localRandom = random;  // stays in registers
    for (double& value : logProbabilities) value = localRandom.drawUniform();
    random = localRandom;
    computeLogs(logProbabilities);
    const auto remaining = static_cast<double>(count);
    for (int i = 0; i < static_cast<int>(batchSize); ++i) logProbabilities[i] /= remaining - i;
    for (double& value : logProbabilities) value = logProbability += value;
    count -= batchSize;
    if (quantileTable_) {
      quantileTable_->computeUpperQuantiles(logProbabilities, previous.value, draws);
    } else {
      model_->computeUpperQuantiles(logProbabilities, previous.value, draws);
    }
    for (Point& draw : draws) {
      draw.log += logXmin;
      if (draw.value < previous.value) draw = previous;  // rounding error
      previous = draw;
    }
    if (roundedModel_) roundDraws(draws, bins.empty() ? Point{} : bins.back());
    appendDraws(draws, bins);
  }
}

// `previous` is the largest value of the replicate so far, or 0.
void ReplicateSampler::roundDraws(std::span<Point> draws, Point previous) const {
  const Rounding& rounding = roundedModel_->rounding;
  double upperEdge = previous.value > 0 ? rounding.getUpperEdge(previous.value) : 0;
  for (Point& draw : draws) {
    if (std::isinf(draw.value)) return;
    // A power of ten is reached from two step sizes, with different floating-point errors.
    if (const double rounded = draw.value < upperEdge ? 0 : roundedModel_->roundDraw(draw.value);
        rounded >= upperEdge) {
      previous = data_.createPoint(rounded);
      upperEdge = rounding.getUpperEdge(rounded);
    }
    draw = previous;
  }
}

}  // namespace lexitail
