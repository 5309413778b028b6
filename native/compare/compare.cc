#include "compare/compare.h"

#include <algorithm>
#include <cmath>

#include "fit/xmin_scan.h"
#include "runtime/parallel.h"

namespace lexitail {
namespace {

constexpr uint64_t kRandomStream = 17;
// The scan is unstable on word counts, so the common xmin is the median of several.
constexpr size_t kScanCount = 5;
constexpr double kMinXmin = 2;
constexpr double kMinTailSize = 50;

Spectrum buildWordSpectrum(std::vector<double> wordCounts) {
  std::erase(wordCounts, 0);
  return Spectrum::createFromCounts(wordCounts, std::vector<double>(wordCounts.size(), 1), true);
}

// Returns NaN if fewer than kMinTailSize words have a count of at least kMinXmin.
double scanXmin(const Spectrum& spectrum, const JobContext& job) {
  double tailSize = 0, highest = 0;
  for (auto bin = spectrum.bins.rbegin(); bin != spectrum.bins.rend() && tailSize < kMinTailSize; ++bin) {
    tailSize += bin->count;
    highest = bin->value;
  }
  if (tailSize < kMinTailSize || highest < kMinXmin) return NAN;
  const auto fit = XminScanner({kMinXmin, highest}, job).findBestFit(spectrum);
  return fit ? fit->xmin : NAN;
}

// Sets each side's spectrum and the common xmin. The scan runs on subsamples that ignore the sides, so its
// choice does not favour the observed assignment.
void fitSubsamples(const Design& design, const Relabeller& relabeller, const ComparisonOptions& options,
                   const JobContext& job, Comparison& comparison) {
  const uint64_t tokenCount = std::min(design.tokenCounts[0], design.tokenCounts[1]);
  const std::vector<uint8_t> pooledSides(design.getRowCount());
  std::array<double, kScanCount> xmins{};
  parallelForEach(2 + (options.xmin ? 0 : kScanCount), options.threads, job, [&](size_t task) {
    std::vector<double> counts(design.vocabularySize);
    const auto countRow = [&](uint32_t row) {
      job.throwIfStopped();
      design.forEachToken(row, [&](uint32_t word) { ++counts[word]; });
    };
    if (task < 2) {
      relabeller.visitSubsample(design.rowSides, static_cast<uint8_t>(task), 0, tokenCount, countRow);
      comparison.sides[task].spectrum = buildWordSpectrum(std::move(counts));
      return;
    }
    relabeller.visitSubsample(pooledSides, 0, (task - 2) * design.getRowCount() / kScanCount, tokenCount,
                              countRow);
    xmins[task - 2] = scanXmin(buildWordSpectrum(std::move(counts)), job);
  });
  const bool hasFailed =
      std::any_of(xmins.begin(), xmins.end(), [](double xmin) { return std::isnan(xmin); });
  if (!hasFailed) std::sort(xmins.begin(), xmins.end());
  comparison.xmin = options.xmin.value_or(hasFailed ? NAN : xmins[kScanCount / 2]);
}

}  // namespace

Comparison compareGroups(const Corpus& corpus, const ComparisonOptions& options, JobContext& job) {
  const Design design = buildDesign(corpus, options.design, job);
  Comparison comparison;
  for (const Design::Unit& unit : design.units) {
    comparison.sides[0].noteCount += unit.split - unit.begin;
    comparison.sides[1].noteCount += unit.end - unit.split;
    for (const size_t side : {0, 1}) {
      comparison.sides[side].unitCount += unit.hasSide(side) ? 1 : 0;
      comparison.sides[side].sourceCount += unit.hasSide(side) && unit.isSource ? 1 : 0;
    }
    comparison.sourceCount += unit.isSource ? 1 : 0;
    comparison.sharedUnitCount += unit.isShared() ? 1 : 0;
  }
  for (const size_t side : {0, 1}) comparison.sides[side].tokenCount = design.tokenCounts[side];
  if (design.tokenCounts[0] == 0 || design.tokenCounts[1] == 0) return comparison;

  const Relabeller relabeller(design, Random(options.seed, kRandomStream, 0));
  comparison.logAssignmentCount = relabeller.computeLogAssignmentCount();
  fitSubsamples(design, relabeller, options, job, comparison);
  const WordColumns columns(design, options.threads, job);
  comparison.words = testWords(design, columns, options.threads, job);
  comparison.replicates =
      runPermutations(design, relabeller, columns,
                      {options.permutationCount, comparison.xmin, options.seed, options.threads}, job);
  return comparison;
}

}  // namespace lexitail
