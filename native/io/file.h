#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace lexitail {

// A regular file that threads may read concurrently. System errors are thrown as ReadError.
class File {
 public:
  // `path` is UTF-8, and `size` is the size that the file is expected to have.
  File(const std::string& path, uint64_t size);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  uint64_t size() const { return size_; }
  // Fills `target`. Throws if the file turns out to be shorter or longer than `size()`.
  void readExactly(uint64_t offset, std::span<char> target) const;

 private:
  size_t readBytes(uint64_t offset, std::span<char> target) const;

  uint64_t size_;
  int descriptor_;
};

}  // namespace lexitail
