#pragma once

// System calls on many files, on many threads. A file that fails is only marked, and the caller gets the
// error by trying that file again.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runtime/job_context.h"

namespace lexitail {

// The size of each file, or -1.
std::vector<double> measureFiles(std::span<const std::string> paths, unsigned threads, const JobContext& job);

struct FileContents {
  std::string bytes;            // of all the files, end to end
  std::vector<uint8_t> isRead;  // by file
};

FileContents readSmallFiles(std::span<const std::string> paths, std::span<const double> sizes,
                            unsigned threads, const JobContext& job);

}  // namespace lexitail
