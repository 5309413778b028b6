#include "math/batch.h"

#include <array>
#include <bit>
#include <numbers>

#include "runtime/floats.h"

namespace lexitail {
namespace {

constexpr int kMantissaBits = 52;
// ln 2 in two parts. The first has trailing zeros, so its product with an exponent is exact.
constexpr double kLn2High = 0x1.62e42feep-1;
constexpr double kLn2Low = 0x1.a39ef35793c76p-33;

// The even and odd terms are summed separately, which halves the chain of dependent operations.
template <size_t kSize>
LEXITAIL_INLINE inline double evaluatePolynomial(const std::array<double, kSize>& coefficients, double x) {
  static_assert(kSize % 2 == 0);
  double even = coefficients[kSize - 2];
  double odd = coefficients[kSize - 1];
  LEXITAIL_UNROLL
  for (size_t i = kSize - 2; i > 0; i -= 2) {
    even = even * (x * x) + coefficients[i - 2];
    odd = odd * (x * x) + coefficients[i - 1];
  }
  return even + odd * x;
}

// With x = 2^k·m and √½ ≤ m < √2, ln m = 2 artanh((m − 1)/(m + 1)).
LEXITAIL_INLINE inline double computeLog(double x) {
  constexpr std::array kSeries{2.0,     2. / 3,  2. / 5,  2. / 7,  2. / 9,
                               2. / 11, 2. / 13, 2. / 15, 2. / 17, 2. / 19};
  constexpr auto kRootHalf = std::bit_cast<uint64_t>(std::numbers::sqrt2 / 2);
  const uint64_t bits = std::bit_cast<uint64_t>(x) + (std::bit_cast<uint64_t>(1.0) - kRootHalf);
  const double k =
      std::bit_cast<double>(bits >> kMantissaBits | std::bit_cast<uint64_t>(0x1p52)) - (0x1p52 + 1023);
  const auto m = std::bit_cast<double>((bits & ((uint64_t{1} << kMantissaBits) - 1)) + kRootHalf);
  const double s = (m - 1) / (m + 1);
  return k * kLn2High + (s * evaluatePolynomial(kSeries, s * s) + k * kLn2Low);
}

// With x = k·ln 2 + r and |r| ≤ ½ ln 2, e^x = 2^k·e^r.
LEXITAIL_INLINE inline double computeExp(double x) {
  constexpr std::array kSeries{1. / 2,       1. / 6,        1. / 24,        1. / 120,
                               1. / 720,     1. / 5040,     1. / 40320,     1. / 362880,
                               1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800};
  // Adding this rounds to an integer, and leaves it in the low bits.
  constexpr double kRounder = 0x1.8p52;
  const double shifted = x * std::numbers::log2e + kRounder;
  const double k = shifted - kRounder;
  const double r = x - k * kLn2High - k * kLn2Low;
  const double power = 1 + (r + r * r * evaluatePolynomial(kSeries, r));
  return std::bit_cast<double>(std::bit_cast<uint64_t>(power) +
                               (std::bit_cast<uint64_t>(shifted) << kMantissaBits));
}

}  // namespace

void computeLogs(std::span<double> values) {
  dispatchFloats(detectFloatLanes(), [values]<class>() LEXITAIL_INLINE {
    for (double& value : values) value = computeLog(value);
  });
}

void computeExps(std::span<double> values) {
  dispatchFloats(detectFloatLanes(), [values]<class>() LEXITAIL_INLINE {
    for (double& value : values) value = computeExp(value);
  });
}

}  // namespace lexitail
