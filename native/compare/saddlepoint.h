#pragma once

#include <cstddef>
#include <vector>

namespace lexitail {

// The distribution of a sum of independent discrete terms, each with mean 0.
class DiscreteSum {
 public:
  void clearTerms();
  // Adds a possible value of the current term.
  void addOutcome(double value, double probability) { outcomes_.push_back({value, probability}); }
  // Ends the current term, of which the sum has `multiplicity` independent copies.
  void endTerm(double multiplicity = 1) { terms_.push_back({outcomes_.size(), multiplicity}); }

  // ln of twice the probability of a sum at least as far out as `sum`, on its side of 0; at most 0. Beyond
  // two standard deviations it is Barndorff-Nielsen's saddlepoint approximation, and otherwise the normal
  // one.
  double computeLogPValue(double sum) const;

 private:
  struct Outcome {
    double value, probability;
  };
  struct Term {
    size_t end;  // in `outcomes_`
    double multiplicity;
  };
  // The cumulant generating function and its first two derivatives.
  struct Cumulants {
    double value = 0, mean = 0, variance = 0;
  };

  Cumulants computeCumulants(double tilt) const;

  std::vector<Outcome> outcomes_;
  std::vector<Term> terms_;
};

}  // namespace lexitail
