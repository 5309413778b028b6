#include "fit/ks_screen.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <limits>
#include <numbers>

#include "fit/models/power_law.h"
#include "runtime/floats.h"

namespace lexitail {
namespace {

// The loops over a block have no branches, so that the compiler vectorizes them. It does not vectorize the
// minimum or maximum of floats, so those are taken of their bits, which have the same order if not negative.
// A loop that stores reaches its data only through locals of the kernel. Node compiles addons without strict
// aliasing, so a captured reference would be reloaded after each store, which prevents vectorization.

constexpr size_t kMaxScreenedTailBins = 65536;
constexpr float kMaxUsefulMargin = 5e-3F;
// Added to the mean logarithm of a tail, which can be 0, so that its square is a normal float.
constexpr float kMinMeanLog = 1e-18F;
constexpr size_t kMaxProbesPerVisit = 16;
constexpr int32_t kLaneMask = 63;
// Replacing the low bits of a value by a lane index changes it by less than this factor.
constexpr double kKeyError = 1e-5;

LEXITAIL_INLINE inline int32_t createKey(float value, size_t lane) {
  return (std::bit_cast<int32_t>(value) & ~kLaneMask) | static_cast<int32_t>(lane);
}

double getKeyValue(int32_t key) { return std::bit_cast<float>(key & ~kLaneMask); }

// `limit` must be positive.
LEXITAIL_INLINE inline float clampToRange(float value, float limit) {
  return std::bit_cast<float>(
      std::min(std::max(std::bit_cast<int32_t>(value), 0), std::bit_cast<int32_t>(limit)));
}

// A limit of a bin, as in KsScreen::Limits.
struct Limit {
  float log, correction, count;
};

template <class Limits>
LEXITAIL_INLINE inline Limit getLimit(const Limits& limits, size_t lane) {
  return {limits.log[lane], limits.correction[lane], limits.count[lane]};
}

// The approximate probability above `limit` of a power law from `start`, with a rounding error of less than
// 1e-6. It is 1 below the start.
LEXITAIL_INLINE inline float approximateSurvival(Limit start, float exponent, Limit limit) {
  const float distance =
      limit.log - start.log - (exponent + 1) * clampToRange(start.correction - limit.correction, 1);
  const float halvings = clampToRange(exponent * std::numbers::log2e_v<float> * distance, 40);
  const auto whole = static_cast<int32_t>(halvings);
  const float x = halvings - static_cast<float>(whole);
  // Interpolates 2^−x at the Chebyshev nodes of [0, 1].
  const float power =
      0.999999944F +
      x * (-0.693143135F +
           x * (0.240178956F + x * (-0.0552981197F + x * (0.00920918036F + x * -0.000946877029F))));
  return std::bit_cast<float>(std::bit_cast<int32_t>(power) - (whole << 23));
}

// The empirical survival function minus the approximate one.
LEXITAIL_INLINE inline float approximateGap(Limit start, float exponent, Limit limit) {
  return clampToRange(limit.count * (1 / start.count), 1) - approximateSurvival(start, exponent, limit);
}

}  // namespace

void KsScreen::resetCandidates(const Spectrum& spectrum, const SuffixSums& suffixSums, size_t beginBin,
                               size_t endBin) {
  static_assert(kBlockSize == kLaneMask + 1);
  spectrum_ = &spectrum;
  suffixSums_ = &suffixSums;
  beginBin_ = beginBin;
  endBin_ = endBin;
  firstPreparedBlock_ = blockCount_ = (spectrum.bins.size() + kBlockSize - 1) / kBlockSize;
  if (blocks_.size() < blockCount_) blocks_.resize(blockCount_);
  probes_.clear();
  queue_.clear();
  isQueueBuilt_ = false;
}

void KsScreen::prepareBlocksFrom(size_t firstBlock) {
  while (firstPreparedBlock_ > firstBlock) prepareBlock(--firstPreparedBlock_);
}

void KsScreen::prepareBlock(size_t index) {
  const size_t offset = index * kBlockSize;
  dispatchFloats(detectFloatLanes(), [&]<class>() LEXITAIL_INLINE {
    Block& block = blocks_[index];
    const auto bins = std::span(spectrum_->bins).subspan(offset);
    const size_t binCount = std::min(kBlockSize, bins.size());
    const float spacing = spectrum_->discrete ? 1 : 0;
    Column values, logs, logSums;
    std::array<float, kBlockSize + 1> counts;
    for (size_t i = 0; i < binCount; ++i) {
      values[i] = static_cast<float>(bins[i].value);
      logs[i] = static_cast<float>(bins[i].log);
      logSums[i] = static_cast<float>((*suffixSums_)[offset + i].logSum);
      counts[i] = static_cast<float>((*suffixSums_)[offset + i].count);
    }
    counts[binCount] = static_cast<float>((*suffixSums_)[offset + binCount].count);
    // The padding is beyond every tail, so its gaps are 0.
    for (size_t i = binCount; i < kBlockSize; ++i) {
      values[i] = logs[i] = logSums[i] = 1e10F;
      counts[i + 1] = 0;
    }
    for (size_t i = 0; i < kBlockSize; ++i) {
      const float step = spacing / (values[i] + (1 - spacing));
      const float shift = computeLogHalfStep(step);
      const float exponent = approximateExponent(logSums[i] / counts[i] + kMinMeanLog, step);
      block.left.count[i] = counts[i];
      block.right.count[i] = counts[i + 1];
      block.left.log[i] = logs[i] - shift;
      block.right.log[i] = logs[i] - computeLogHalfStep(-step);
      block.left.correction[i] = computeZetaCorrection(step);
      block.right.correction[i] = computeZetaCorrection(-step);
      block.exponent[i] = exponent;
      // The approximate CDF is within (α/xmin)⁴/500 of the exact fit's, and the first term is twice that. The
      // others are the rounding errors of the logarithms and of the gap.
      const float scale = (exponent + 1) * step + 1e-6F;  // the constant keeps its powers normal
      block.margin[i] = scale * scale * scale * scale / 250 +
                        5e-7F * exponent * (std::abs(logs[i]) + shift + 1e7F * kMinMeanLog) + 2e-6F;
    }
  });
  Block& block = blocks_[index];
  block.lowerBound.fill(0);
  constexpr float kExcluded = std::numeric_limits<float>::infinity();
  std::fill_n(block.lowerBound.begin(), std::clamp(beginBin_, offset, offset + kBlockSize) - offset,
              kExcluded);
  std::fill_n(block.lowerBound.rbegin(),
              offset + kBlockSize - std::clamp(endBin_, offset, offset + kBlockSize), kExcluded);
  block.probeCount = 0;
}

std::optional<KsScreen::DistanceBounds> KsScreen::boundDistance(size_t first) {
  if (spectrum_->bins.size() - first > kMaxScreenedTailBins) return std::nullopt;
  prepareBlocksFrom(first / kBlockSize);
  const Block& firstBlock = blocks_[first / kBlockSize];
  const size_t lane = first % kBlockSize;
  const float margin = firstBlock.margin[lane];
  if (margin > kMaxUsefulMargin) return std::nullopt;
  int32_t maxKey = 0;
  GapLocation location;
  dispatchFloats(detectFloatLanes(), [&]<class>() LEXITAIL_INLINE {
    const Limit start = getLimit(firstBlock.left, lane);
    const float exponent = firstBlock.exponent[lane];
    const auto scanBlock = [&](size_t index) LEXITAIL_INLINE {
      const Block& block = blocks_[index];
      // The empirical function is furthest above the model at a left limit, and below it at a right limit.
      int32_t leftKey = 0;
      int32_t rightKey = 0;
      for (size_t i = 0; i < kBlockSize; ++i) {
        leftKey = std::max(leftKey, createKey(approximateGap(start, exponent, getLimit(block.left, i)), i));
        rightKey =
            std::max(rightKey, createKey(-approximateGap(start, exponent, getLimit(block.right, i)), i));
      }
      if (std::max(leftKey, rightKey) <= maxKey) return;
      maxKey = std::max(leftKey, rightKey);
      location = {std::min(index * kBlockSize + (maxKey & kLaneMask), spectrum_->bins.size() - 1),
                  rightKey > leftKey};
    };
    // A large gap found early prunes the most.
    const size_t probedBlock = std::max(first, probes_.empty() ? 0 : probes_.back().bin) / kBlockSize;
    scanBlock(probedBlock);
    // As in KsSearch, the survival functions at the ends of a block bound the gaps inside it.
    float highSurvival = 1;
    float highFraction = 1;
    for (size_t index = first / kBlockSize; index < blockCount_; ++index) {
      const Limit end = getLimit(blocks_[index].right, kBlockSize - 1);
      const float lowSurvival = approximateSurvival(start, exponent, end);
      const float lowFraction = end.count * (1 / start.count);
      const float bound = std::max(highFraction - lowSurvival, highSurvival - lowFraction);
      if (index != probedBlock && bound > getKeyValue(maxKey)) scanBlock(index);
      highSurvival = lowSurvival;
      highFraction = lowFraction;
    }
  });
  return DistanceBounds{getKeyValue(maxKey) - margin, getKeyValue(maxKey) * (1 + kKeyError) + margin,
                        location};
}

// Raises the block's lower bounds with the probes that are new to it, latest first, until all exceed
// `cutoff`. Returns the key of the smallest.
int32_t KsScreen::applyProbes(size_t index, double cutoff) {
  const size_t endProbe = probes_.size();
  const size_t beginProbe = std::max(std::exchange(blocks_[index].probeCount, endProbe),
                                     endProbe - std::min(endProbe, kMaxProbesPerVisit));
  const size_t offset = index * kBlockSize;
  int32_t minKey = 0;
  dispatchFloats(detectFloatLanes(), [&]<class>() LEXITAIL_INLINE {
    Block& block = blocks_[index];
    for (size_t probe = endProbe;; --probe) {
      int32_t key = std::numeric_limits<int32_t>::max();
      for (size_t i = 0; i < kBlockSize; ++i) key = std::min(key, createKey(block.lowerBound[i], i));
      minKey = key;
      while (probe > beginProbe && probes_[probe - 1].bin < offset) --probe;
      if (probe == beginProbe || getKeyValue(key) > cutoff) return;
      const auto [bin, isRightLimit] = probes_[probe - 1];
      const Block& source = blocks_[bin / kBlockSize];
      const Limit limit = getLimit(isRightLimit ? source.right : source.left, bin % kBlockSize);
      for (size_t i = 0; i < kBlockSize; ++i) {
        const float gap = approximateGap(getLimit(block.left, i), block.exponent[i], limit);
        block.lowerBound[i] = std::max(block.lowerBound[i], std::abs(gap) - block.margin[i]);
      }
    }
  });
  return minKey;
}

std::optional<size_t> KsScreen::popCandidate(double cutoff) {
  if (!std::exchange(isQueueBuilt_, true)) {
    prepareBlocksFrom(beginBin_ / kBlockSize);
    for (size_t index = beginBin_ / kBlockSize; index * kBlockSize < endBin_; ++index) {
      const int32_t key = applyProbes(index, cutoff);
      if (getKeyValue(key) <= cutoff) queue_.emplace_back(key, index);
    }
    std::make_heap(queue_.begin(), queue_.end(), std::greater());
  }
  while (!queue_.empty() && getKeyValue(queue_.front().first) <= cutoff) {
    std::pop_heap(queue_.begin(), queue_.end(), std::greater());
    const uint32_t index = queue_.back().second;
    const int32_t key = queue_.back().first = applyProbes(index, cutoff);
    if (getKeyValue(key) > cutoff) {
      queue_.pop_back();
      continue;
    }
    const bool isSmallest = getKeyValue(key) <= getKeyValue(queue_.front().first);
    std::push_heap(queue_.begin(), queue_.end(), std::greater());
    if (!isSmallest) continue;
    blocks_[index].lowerBound[key & kLaneMask] = std::numeric_limits<float>::infinity();
    return index * kBlockSize + (key & kLaneMask);
  }
  return std::nullopt;
}

}  // namespace lexitail
