#pragma once

// A minimal test framework. The tests run under sanitizers, which detect most failures.

#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

namespace lexitail::test {

// `const Test name("description", [] { ... });` at namespace scope registers a test.
struct Test {
  Test(const char* name, void (*runBody)()) noexcept : name(name), runBody(runBody) {
    getRegistry().push_back(this);
  }

  static std::vector<const Test*>& getRegistry() {
    static std::vector<const Test*> tests;
    return tests;
  }

  const char* name;
  void (*runBody)();
};

inline void check(bool condition, const std::string& description) {
  if (!condition) throw std::runtime_error(description);
}

inline void checkNear(double actual, double expected, double tolerance, const std::string& description) {
  check(std::abs(actual - expected) <= tolerance,
        description + ": expected " + std::to_string(expected) + ", received " + std::to_string(actual));
}

}  // namespace lexitail::test
