#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace lexitail {

// Blackman and Vigna's xoshiro256++, with samplers that do not depend on the standard library's
// distributions. The sequence depends only on (seed, stream, replicate), not on the calling thread.
class Random {
 public:
  Random(uint64_t seed, uint64_t stream, uint64_t replicate);

  uint64_t drawBits() {
    auto& [a, b, c, d] = state_;
    const uint64_t result = std::rotl(a + d, 23) + a;
    const uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  // Uniform on the open interval (0, 1).
  double drawUniform() { return (static_cast<double>(drawBits() >> 12) + 0.5) * 0x1p-52; }

  double drawExponential() { return -std::log(drawUniform()); }

  // Exact for any integer `trialCount` up to 2^53, in constant expected time.
  double drawBinomial(double trialCount, double p);

 private:
  std::array<uint64_t, 4> state_{};
};

}  // namespace lexitail
