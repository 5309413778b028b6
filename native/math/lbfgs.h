#pragma once

#include <functional>
#include <vector>

namespace lexitail::learning {

using Vector = std::vector<double>;
// Returns the loss at `point` and writes its gradient to `gradient`.
using LossFunction = std::function<double(const Vector& point, Vector& gradient)>;

// Nocedal's limited-memory BFGS, for a smooth convex loss of many variables. `hessianDiagonal` is an
// estimate. Stops when the relative decrease of the loss in one iteration is at most `tolerance`.
Vector minimizeLoss(const LossFunction& evaluateLoss, Vector start, const Vector& hessianDiagonal,
                    double tolerance);

}  // namespace lexitail::learning
