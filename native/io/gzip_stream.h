#pragma once

// What a gzip stream carries from one output buffer to the next, and a sequential inflater built on it.

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/gzip_decoder.h"
#include "io/read_error.h"

namespace lexitail {

// The last bytes of the current member, which the next matches may reference.
struct GzipWindow {
  // Returns an output that continues the stream at `data`, after kGzipWindowSize writable bytes.
  GzipOutput<char> beginOutput(char* data, size_t limit) const;
  void endOutput(const GzipOutput<char>& output);

  std::array<char, kGzipWindowSize> bytes{};
  size_t size = 0;  // of the valid part, which is at the end
};

// Checks each member against its trailer.
class GzipVerifier {
 public:
  // The part of an output that lies in one member.
  struct Segment {
    uint32_t crc;
    size_t size;
    std::optional<GzipTrailer> trailer;
  };

  static std::vector<Segment> computeSegments(std::string_view bytes, std::span<const GzipTrailer> trailers,
                                              Simd simd);

  // Takes the segments of each output in order. Returns the offset in that output at which a member ends
  // with the wrong checksum or size, if one does.
  std::optional<size_t> findMismatch(std::span<const Segment> segments);

 private:
  uint32_t crc_ = 0;
  uint32_t memberSize_ = 0;
};

// Inflates a stream that arrives in pieces, on the calling thread.
class GzipStream {
 public:
  explicit GzipStream(Simd simd) : simd_(simd), decoder_(simd) {}

  void appendInput(std::string_view bytes);
  // Fills a prefix of `target` and returns its size, which is 0 if more input is needed. `target` must be
  // larger than GzipOutput's slack. Throws ReadError once all the bytes before any damage were returned.
  size_t inflateInto(std::span<char> target);
  // Throws ReadError if the input is incomplete.
  void endInput() const;

 private:
  Simd simd_;
  GzipDecoder decoder_;
  GzipWindow window_;
  GzipVerifier verifier_;
  std::string input_;
  uint64_t inputOffset_ = 0;
  std::vector<char> output_;
  std::optional<ReadError> error_;
};

}  // namespace lexitail
