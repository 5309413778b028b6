#include "fit/subsample.h"

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <string>

#include "runtime/hash.h"
#include "runtime/parallel.h"
#include "runtime/random.h"

namespace lexitail {
namespace {

constexpr uint64_t kSubsampleStream = 3;
constexpr uint64_t kSplitRandomStream = 4;

// Most words are rare, so small counts go into a histogram instead of being sorted.
Spectrum buildSpectrum(std::span<const uint64_t> wordCounts) {
  constexpr uint64_t kHistogramSize = 1024;
  std::vector<double> values(kHistogramSize);
  std::vector<double> frequencies(kHistogramSize);
  for (uint64_t count = 0; count < kHistogramSize; ++count) values[count] = static_cast<double>(count);
  for (const uint64_t count : wordCounts) {
    if (count < kHistogramSize) {
      ++frequencies[count];
    } else {
      values.push_back(static_cast<double>(count));
      frequencies.push_back(1);
    }
  }
  return Spectrum::createFromCounts(std::span(values).subspan(1), std::span(frequencies).subspan(1), true);
}

// One step of the Fisher–Yates shuffle: moves a random element from `index` onwards to `index`.
uint32_t drawWithoutReplacement(std::vector<uint32_t>& items, size_t index, Random& random) {
  const auto [fraction, offset] = multiplyWide(random.drawBits(), items.size() - index);
  std::swap(items[index], items[index + offset]);
  return items[index];
}

std::optional<PowerLawFit> fitWordCounts(std::span<const uint64_t> wordCounts,
                                         const HalfSampleOptions& options, XminScanner& scanner) {
  std::vector<double> values;
  std::vector<double> frequencies;
  for (const Bin& bin : buildSpectrum(wordCounts).bins) {
    if (bin.value < options.minCount || bin.value > options.xmax) continue;
    values.push_back(bin.value);
    frequencies.push_back(bin.count);
  }
  return scanner.findBestFit(Spectrum::createFromCounts(values, frequencies, options.discrete, options.xmax));
}

}  // namespace

std::vector<Spectrum> subsampleSpectra(const Corpus& corpus, std::span<const uint32_t> notes,
                                       std::span<const uint32_t> sizes, size_t subsampleCount, uint64_t seed,
                                       unsigned threads, JobContext& job) {
  if (!sizes.empty() && sizes.back() > notes.size()) {
    throw std::length_error("subsample size (" + std::to_string(sizes.back()) + ") exceeds the note count (" +
                            std::to_string(notes.size()) + ")");
  }
  std::vector<Spectrum> spectra(subsampleCount * sizes.size() + 1);
  const std::array fullSize{static_cast<uint32_t>(notes.size())};
  parallelFor(subsampleCount + 1, threads, job, [&] {
    return [&](size_t task) {
      // The full sample is the longest task, so it is scheduled first.
      const size_t permutationIndex = task == 0 ? subsampleCount : task - 1;
      Random random(seed, kSubsampleStream, permutationIndex);
      std::vector<uint32_t> permutation(notes.begin(), notes.end());
      std::vector<uint64_t> counts(corpus.counts.size());
      size_t drawnCount = 0;
      size_t outputIndex = permutationIndex * sizes.size();
      for (const uint32_t size : task == 0 ? std::span<const uint32_t>(fullSize) : sizes) {
        for (; drawnCount < size; ++drawnCount) {
          job.throwIfStopped();
          const uint32_t note = drawWithoutReplacement(permutation, drawnCount, random);
          for (const uint32_t word : corpus.getNoteWords(note)) ++counts[word];
        }
        spectra[outputIndex++] = buildSpectrum(counts);
      }
      if (task > 0) job.advance();
    };
  });
  return spectra;
}

HalfSampleFits fitHalfSamples(const Corpus& corpus, std::span<const uint32_t> notes,
                              const HalfSampleOptions& options, JobContext& job) {
  std::vector<uint32_t> patients;
  std::vector<bool> isListed(corpus.patientCount);
  std::vector<uint64_t> totals(corpus.counts.size());
  for (const uint32_t note : notes) {
    job.throwIfStopped();
    const uint32_t patient = corpus.patients[note];
    if (!isListed[patient]) patients.push_back(patient);
    isListed[patient] = true;
    for (const uint32_t word : corpus.getNoteWords(note)) ++totals[word];
  }
  std::vector<std::optional<PowerLawFit>> fits(2 * options.splitCount);
  parallelFor(options.splitCount, options.threads, job, [&] {
    return [&, scanner = XminScanner(options.xmin, job)](size_t split) mutable {
      Random random(options.seed, kSplitRandomStream, split);
      std::vector<uint32_t> permutation = patients;
      std::vector<bool> isDrawn(corpus.patientCount);
      for (size_t i = 0; i < patients.size() / 2; ++i)
        isDrawn[drawWithoutReplacement(permutation, i, random)] = true;
      std::vector<uint64_t> counts(totals.size());
      for (const uint32_t note : notes) {
        job.throwIfStopped();
        if (!isDrawn[corpus.patients[note]]) continue;
        for (const uint32_t word : corpus.getNoteWords(note)) ++counts[word];
      }
      fits[2 * split] = fitWordCounts(counts, options, scanner);
      std::transform(totals.begin(), totals.end(), counts.begin(), counts.begin(), std::minus());
      fits[2 * split + 1] = fitWordCounts(counts, options, scanner);
      job.advance();
    };
  });
  HalfSampleFits result{patients.size(), {}};
  for (const auto& fit : fits) {
    if (fit) result.fits.push_back(*fit);
  }
  return result;
}

}  // namespace lexitail
