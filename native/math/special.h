#pragma once

#include <cstdint>

namespace lexitail {

// ln Γ(x) for x > 0. Unlike std::lgamma, it writes no global variable and is thread-safe.
double computeLogGamma(double x);

// ln(Γ(s, z) · e^z · z^−s), the upper incomplete gamma function without its leading factors, for z > 0 and
// any real s. It equals ln ∫ t^(s−1) e^(−z(t−1)) dt over t ≥ 1.
double computeLogScaledUpperGamma(double s, double z);

// ln(γ(s, z) · e^z · z^−s), where γ is the lower incomplete gamma function, for s > 0 and z < s + 1.
double computeLogScaledLowerGamma(double s, double z);

enum class GammaPart : uint8_t { kLower, kUpper };

// Whether `computeLogScaledGammaNearPeak` applies. There the two functions above need about √s terms.
inline bool isNearGammaPeak(double s, double offset) {
  return s > 1e6 && offset < 0.02 * s && offset > -0.02 * s;
}
// Either of those functions at z = s + offset. The offset is passed because z − s would cancel.
double computeLogScaledGammaNearPeak(GammaPart part, double s, double offset);

// u − ln(1 + u), accurate also for small u.
double computeLog1pDeficit(double u);

// ln(Γ(x + n) / Γ(x) / x^n), for x > 0 and x + n > 0. Accurate also for large x and small n.
double computeLogRisingOverPower(double x, double n);

// ln ∫ exp(−a·t − b·t²) dt over t ≥ 0, for b ≥ 0. At b = 0 it is −ln a.
double computeLogGaussianTail(double a, double b);

// ln(e^a + e^b)
double computeLogSum(double a, double b);

// ln(e^a − e^b) for b ≤ a
double computeLogDifference(double a, double b);

// ln(1 − e^x) for x ≤ 0
double computeLogComplement(double x);

// ∫ e^(rate·u) du from 0 to t: (e^(rate·t) − 1) / rate, or t if rate is 0.
double integrateExponential(double rate, double t);

}  // namespace lexitail
