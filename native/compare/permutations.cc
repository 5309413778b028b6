#include "compare/permutations.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "compare/lane_counter.h"
#include "fit/models/power_law.h"
#include "runtime/parallel.h"
#include "runtime/simd.h"

namespace lexitail {
namespace {

constexpr uint64_t kPermutationStream = 16;
// Averaging 4 subsamples already brings the variance of a difference within 25% of its limit.
constexpr size_t kMaxSubsampleCount = 4;

// ln x for a normal x > 0, to single precision. Unlike std::log, it is vectorized, and gives the same result
// on every platform.
inline float computeLog(float x) {
  constexpr int32_t kSqrtHalfBits = 0x3F3504F3;
  const int32_t exponent = (std::bit_cast<int32_t>(x) - kSqrtHalfBits) >> 23;
  const auto mantissa = std::bit_cast<float>(std::bit_cast<int32_t>(x) - exponent * (1 << 23));
  const float z = (mantissa - 1) / (mantissa + 1);
  const float square = z * z;
  return static_cast<float>(exponent) * std::numbers::ln2_v<float> +
         z * (2 + square * (2.F / 3 + square * (2.F / 5 + square * (2.F / 7))));
}

// Sums over words, for one sample of each replicate.
struct SampleSums {
  void addWord(const LaneArray<int32_t>& counts) {
    for (size_t lane = 0; lane < kLaneCount; ++lane) typeCounts[lane] += counts[lane] > 0;
  }

  void addTailWord(const LaneArray<int32_t>& counts, int32_t xmin) {
    for (size_t lane = 0; lane < kLaneCount; ++lane) {
      tailSizes[lane] += counts[lane] >= xmin;
      logSums[lane] +=
          computeLog(static_cast<float>(std::max(counts[lane], xmin)) / static_cast<float>(xmin));
    }
  }

  void addSums(const SampleSums& other) {
    for (size_t lane = 0; lane < kLaneCount; ++lane) {
      typeCounts[lane] += other.typeCounts[lane];
      tailSizes[lane] += other.tailSizes[lane];
      logSums[lane] += other.logSums[lane];
    }
  }

  LaneArray<int32_t> typeCounts{}, tailSizes{};
  LaneArray<double> logSums{};  // of ln(count / xmin) over the tail
};

// Sums over a slice of the words.
struct SliceSums {
  LaneArray<double> divergences{};  // in nats, doubled
  std::array<SampleSums, 1 + kMaxSubsampleCount> samples{};
};

// Evaluates kLaneCount replicates at a time. Sample 0 of a replicate is its side with fewer tokens, and the
// other samples are subsamples of its other side.
class BatchEvaluator {
 public:
  BatchEvaluator(const Design& design, const Relabeller& relabeller, const WordColumns& columns,
                 const PermutationOptions& options, const JobContext& job)
      : design_(design),
        relabeller_(relabeller),
        columns_(columns),
        options_(options),
        job_(job),
        firstWords_(columns.sliceWords()),
        blockCount_((design.getRowCount() + kLaneWordBits - 1) / kLaneWordBits) {
    const auto [smaller, larger] = std::minmax(design.tokenCounts[0], design.tokenCounts[1]);
    const size_t subsampleCount = std::min<size_t>((larger + smaller / 2) / smaller, kMaxSubsampleCount);
    masks_.resize(1 + subsampleCount);
    for (auto& masks : masks_) masks.resize(blockCount_ * kLaneWordBits);
  }

  // `replicates` has at most kLaneCount elements, of which the first has the index `firstIndex`.
  void evaluateBatch(size_t firstIndex, std::span<Replicate> replicates) {
    drawMasks(firstIndex, replicates);
    std::vector<SliceSums> slices(firstWords_.size() - 1);
    const Simd simd = detectSimd();
    parallelFor(slices.size(), options_.threads, job_, [&] {
      return [&, counter = LaneCounter()](size_t slice) mutable {
        withBytes64(simd, [&]<class>() { sumSlice(slice, counter, slices[slice]); });
      };
    });
    SliceSums& total = slices[0];
    for (const SliceSums& slice : std::span(slices).subspan(1)) {
      for (size_t lane = 0; lane < kLaneCount; ++lane) total.divergences[lane] += slice.divergences[lane];
      for (size_t sample = 0; sample < masks_.size(); ++sample)
        total.samples[sample].addSums(slice.samples[sample]);
    }
    for (size_t lane = 0; lane < replicates.size(); ++lane) completeReplicate(total, lane, replicates[lane]);
  }

 private:
  void drawMasks(size_t firstIndex, std::span<Replicate> replicates) {
    // A task draws the lanes of one bit, so no two tasks write to one cache line.
    parallelForEach(kLaneWordBits, options_.threads, job_, [&](size_t bit) {
      for (auto& masks : masks_) {
        for (size_t block = 0; block < blockCount_; ++block) masks[block * kLaneWordBits + bit] = {};
      }
      std::vector<uint8_t> sides;
      const size_t endLane = std::min((bit + 1) * kLaneWordCount, replicates.size());
      for (size_t lane = bit * kLaneWordCount; lane < endLane; ++lane) {
        job_.throwIfStopped();
        Random random(options_.seed, kPermutationStream, firstIndex + lane);
        sides = design_.rowSides;
        if (firstIndex + lane > 0) relabeller_.drawSides(random, sides);
        drawSamples(random, sides, lane, replicates[lane]);
      }
    });
    parallelForEach(masks_.size(), options_.threads, job_, [&](size_t sample) {
      for (size_t block = 0; block < blockCount_; ++block)
        transposeBits(std::span(masks_[sample]).subspan(block * kLaneWordBits).first<kLaneWordBits>());
    });
  }

  // Marks the rows of each sample, in the layout that `transposeBits` turns into a mask for each row.
  void drawSamples(Random& random, std::span<const uint8_t> sides, size_t lane, Replicate& replicate) {
    const size_t rowCount = sides.size();
    std::array<uint64_t, 2> tokenCounts{};
    for (size_t row = 0; row < rowCount; ++row)
      tokenCounts[1] += uint64_t{sides[row]} * design_.rowTokenCounts[row];
    tokenCounts[0] = design_.tokenCounts[0] + design_.tokenCounts[1] - tokenCounts[1];
    const uint8_t smaller = tokenCounts[1] < tokenCounts[0], larger = 1 - smaller;
    smallerSides_[lane] = smaller;
    smallerScales_[lane] = 1 / static_cast<float>(tokenCounts[smaller]);
    largerScales_[lane] = 1 / static_cast<float>(tokenCounts[larger]);
    replicate.sides[smaller].tokenCount = static_cast<double>(tokenCounts[smaller]);

    std::vector<uint32_t> rowBits(blockCount_);
    const auto storeBits = [&](size_t sample) {
      for (size_t block = 0; block < blockCount_; ++block) {
        masks_[sample][block * kLaneWordBits + lane / kLaneWordCount].words[lane % kLaneWordCount] =
            std::exchange(rowBits[block], 0);
      }
    };
    for (size_t row = 0; row < rowCount; ++row)
      rowBits[row / kLaneWordBits] |= uint32_t{sides[row] == smaller} << row % kLaneWordBits;
    storeBits(0);
    const size_t subsampleCount = masks_.size() - 1, start = drawIndex(random, rowCount);
    for (size_t i = 0; i < subsampleCount; ++i) {
      const uint64_t tokenCount = relabeller_.visitSubsample(
          sides, larger, (start + i * rowCount / subsampleCount) % rowCount, tokenCounts[smaller],
          [&](uint32_t row) { rowBits[row / kLaneWordBits] |= 1U << row % kLaneWordBits; });
      replicate.sides[larger].tokenCount += static_cast<double>(tokenCount) / subsampleCount;
      storeBits(1 + i);
    }
  }

  void sumSlice(size_t slice, LaneCounter& counter, SliceSums& sums) const {
    alignas(64) LaneArray<int32_t> counts;
    for (size_t word = firstWords_[slice]; word < firstWords_[slice + 1]; ++word) {
      const auto total = static_cast<int32_t>(counter.setColumn(columns_.getColumn(word)));
      if (total == 0) continue;
      for (size_t sample = 0; sample < masks_.size(); ++sample) {
        counter.countLanes(masks_[sample], counts);
        sums.samples[sample].addWord(counts);
        if (total >= options_.xmin)
          sums.samples[sample].addTailWord(counts, static_cast<int32_t>(options_.xmin));
        if (sample == 0) addDivergences(counts, total, sums.divergences);
      }
    }
  }

  // Adds p ln(p/m) + q ln(q/m), where p and q are the word's frequencies on the two sides and m is their
  // mean.
  void addDivergences(const LaneArray<int32_t>& counts, int32_t total, LaneArray<double>& divergences) const {
    // Keeps the logarithm finite where its factor is 0.
    constexpr float kMinRatio = 1e-20F;
    for (size_t lane = 0; lane < kLaneCount; ++lane) {
      const float p = static_cast<float>(counts[lane]) * smallerScales_[lane];
      const float q = static_cast<float>(total - counts[lane]) * largerScales_[lane];
      const float inverseMean = 2 / (p + q + kMinRatio);
      divergences[lane] +=
          p * computeLog(p * inverseMean + kMinRatio) + q * computeLog(q * inverseMean + kMinRatio);
    }
  }

  void completeReplicate(const SliceSums& total, size_t lane, Replicate& replicate) const {
    replicate.divergence = total.divergences[lane] / (2 * std::numbers::ln2);
    for (size_t sample = 0; sample < masks_.size(); ++sample) {
      SideStatistics& side = replicate.sides[sample == 0 ? smallerSides_[lane] : 1 - smallerSides_[lane]];
      const double weight = sample == 0 ? 1 : 1 / static_cast<double>(masks_.size() - 1);
      const SampleSums& sums = total.samples[sample];
      const double meanLog = sums.logSums[lane] / sums.tailSizes[lane];
      side.alpha +=
          meanLog > 0 ? weight * PowerLaw::estimateAlpha(meanLog, {options_.xmin, kInfinity, true}) : NAN;
      side.tailSize += weight * sums.tailSizes[lane];
      side.typeCount += weight * sums.typeCounts[lane];
    }
  }

  const Design& design_;
  const Relabeller& relabeller_;
  const WordColumns& columns_;
  const PermutationOptions options_;
  const JobContext& job_;
  const std::vector<size_t> firstWords_;
  const size_t blockCount_;                           // of kLaneWordBits rows
  std::vector<UninitializedVector<LaneBits>> masks_;  // by sample and row
  LaneArray<uint8_t> smallerSides_{};
  LaneArray<float> smallerScales_{}, largerScales_{};  // the reciprocals of the sides' token counts
};

}  // namespace

std::vector<Replicate> runPermutations(const Design& design, const Relabeller& relabeller,
                                       const WordColumns& columns, const PermutationOptions& options,
                                       JobContext& job) {
  std::vector<Replicate> replicates(1 + options.permutationCount);
  BatchEvaluator evaluator(design, relabeller, columns, options, job);
  for (size_t first = 0; first < replicates.size(); first += kLaneCount) {
    const size_t count = std::min(kLaneCount, replicates.size() - first);
    evaluator.evaluateBatch(first, std::span(replicates).subspan(first, count));
    job.advance(count);
  }
  return replicates;
}

}  // namespace lexitail
