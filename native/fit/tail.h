#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "fit/model.h"
#include "math/maximize.h"
#include "runtime/job_context.h"

namespace lexitail {

// The observations at or above xmin, which must include two distinct values. Borrows the spectrum's bins.
class Tail {
 public:
  // Represents `count` observations near `value`.
  struct QuadratureNode {
    double value, count;
  };

  Tail(const Spectrum& spectrum, double xmin, const JobContext& job);

  // A few hundred nodes that reproduce the sum of any smooth function over the observations to about seven
  // digits. Optimizers use them instead of the bins, so their cost does not grow with the number of distinct
  // values.
  std::span<const QuadratureNode> getNodes() const { return nodes_; }

  // Summed over the nodes.
  double approximateLogLikelihood(const Model& model) const;
  // Summed over the bins.
  double computeLogLikelihood(const Model& model) const;

  // The mean of ln(x/x₀), where x₀ is xmin − ½ for discrete data and xmin otherwise. It equals 1/(α − 1) for
  // the best-fitting Pareto distribution.
  double computeParetoScale() const { return meanLog - std::log1p(-support.getRelativeStep() / 2); }

  // Returns the maximum-likelihood model among those that `createModel` builds from unconstrained parameters.
  template <class CreateModel>
  auto maximizeLikelihood(Vector start, const CreateModel& createModel) const {
    const auto evaluateObjective = [&](const Vector& parameters) {
      return approximateLogLikelihood(createModel(parameters));
    };
    return createModel(
        maximizeObjective(evaluateObjective, std::move(start), 1 / std::sqrt(observationCount)));
  }

  // Σ item.count · computeTerm(item), by Kahan summation, because the optimizer takes second differences of
  // these sums.
  template <class Items, class ComputeTerm>
  double sumTerms(const Items& items, const ComputeTerm& computeTerm) const {
    double sum = 0;
    double compensation = 0;
    for (const auto& item : items) {
      job.throwIfStopped();
      const double term = item.count * computeTerm(item) - compensation;
      const double next = sum + term;
      compensation = (next - sum) - term;
      sum = next;
    }
    return sum;
  }

  // A model is preferred to its family's power-law limit only if its log-likelihood is higher by this much.
  static constexpr double kMinLogLikelihoodGain = 1e-4;

  std::span<const Bin> bins;
  Support support;
  const JobContext& job;
  double observationCount;
  double meanLog = 0;     // the mean of ln(x / xmin)
  double meanExcess = 0;  // the mean of x − xmin

 private:
  void buildQuadrature();
  void addCellNodes(std::span<const Bin> cell);

  std::vector<QuadratureNode> nodes_;
};

}  // namespace lexitail
