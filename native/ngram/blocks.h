#pragma once

#include "runtime/parallel.h"

namespace lexitail::ngram {

// Calls `processBlock(begin, end)` in parallel for each block of [0, size).
template <class ProcessBlock>
void forEachBlock(size_t size, size_t blockSize, unsigned threads, const JobContext& job,
                  const ProcessBlock& processBlock) {
  parallelForEach((size + blockSize - 1) / blockSize, threads, job,
                  [&](size_t i) { processBlock(i * blockSize, std::min(size, (i + 1) * blockSize)); });
}

}  // namespace lexitail::ngram
