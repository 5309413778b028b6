#include "math/lbfgs.h"

#include <deque>
#include <numeric>

namespace lexitail::learning {
namespace {

constexpr size_t kHistorySize = 8;
constexpr int kMaxLbfgsIterations = 500;
constexpr double kArmijoCoefficient = 1e-4;
constexpr double kMinStepLength = 1e-12;

struct CorrectionPair {
  Vector pointDelta, gradientDelta;
  double product = 0;
  double alpha = 0;
};

double computeDotProduct(const Vector& a, const Vector& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

void addScaledVector(Vector& destination, double factor, const Vector& source) {
  for (size_t i = 0; i < destination.size(); ++i) destination[i] += factor * source[i];
}

// The two-loop recursion: multiplies `direction` by the inverse Hessian approximated from `history`.
Vector computeQuasiNewtonStep(Vector direction, std::deque<CorrectionPair>& history,
                              const Vector& hessianDiagonal) {
  for (size_t i = history.size(); i-- > 0;) {
    CorrectionPair& correction = history[i];
    correction.alpha = computeDotProduct(correction.pointDelta, direction) / correction.product;
    addScaledVector(direction, -correction.alpha, correction.gradientDelta);
  }
  double scale = 1;
  if (!history.empty()) {
    const Vector& gradientDelta = history.back().gradientDelta;
    double squaredNorm = 0;
    for (size_t i = 0; i < gradientDelta.size(); ++i)
      squaredNorm += gradientDelta[i] * gradientDelta[i] / hessianDiagonal[i];
    scale = history.back().product / squaredNorm;
  }
  for (size_t i = 0; i < direction.size(); ++i) direction[i] *= scale / hessianDiagonal[i];
  for (const CorrectionPair& correction : history)
    addScaledVector(
        direction,
        correction.alpha - computeDotProduct(correction.gradientDelta, direction) / correction.product,
        correction.pointDelta);
  return direction;
}

}  // namespace

Vector minimizeLoss(const LossFunction& evaluateLoss, Vector start, const Vector& hessianDiagonal,
                    double tolerance) {
  Vector point = std::move(start), gradient(point.size());
  double value = evaluateLoss(point, gradient);
  std::deque<CorrectionPair> history;
  for (int iteration = 0; iteration < kMaxLbfgsIterations; ++iteration) {
    const Vector direction = computeQuasiNewtonStep(gradient, history, hessianDiagonal);
    const double slope = computeDotProduct(direction, gradient);
    Vector nextPoint, nextGradient(point.size());
    double nextValue = 0;
    for (double stepLength = 1;; stepLength /= 4) {
      if (stepLength < kMinStepLength) return point;
      nextPoint = point;
      addScaledVector(nextPoint, -stepLength, direction);
      nextValue = evaluateLoss(nextPoint, nextGradient);
      if (nextValue <= value - kArmijoCoefficient * stepLength * slope) break;
    }
    CorrectionPair correction{nextPoint, nextGradient};
    addScaledVector(correction.pointDelta, -1, point);
    addScaledVector(correction.gradientDelta, -1, gradient);
    correction.product = computeDotProduct(correction.pointDelta, correction.gradientDelta);
    const bool hasConverged = history.size() > 2 && value - nextValue <= tolerance * value;
    if (hasConverged || !(correction.product > 0)) return nextPoint;
    if (history.size() == kHistorySize) history.pop_front();
    history.push_back(std::move(correction));
    point = std::move(nextPoint);
    gradient = std::move(nextGradient);
    value = nextValue;
  }
  return point;
}

}  // namespace lexitail::learning
