#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "runtime/job_context.h"
#include "scan/chunk_index.h"

namespace lexitail {

// One data set's words, the most frequent first and ties in byte order.
struct WordCounts {
  UninitializedVector<char> words;  // each followed by a line feed
  UninitializedVector<double> counts;
  UninitializedVector<uint64_t> sources;
};

// Turns counts of chunks into counts of words. Line i of `words` holds the words of chunk i, separated by
// tabs. Each data set is the sum of the contexts that it lists.
std::vector<WordCounts> tallyWords(std::string_view words, std::span<const Occurrence> occurrences,
                                   const std::vector<std::vector<uint32_t>>& datasets, unsigned threads,
                                   const JobContext& job);

}  // namespace lexitail
