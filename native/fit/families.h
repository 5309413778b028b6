#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <string_view>

#include "fit/tail.h"

namespace lexitail {

// A parametric family of distributions. Each is defined in one file of fit/models.
struct Family {
  std::string_view name;
  int freeParameterCount;
  // Returns the maximum-likelihood model.
  std::unique_ptr<Model> (*fitModel)(const Tail&);
  // Creates a model from parameters in the form that `getParameters` returns.
  std::unique_ptr<Model> (*createModel)(Support, const Parameters&);
  // Whether the family is compared with the power law on the power law's tail.
  bool isAlternative = false;
  bool isDiscreteOnly = false;
};

extern const Family kPowerLaw, kLognormal, kExponential, kStretchedExponential, kTruncatedPowerLaw,
    kTwoRegime, kZipfMandelbrot, kYuleSimon;

// In the order of MODELS in lib/fit/types.ts.
inline constexpr std::array kFamilies{
    &kPowerLaw,          &kLognormal, &kExponential,    &kStretchedExponential,
    &kTruncatedPowerLaw, &kTwoRegime, &kZipfMandelbrot, &kYuleSimon};

inline size_t findFamilyIndex(const Family* family) {
  return static_cast<size_t>(std::ranges::find(kFamilies, family) - kFamilies.begin());
}

inline const Family& findFamily(std::string_view name) {
  for (const Family* family : kFamilies) {
    if (family->name == name) return *family;
  }
  throw std::invalid_argument("unknown model \"" + std::string(name) + '"');
}

}  // namespace lexitail
