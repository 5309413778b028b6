#pragma once

#include <cmath>

namespace lexitail {

// A value and its first two derivatives with respect to one variable.
struct Jet {
  double value = 0, first = 0, second = 0;

  friend Jet operator+(Jet a, Jet b) { return {a.value + b.value, a.first + b.first, a.second + b.second}; }
  friend Jet operator+(Jet a, double b) { return {a.value + b, a.first, a.second}; }
  friend Jet operator*(Jet a, double b) { return {a.value * b, a.first * b, a.second * b}; }
  friend Jet operator*(Jet a, Jet b) {
    return {a.value * b.value, a.first * b.value + a.value * b.first,
            a.second * b.value + 2 * a.first * b.first + a.value * b.second};
  }
  friend Jet operator/(double a, Jet b) {
    const double r = 1 / b.value;
    return Jet{r, -b.first * r * r, (2 * b.first * b.first * r - b.second) * r * r} * a;
  }
  friend Jet exp(Jet a) { return Jet{1, a.first, a.first * a.first + a.second} * std::exp(a.value); }
  friend Jet log(Jet a) {
    const double slope = a.first / a.value;
    return {std::log(a.value), slope, a.second / a.value - slope * slope};
  }
};

inline double getValue(double x) { return x; }
inline double getValue(Jet x) { return x.value; }

}  // namespace lexitail
