#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "corpus/corpus.h"
#include "fit/spectrum.h"
#include "fit/xmin_scan.h"
#include "runtime/job_context.h"

namespace lexitail {

// Returns the word-count spectra of subsamples of `notes`, drawn without replacement: for each of
// `subsampleCount` permutations, one spectrum for each of the ascending `sizes`; and last, the spectrum of
// all `notes`. Advances `job` by one per permutation.
std::vector<Spectrum> subsampleSpectra(const Corpus& corpus, std::span<const uint32_t> notes,
                                       std::span<const uint32_t> sizes, size_t subsampleCount, uint64_t seed,
                                       unsigned threads, JobContext& job);

struct HalfSampleOptions {
  XminOptions xmin;
  // Word counts outside this range are not fitted.
  double minCount = 1, xmax = kInfinity;
  bool discrete = true;
  size_t splitCount = 0;
  uint64_t seed = 1;
  unsigned threads = 1;
};

struct HalfSampleFits {
  size_t patientCount = 0;
  std::vector<PowerLawFit> fits;  // omits the halves that are too degenerate to fit
};

// Splits the patients of `notes` into two random halves, `splitCount` times, and fits a power law to the word
// counts of each half. Advances `job` by one per split.
HalfSampleFits fitHalfSamples(const Corpus& corpus, std::span<const uint32_t> notes,
                              const HalfSampleOptions& options, JobContext& job);

}  // namespace lexitail
