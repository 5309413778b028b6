#pragma once

#include <cstdint>
#include <exception>

namespace lexitail {

// A defect in an input, as data. lib/io/read-errors.ts lists the kinds and words the message.
struct ReadError : std::exception {
  explicit ReadError(const char* kind, int64_t detail = 0) : kind(kind), detail(detail) {}
  const char* what() const noexcept override { return kind; }

  const char* kind;
  int64_t detail;       // a system error number, a field count or a byte offset, depending on `kind`
  uint32_t input = 0;   // the pipeline sets this to the input's index
  uint64_t record = 0;  // and this to the number of records before the defect
};

}  // namespace lexitail
