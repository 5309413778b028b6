#pragma once

#include <functional>
#include <vector>

namespace lexitail {

using Vector = std::vector<double>;
using Objective = std::function<double(const Vector&)>;

// Maximizes a smooth log-likelihood of a few unconstrained parameters. It must be finite at `start`. NaN is
// treated as minus infinity. `scale` is an approximate standard error of every parameter at `start`.
//
// Pass a non-negative parameter as its square root. Its boundary is then an ordinary stationary point, to
// which the search converges normally.
Vector maximizeObjective(const Objective& objective, Vector start, double scale);

using UnivariateFunction = std::function<double(double)>;

// Returns the argmax of a unimodal `function` on [low, high], by Brent's method. The value there is at least
// `function(start)`.
double maximizeOnInterval(const UnivariateFunction& function, double low, double start, double high);

// Returns a root of `function`, which must be positive at `positiveEnd` and negative at `negativeEnd`.
double findRoot(const UnivariateFunction& function, double positiveEnd, double negativeEnd);

}  // namespace lexitail
