#include <iostream>
#include <string_view>

#include "check.h"

// Runs the tests whose names contain argv[1], or all tests. Prints the totals in uvu's format.
int main(int argc, char** argv) {
  int totalCount = 0;
  int passedCount = 0;
  for (const auto* test : lexitail::test::Test::getRegistry()) {
    if (argc > 1 && std::string_view(test->name).find(argv[1]) == std::string_view::npos) continue;
    ++totalCount;
    try {
      test->runBody();
      ++passedCount;
    } catch (const std::exception& error) {
      std::cout << "FAIL " << test->name << ": " << error.what() << '\n';
    }
  }
  std::cout << "  Total:     " << totalCount << "\n  Passed:    " << passedCount << '\n';
  return totalCount > 0 && passedCount == totalCount ? 0 : 1;
}
