#pragma once

// For each word, whether its frequency differs between the sides. docs/compare.md gives the model.

#include <array>
#include <vector>

#include "compare/word_columns.h"

namespace lexitail {

// Every array is indexed by word id.
struct WordTests {
  std::array<std::vector<double>, 2> counts;  // by side
  std::vector<uint32_t> noteCounts;
  std::vector<uint32_t> sourceCounts;  // the patients that are not blank
  // Of the natural logarithm of the ratio of frequencies, in which each count has 0.5 added.
  std::vector<double> standardErrors;
  std::vector<double> logPValues;  // two-sided; NaN for a word that is in too few notes to be tested
};

WordTests testWords(const Design& design, const WordColumns& columns, unsigned threads,
                    const JobContext& job);

}  // namespace lexitail
