#include "math/maximize.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lexitail {
namespace {

constexpr int kMaxIterations = 200;
// Convergence is quadratic, so after a step with this gain the remaining gain is much smaller.
constexpr double kNegligibleGain = 1e-7;
// The maximum factor by which a direction's length changes in one iteration.
constexpr double kMaxRescale = 16;

Vector translatePoint(Vector point, const Vector& direction, double distance) {
  for (size_t i = 0; i < point.size(); ++i) point[i] += direction[i] * distance;
  return point;
}

// Newton's method with derivatives by central differences. The differences are taken along directions that
// each iteration makes conjugate and one standard error long, so they stay accurate on a narrow ridge and
// whatever the parameters' units.
class NewtonOptimizer {
 public:
  NewtonOptimizer(const Objective& objective, Vector start, double scale)
      : objective_(objective),
        point_(std::move(start)),
        value_(objective(point_)),
        dimensionCount_(point_.size()) {
    directions_.assign(dimensionCount_, Vector(dimensionCount_));
    for (size_t i = 0; i < dimensionCount_; ++i) directions_[i][i] = scale;
  }

  Vector findMaximum() {
    for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
      if (!estimateDerivatives()) {
        for (Vector& direction : directions_)
          direction = translatePoint(Vector(dimensionCount_), direction, 1 / kMaxRescale);
        continue;
      }
      conjugateDirections();
      Vector step(dimensionCount_);
      bool isWellScaled = true;
      for (size_t i = 0; i < dimensionCount_; ++i) {
        // Dividing by the absolute curvature gives an ascent direction even where the objective is convex.
        const double curvature = std::max(std::abs(hessian_[i][i]), 1 / (kMaxRescale * kMaxRescale));
        step = translatePoint(step, directions_[i], gradient_[i] / curvature);
        const double rescale = std::max(1 / std::sqrt(curvature), 1 / kMaxRescale);
        directions_[i] = translatePoint(Vector(dimensionCount_), directions_[i], rescale);
        isWellScaled = isWellScaled && rescale > 0.25 && rescale < 4;
      }
      stalledIterationCount_ =
          searchLine(step) > kNegligibleGain + estimateRoundingError() ? 0 : stalledIterationCount_ + 1;
      // A negligible gain does not imply convergence while the directions are poorly scaled.
      if (stalledIterationCount_ > (isWellScaled ? 0 : 4)) break;
    }
    return point_;
  }

 private:
  double estimateRoundingError() const { return 1e-15 * std::abs(value_); }

  // Returns false if the objective is not finite at one of the evaluation points.
  bool estimateDerivatives() {
    const double h = std::max(2e-3, std::sqrt(1e4 * estimateRoundingError()));
    const auto differentiateAlongDirection = [&](const Vector& direction) {
      const double forwardValue = objective_(translatePoint(point_, direction, h));
      const double backwardValue = objective_(translatePoint(point_, direction, -h));
      return std::pair((forwardValue - backwardValue) / (2 * h),
                       (forwardValue + backwardValue - 2 * value_) / (h * h));
    };
    gradient_.assign(dimensionCount_, 0);
    hessian_.assign(dimensionCount_, Vector(dimensionCount_));
    for (size_t i = 0; i < dimensionCount_; ++i) {
      std::tie(gradient_[i], hessian_[i][i]) = differentiateAlongDirection(directions_[i]);
      for (size_t j = 0; j <= i; ++j) {
        if (j < i) {
          const double diagonal =
              differentiateAlongDirection(translatePoint(directions_[i], directions_[j], 1)).second;
          hessian_[i][j] = hessian_[j][i] = (diagonal - hessian_[i][i] - hessian_[j][j]) / 2;
        }
        if (!std::isfinite(hessian_[i][j])) return false;
      }
    }
    return true;
  }

  // Applies Jacobi rotations to the directions to diagonalize the Hessian (approximately, for more than two
  // parameters).
  void conjugateDirections() {
    for (size_t i = 1; i < dimensionCount_; ++i) {
      for (size_t j = 0; j < i; ++j) {
        const double angle = std::atan2(2 * hessian_[i][j], hessian_[i][i] - hessian_[j][j]) / 2;
        const auto rotatePair = [c = std::cos(angle), s = std::sin(angle)](double& x, double& y) {
          x = c * x + s * std::exchange(y, c * y - s * x);
        };
        rotatePair(gradient_[i], gradient_[j]);
        for (size_t k = 0; k < dimensionCount_; ++k) rotatePair(directions_[i][k], directions_[j][k]);
        for (size_t k = 0; k < dimensionCount_; ++k) rotatePair(hessian_[i][k], hessian_[j][k]);
        for (size_t k = 0; k < dimensionCount_; ++k) rotatePair(hessian_[k][i], hessian_[k][j]);
      }
    }
  }

  // Backtracking line search: halves `step` until the objective increases. Returns the increase.
  double searchLine(const Vector& step) {
    for (int halvingCount = 0; halvingCount < 30; ++halvingCount) {
      Vector next = translatePoint(point_, step, std::ldexp(1.0, -halvingCount));
      const double value = objective_(next);
      if (std::isfinite(value) && value > value_) {
        point_ = std::move(next);
        return value - std::exchange(value_, value);
      }
      if (std::abs(value - value_) <= 1e-10 + estimateRoundingError()) break;
    }
    return 0;
  }

  const Objective& objective_;
  Vector point_;
  double value_;
  size_t dimensionCount_;
  int stalledIterationCount_ = 0;
  std::vector<Vector> directions_;
  Vector gradient_;
  std::vector<Vector> hessian_;
};

}  // namespace

Vector maximizeObjective(const Objective& objective, Vector start, double scale) {
  return NewtonOptimizer(objective, std::move(start), scale).findMaximum();
}

double maximizeOnInterval(const UnivariateFunction& function, double low, double start, double high) {
  constexpr double kGoldenSection = 0.381966;
  const double tolerance = 1e-8 * (high - low);
  struct Evaluation {
    double x, y;
  };
  Evaluation best{start, function(start)};
  Evaluation second = best;
  Evaluation third = best;
  double step = 0;
  double previousStep = 0;
  while (std::max(best.x - low, high - best.x) > 2 * tolerance) {
    const double largerSegment = (best.x - low > high - best.x ? low : high) - best.x;
    const double r = (best.x - second.x) * (best.y - third.y);
    const double q = (best.x - third.x) * (best.y - second.y);
    const double vertexOffset = ((best.x - third.x) * q - (best.x - second.x) * r) / (2 * (r - q));
    const bool isParabolic = std::abs(vertexOffset) < std::abs(previousStep) / 2 &&
                             best.x + vertexOffset > low + tolerance &&
                             best.x + vertexOffset < high - tolerance;
    previousStep = isParabolic ? step : largerSegment;
    step = isParabolic ? vertexOffset : kGoldenSection * largerSegment;
    if (std::abs(step) < tolerance) step = std::copysign(tolerance, largerSegment);

    const Evaluation next{best.x + step, function(best.x + step)};
    if (next.y > best.y) {
      (step > 0 ? low : high) = best.x;
      third = std::exchange(second, std::exchange(best, next));
    } else {
      (step > 0 ? high : low) = next.x;
      if (next.y >= second.y || second.x == best.x) {
        third = std::exchange(second, next);
      } else if (next.y >= third.y || third.x == best.x || third.x == second.x) {
        third = next;
      }
    }
  }
  return best.x;
}

// Regula falsi, halving the function value at a retained endpoint (the Illinois algorithm).
double findRoot(const UnivariateFunction& function, double positiveEnd, double negativeEnd) {
  double retainedX = positiveEnd;
  double retainedY = function(retainedX);
  double latestX = negativeEnd;
  double latestY = function(latestX);
  for (int iteration = 0; iteration < kMaxIterations && std::abs(latestY) > 1e-6; ++iteration) {
    const double nextX = latestX - latestY * (latestX - retainedX) / (latestY - retainedY);
    const double nextY = function(nextX);
    if ((nextY > 0) == (latestY > 0)) {
      retainedY /= 2;
    } else {
      retainedX = latestX;
      retainedY = latestY;
    }
    latestX = nextX;
    latestY = nextY;
  }
  return latestX;
}

}  // namespace lexitail
