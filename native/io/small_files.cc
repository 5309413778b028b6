#include "io/small_files.h"

#include <filesystem>

#include "io/file.h"
#include "io/read_error.h"
#include "runtime/parallel.h"

namespace lexitail {
namespace {

unsigned limitFileThreads(unsigned threads, size_t fileCount) {
  return static_cast<unsigned>(std::min<size_t>(threads, 1 + fileCount / 16));
}

}  // namespace

std::vector<double> measureFiles(std::span<const std::string> paths, unsigned threads,
                                 const JobContext& job) {
  std::vector<double> sizes(paths.size());
  parallelForEach(paths.size(), limitFileThreads(threads, paths.size()), job, [&](size_t i) {
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(std::u8string(paths[i].begin(), paths[i].end()), error);
    sizes[i] = error ? -1 : static_cast<double>(size);
  });
  return sizes;
}

FileContents readSmallFiles(std::span<const std::string> paths, std::span<const double> sizes,
                            unsigned threads, const JobContext& job) {
  std::vector<size_t> offsets{0};
  for (const double size : sizes) offsets.push_back(offsets.back() + static_cast<size_t>(size));
  FileContents contents{std::string(offsets.back(), '\0'), std::vector<uint8_t>(paths.size(), 1)};
  parallelForEach(paths.size(), limitFileThreads(threads, paths.size()), job, [&](size_t i) {
    const size_t size = offsets.at(i + 1) - offsets[i];
    try {
      File(paths[i], size).readExactly(0, {contents.bytes.data() + offsets[i], size});
    } catch (const ReadError&) {
      contents.isRead[i] = 0;
    }
  });
  return contents;
}

}  // namespace lexitail
