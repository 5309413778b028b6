#pragma once

#include <optional>
#include <vector>

#include "fit/bootstrap.h"
#include "fit/families.h"

namespace lexitail {

struct FitOptions {
  XminOptions xmin;
  BootstrapOptions bootstrap;
  bool ranking = false;
  bool diagnostics = false;
  // An additional family to bootstrap, from `xmin.fixed` if it is set and otherwise from the smallest value.
  const Family* testedFamily = nullptr;
  // In bytes. The thread count is reduced until one replicate per thread fits.
  double memoryBudget = kInfinity;
};

struct ModelFit {
  const Family* family = nullptr;
  Parameters parameters;
  bool isCollapsed = false;
  double xmin = 0, n = 0, logLikelihood = 0;
};

// d is ln p(reference) − ln p(alternative) at each observation of the tail.
struct LikelihoodRatio {
  double logRatio = 0;      // Σ d
  double sumOfSquares = 0;  // Σ (d − mean(d))²
};

struct AlternativeFit : ModelFit {
  LikelihoodRatio againstPowerLaw;
  // Set only if the likelihood is higher than that of the truncated power law.
  std::optional<LikelihoodRatio> againstCutOff;
};

struct RankedFit : ModelFit {
  double ks = 0;
  double bic = 0;
};

struct TestedFit : RankedFit {
  BootstrapTest goodnessOfFit;
  std::vector<Parameters> resampled;
  // Set only for the two-regime family.
  double gainOverPowerLaw = 0;
  BootstrapTest againstPowerLaw;
};

// The tail counts and the candidate fits at a few hundred values, evenly spaced in ln x and in ln P(X ≥ x).
struct Diagnostics {
  std::vector<double> values, tailCounts;
  std::vector<PowerLawFit> candidates;
};

// All estimates for one sample.
struct FitResults {
  PowerLawFit powerLaw{};
  double meanLog = 0;  // the mean of ln(x / xmin) over the tail
  double logLikelihood = 0;
  std::vector<AlternativeFit> alternatives;
  std::vector<RankedFit> ranking;  // in ascending order of BIC
  BootstrapTest bestModelGoodnessOfFit;
  BootstrapTest goodnessOfFit;
  std::vector<PowerLawFit> resampled;
  std::optional<TestedFit> testedFit;
  Diagnostics diagnostics;
};

// Throws InputError if no xmin candidate leaves two distinct values, or `options.memoryBudget` is too small
// for one thread.
FitResults fitModels(const Spectrum& data, const FitOptions& options, JobContext& job);

}  // namespace lexitail
