#pragma once

// The bytes of one input, as ranges that threads read and decode concurrently.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "io/byte_buffer.h"
#include "io/file.h"
#include "io/read_error.h"
#include "runtime/job_context.h"

namespace lexitail {

struct ByteRange {
  uint64_t index;       // from 0 within the input
  uint64_t begin, end;  // in the file
  bool isLast;
};

// The decoded bytes of a range, or a part of them. They lie in a ByteBuffer.
struct DecodedBytes {
  std::span<char> bytes{};
  bool endsRange = true;
  std::optional<ReadError> error{};  // follows `bytes`
  // If set, it must be called in stream order. It may shorten `bytes` and set `error`.
  std::function<void(DecodedBytes&)> verifyInOrder{};
};

// The scratch space of one thread.
struct SourceBuffers {
  ByteBuffer compressed, decoded, gap;
};

class ByteSource {
 public:
  using EmitBytes = std::function<void(DecodedBytes&)>;

  virtual ~ByteSource() = default;
  // Returns the next range. Calls must not overlap, and end with the last range.
  virtual ByteRange claimRange() = 0;
  // Calls `emitBytes` once or more. Every claimed range must be read, since later ones may wait for it.
  virtual void readRange(const ByteRange& range, SourceBuffers& buffers, const JobContext& job,
                         const EmitBytes& emitBytes) = 0;
};

std::unique_ptr<ByteSource> createFileSource(std::unique_ptr<File> file, size_t rangeSize);

// Inflates the ranges in parallel. Each inflates to a few times `rangeSize`.
std::unique_ptr<ByteSource> createGzipSource(std::unique_ptr<File> file, size_t rangeSize, Simd simd);

}  // namespace lexitail
