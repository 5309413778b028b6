// The expected values are from mpmath, at 50 digits.

#include "math/special.h"

#include <array>

#include "check.h"
#include "fit/spectrum.h"
#include "math/zeta.h"

namespace lexitail::test {
namespace {

void checkRelativeError(double actual, double expected, const std::string& description,
                        double tolerance = 1e-12) {
  checkNear(actual, expected, tolerance * std::max(1.0, std::abs(expected)), description);
}

void checkCases(double (*function)(double, double), const std::vector<std::array<double, 3>>& cases) {
  for (const auto& [a, b, expected] : cases) {
    checkRelativeError(function(a, b), expected, "at " + std::to_string(a) + ", " + std::to_string(b));
  }
}

const Test upperGamma("special: the upper incomplete gamma function, for a shape of any sign", [] {
  checkCases(computeLogScaledUpperGamma, {
                                             {-0.95, 1e-09, 0.051293259513393825},
                                             {-1, 1e-06, -1.323839675855269e-5},
                                             {0, 0.003, 1.6583525322643336},
                                             {0.5, 0.01, 2.7656450621813502},
                                             {1e-08, 1.5, -0.80238928459151944},
                                             {-3.2, 2.5, -1.8151663077077801},
                                             {-40, 0.1, -3.6914401028905991},
                                             {9, 4, 2.1063587169667678},
                                             {9, 30, -3.1057603244756613},
                                             {5000, 4990, -3.9194862112783899},
                                         });
});

const Test lowerGamma("special: the lower incomplete gamma function", [] {
  checkCases(computeLogScaledLowerGamma, {
                                             {0.3, 1e-07, 1.2039728812490133},
                                             {3, 2.5, -0.34057773489992797},
                                             {400, 390, -3.1111968641818677},
                                         });
});

const Test rising("special: the rising factorial", [] {
  checkCases(computeLogRisingOverPower, {
                                            {1, 1.5, 0.28468287047291916},
                                            {0.01, 1000000.0, 17420670.293810926},
                                            {3, -0.9, 0.34104161778583856},
                                            {1000000000000.0, 2.5, 1.87499999999875e-12},
                                            {20000000.0, 70000.0, 122.35558596886204},
                                            {2, 1e-06, -2.7036252299451209e-7},
                                            {20, 1000000000.0, 16727533929.075159},
                                        });
});

const Test gaussianTail("special: the Gaussian tail, by erfc and by the asymptotic series", [] {
  checkCases(computeLogGaussianTail, {
                                         {1, 1e-12, -1.99999999999e-12},
                                         {1, 0.0017, -0.0033715733134081264},
                                         {1, 0.0018, -0.0035681610757923631},
                                         {0, 2, -0.46735582791521788},
                                         {-30, 3, 75.023058798590645},
                                         {0.2, 0.06, 0.87936178005312672},
                                     });
});

const Test gamma("special: the gamma function", [] {
  const std::vector<std::array<double, 2>> cases{
      {1e-09, 20.723265836369195}, {0.5, 0.57236494292470009},        {14.9, 24.924132002217278},
      {15.1, 25.458999750992663},  {100000000.0, 1742068066.1038347},
  };
  for (const auto& [x, expected] : cases)
    checkRelativeError(computeLogGamma(x), expected, "at " + std::to_string(x));
});

const Test zeta("special: bounded and unbounded power sums and their derivatives", [] {
  const std::vector<std::array<double, 6>> cases{
      {1.0001, 1, kInfinity, 10000.577222947539, -99999999.92720715, 2000000000000.6511},
      {2, 1, kInfinity, 1.6449340668482264, -0.93754825431584375, 1.989280234298901},
      {1.95, 7, kInfinity, 1.1273635158935889, -1.1063468158155148, 2.3326916218513347},
      {4.03, 1, kInfinity, 1.0802848483314628, -0.066991769407092758, 0.062922757658660241},
      {60, 2, kInfinity, 0.50000000001359861, -5.5137614423826523e-12, 2.2356379657971965e-12},
      {300, 250, kInfinity, 0.0057351134001237376, -9.943511040702782e-6, 7.424680736865781e-8},
      {2.1, 200000, kInfinity, 0.90909340909528402, -0.82644628098965207, 1.5026296018031552},
      {1.7, 0.2, kInfinity, 5.5521023602703973, -1.5576792184994553, 5.4713049009123508},
      {1, 1, 100, 5.1873775176396203, -10.553976183549154, 32.651105099138547},
      {0, 3, 500, 166.66666666666667, -691.25545772210596, 3010.0690015745314},
      {1.1, 1, 3, 1.7651693157153244, -0.6514682517656461, 0.5845979671131705},
      {-2.5, 2, 400, 32751063.803545, -164290619.8136096, 826811888.72747677},
      {0.999, 50, 2000, 3.7302643877042155, -6.9114608568780084, 17.11505707594047},
      {-30, 1, 60, 5.475989111081011e+53, -2.2285593725086984e+54, 9.0701096178177863e+54},
  };
  for (const auto& [alpha, x, termCount, value, first, second] : cases) {
    const std::string argumentText = " at " + std::to_string(alpha) + ", " + std::to_string(x);
    const double logSpan = std::log1p(termCount / x);
    const Jet sum = computeScaledZeta(Jet{alpha, 1, 0}, 1 / x, logSpan);
    checkRelativeError(computeScaledZeta(alpha, 1 / x, logSpan) / value, 1, "the sum" + argumentText);
    checkRelativeError(sum.first / value, first / value, "the first derivative" + argumentText, 1e-11);
    checkRelativeError(sum.second / value, second / value, "the second derivative" + argumentText, 1e-10);
  }
});

}  // namespace
}  // namespace lexitail::test
