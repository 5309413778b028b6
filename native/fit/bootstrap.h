#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "fit/families.h"
#include "fit/spectrum.h"
#include "fit/xmin_scan.h"
#include "runtime/job_context.h"

namespace lexitail {

struct BootstrapOptions {
  size_t replicateCount = 0;
  uint64_t seed = 1;
  unsigned threads = 1;
  size_t firstReplicate = 0;  // the index of the first replicate's random stream
};

struct BootstrapTest {
  size_t exceedanceCount = 0;  // replicates whose statistic is at least the observed one
  size_t fittedCount = 0;      // excludes replicates that are too degenerate to fit
  size_t drawnCount = 0;
};

// The bootstrap procedures for one sample. Each advances `job` by one per replicate, and omits replicates
// that are too degenerate to fit.
class Bootstrap {
 public:
  Bootstrap(const Spectrum& data, BootstrapOptions options, JobContext& job)
      : data_(data), options_(options), job_(job) {}

  // Clauset, Shalizi and Newman's test: draws the tail from the fitted power law and the values below xmin
  // from the data, and repeats the xmin scan.
  BootstrapTest testGoodnessOfFit(const PowerLawFit& fit, const XminOptions& xminOptions) const;
  // Resamples the observations and repeats the xmin scan.
  std::vector<PowerLawFit> resampleFits(const PowerLawFit& fit, const XminOptions& xminOptions) const;

  // The same two procedures for a model of any family, with a fixed xmin.
  BootstrapTest testGoodnessOfFit(const Family& family, const Model& model, double ks) const;
  std::vector<Parameters> resampleFits(const Family& family, double xmin) const;

  // Like `testGoodnessOfFit`, but stops after 100 replicates if they show on which side of 0.10 the p-value
  // is.
  BootstrapTest testGoodnessOfFitInTwoStages(const Family& family, const Model& model, double ks) const;

  // Counts the replicates from `powerLaw` on which `nestingFamily` improves the log-likelihood over a power
  // law by at least `gain`.
  BootstrapTest testLikelihoodGain(const Family& nestingFamily, const Model& powerLaw, double gain) const;

 private:
  // A fitted model to draw replicates from, and its family.
  struct NullHypothesis {
    const Family& family;
    const Model& model;
  };

  BootstrapTest countExceedances(const std::vector<bool>& isBelowObserved) const;
  void drawReplicates(const NullHypothesis* hypothesis, const XminOptions& xminOptions,
                      const std::function<void(size_t, const Spectrum&, XminScanner&)>& visitReplicate) const;
  template <class Result, class FitReplicate>
  std::vector<Result> runReplicates(const NullHypothesis* hypothesis, const XminOptions& xminOptions,
                                    const FitReplicate& fitReplicate) const;
  template <class Result>
  std::vector<Result> runTailReplicates(const NullHypothesis* hypothesis, double xmin,
                                        const std::function<Result(const Tail&)>& fitTail) const;

  const Spectrum& data_;
  BootstrapOptions options_;
  JobContext& job_;
};

}  // namespace lexitail
