#include "embedding/trainer.h"

#include <algorithm>
#include <numeric>

namespace lexitail {
namespace {

// Loading negative rows from memory or from another core costs more than the arithmetic on them, so each set
// is reused for kUsesPerNegativeSet windows while it is cached. Those windows are kNegativeSetCount centres
// apart, and do not overlap at the default window size.
constexpr size_t kUsesPerNegativeSet = 4;
constexpr size_t kNegativeSetCount = 32;
// Rows are prefetched this many steps ahead.
constexpr size_t kPrefetchDistance = 3;

}  // namespace

Weights::Weights(const TermStream& stream, std::span<const uint32_t> trainingTerms,
                 std::span<const uint64_t> counts, const SkipGramOptions& options, Random random,
                 const JobContext& job)
    : stride((options.dimensions + kFloatsPerCacheLine - 1) / kFloatsPerCacheLine * kFloatsPerCacheLine),
      terms(stream.terms.size() + 1),
      negativeSampler(counts) {
  const double thresholdCount = options.subsample * std::accumulate(counts.begin(), counts.end(), 0.);
  const double initialRange = 1 / static_cast<double>(options.dimensions);
  inputs.reserve(trainingTerms.size() * stride);
  outputs.reserve(trainingTerms.size() * stride);
  for (uint32_t row = 0; row < trainingTerms.size(); ++row) {
    job.throwIfStopped();
    const double thresholdRatio = thresholdCount / static_cast<double>(counts[row]);
    const double keepProbability =
        thresholdCount == 0 ? 1 : std::min(1., std::sqrt(thresholdRatio) + thresholdRatio);
    terms[trainingTerms[row] + 1] = {row, static_cast<uint32_t>(keepProbability * 0x1p31)};
    inputs.resize((row + 1) * stride);
    outputs.resize(inputs.size());
    std::generate_n(&inputs[row * stride], options.dimensions,
                    [&] { return static_cast<float>((2 * random.drawUniform() - 1) * initialRange); });
  }
}

Trainer::Trainer(const TermStream& stream, Weights& weights, const SkipGramOptions& options,
                 const JobContext& job)
    : stream_(stream),
      weights_(weights),
      options_(options),
      job_(job),
      step_(options.dimensions, 2 * options.window),
      localRows_(weights.stride, 2 * options.window + 1),
      paddingRow_(weights.stride),
      outputsPerCentre_((options.negatives / kOutputsPerStep + 1) * kOutputsPerStep),
      negatives_(kNegativeSetCount * outputsPerCentre_, paddingRow_.data()) {}

void Trainer::subsampleWords(uint64_t begin, uint64_t end, Random& random) {
  size_t size = rows_.size();
  rows_.resize(size + (end - begin));
  for (const uint32_t id : std::span(stream_.ids).subspan(begin, end - begin)) {
    const auto [row, keepThreshold] = weights_.getTermEntry(id);
    rows_[size] = row;
    size += random.drawBits() >> 33 < keepThreshold ? 1 : 0;
  }
  rows_.resize(size);
}

void Trainer::drawOutputs(const CentreRange& centres, Random& random) {
  outputs_.resize((centres.end - centres.begin) * outputsPerCentre_ + kPrefetchDistance * kOutputsPerStep);
  auto output = outputs_.begin();
  for (size_t centre = centres.begin; centre < centres.end; ++centre, ++centreCount_) {
    const std::span negativeSet =
        std::span(negatives_)
            .subspan(centreCount_ % kNegativeSetCount * outputsPerCentre_, outputsPerCentre_);
    if (centreCount_ < kNegativeSetCount ||
        (centreCount_ / kNegativeSetCount + centreCount_) % kUsesPerNegativeSet == 0) {
      for (float*& row : negativeSet.subspan(1, options_.negatives))
        row = getOutputRow(weights_.negativeSampler.drawTerm(random));
    }
    float* const centreRow = getOutputRow(rows_[centre]);
    *output++ = centreRow;
    for (float* const row : negativeSet.subspan(1)) *output++ = row == centreRow ? paddingRow_.data() : row;
  }
  std::fill(output, outputs_.end(), paddingRow_.data());
}

template <class Floats>
LEXITAIL_INLINE inline void Trainer::trainWindows(const CentreRange& centres, Random& random) {
  const size_t window = options_.window;
  const size_t size = rows_.size();
  const double rateDecrement =
      (centres.firstRate - centres.lastRate) / static_cast<double>(centres.end - centres.begin);
  float* const* outputs = outputs_.data();
  size_t loadedEnd = 0;
  size_t flushedEnd = 0;
  inputs_.resize(size);
  for (size_t centre = centres.begin; centre < centres.end; ++centre) {
    job_.throwIfStopped();
    for (; flushedEnd + window < centre; ++flushedEnd)
      localRows_.flushRow<Floats>(flushedEnd, getInputRow(flushedEnd));
    for (; loadedEnd < std::min(centre + window + 1, size); ++loadedEnd)
      inputs_[loadedEnd] = localRows_.loadRow<Floats>(loadedEnd, getInputRow(loadedEnd));
    const float* const prefetchRow = getInputRow(std::min(loadedEnd + kPrefetchDistance, size - 1));
    for (size_t offset = 0; offset < weights_.stride; offset += kFloatsPerCacheLine)
      prefetchForWrite(prefetchRow + offset);

    const size_t radius = 1 + ((random.drawBits() >> 32) * window >> 32);
    const size_t begin = centre - std::min(radius, centre);
    const size_t end = std::min(centre + radius + 1, size);
    const auto rate =
        static_cast<float>(centres.firstRate - rateDecrement * static_cast<double>(centre - centres.begin));
    // With the centre moved to the front, the rest of the window is contiguous.
    std::swap(inputs_[begin], inputs_[centre]);
    for (size_t outputIndex = 0; outputIndex < outputsPerCentre_;
         outputIndex += kOutputsPerStep, outputs += kOutputsPerStep) {
      step_.applyGradient<Floats>(std::span(inputs_).subspan(begin + 1, end - begin - 1),
                                  OutputRows(outputs, kOutputsPerStep), outputIndex == 0, rate,
                                  OutputRows(outputs + kPrefetchDistance * kOutputsPerStep, kOutputsPerStep));
      if (std::find(outputs, outputs + kOutputsPerStep, paddingRow_.data()) != outputs + kOutputsPerStep)
        std::fill(paddingRow_.begin(), paddingRow_.end(), 0);
    }
    std::swap(inputs_[begin], inputs_[centre]);
  }
  for (; flushedEnd < loadedEnd; ++flushedEnd)
    localRows_.flushRow<Floats>(flushedEnd, getInputRow(flushedEnd));
}

void Trainer::trainRange(uint64_t begin, uint64_t end, double firstRate, double lastRate, Random random) {
  const auto& starts = stream_.noteStarts;
  const auto computeRate = [&](uint64_t offset) {
    return std::lerp(firstRate, lastRate,
                     static_cast<double>(offset - begin) / static_cast<double>(end - begin));
  };
  for (auto note = std::upper_bound(starts.begin(), starts.end(), begin) - 1; *note < end; ++note) {
    const uint64_t segmentBegin = std::max(begin, note[0]);
    const uint64_t segmentEnd = std::min(end, note[1]);
    // The note's words adjacent to the block are used as context only.
    rows_.clear();
    subsampleWords(segmentBegin - std::min<uint64_t>(options_.window, segmentBegin - note[0]), segmentBegin,
                   random);
    const size_t first = rows_.size();
    subsampleWords(segmentBegin, segmentEnd, random);
    const CentreRange centres{first, rows_.size(), computeRate(segmentBegin), computeRate(segmentEnd)};
    subsampleWords(segmentEnd, std::min<uint64_t>(segmentEnd + options_.window, note[1]), random);
    if (rows_.size() < 2 || centres.begin == centres.end) continue;

    drawOutputs(centres, random);
    dispatchFloats(options_.lanes,
                   [&]<class Floats>() LEXITAIL_INLINE { trainWindows<Floats>(centres, random); });
  }
}

}  // namespace lexitail
