#pragma once

// A resumable decoder of gzip members (RFC 1952) and their DEFLATE blocks (RFC 1951). Zero bytes between and
// after members are skipped.

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "io/deflate_codes.h"
#include "runtime/simd.h"

namespace lexitail {

inline constexpr size_t kGzipWindowSize = 32768;

// The trailer of a member that ends at `outputSize`.
struct GzipTrailer {
  size_t outputSize;
  uint32_t crc;
  uint32_t memberSize;  // modulo 2^32
};

// Where a decoder writes. `Symbol` is char, or uint16_t when the window is unknown and holds markers.
template <class Symbol>
struct GzipOutput {
  // The decoder may write this many symbols past `limit`.
  static constexpr size_t kSlack = 512;

  Symbol* data = nullptr;  // preceded by the window
  size_t limit = 0;
  // The lowest index that a match may reference: the start of the member, or of the window if that is later.
  ptrdiff_t historyStart = 0;
  size_t size = 0;
  size_t usedWindowSize = 0;  // how far before `data` the matches have reached
  std::vector<GzipTrailer> trailers{};
};

class GzipDecoder {
 public:
  enum class Status : uint8_t { kNeedsInput, kOutputFull, kReachedStop, kDamaged };
  static constexpr uint64_t kNoStop = std::numeric_limits<uint64_t>::max();

  explicit GzipDecoder(Simd simd) : simd_(simd) {}

  // Continues at the block header at bit `position`.
  void seekToBlock(uint64_t position);

  // Decodes from `getPosition()`, which must lie within `input`. It stops before the first block that starts
  // at or after bit `stopPosition` and is not an empty stored block. Every symbol before any damage is
  // written.
  template <class Symbol>
  Status decode(const BitInput& input, GzipOutput<Symbol>& output, uint64_t stopPosition = kNoStop);

  uint64_t getPosition() const { return position_; }
  bool isAtBlockHeader() const { return phase_ == Phase::kBlockHeader; }
  // Whether a stream of `size` bytes is complete.
  bool isAtEnd(uint64_t size) const { return phase_ == Phase::kMemberHeader && position_ == 8 * size; }

 private:
  enum class Phase : uint8_t { kMemberHeader, kBlockHeader, kStoredData, kCodedData, kTrailer };
  // Each step returns the decoder's status, or nothing if decoding continues.
  using Step = std::optional<Status>;

  Step readMemberHeader(const BitInput& input);
  Step readBlockHeader(const BitInput& input, uint64_t stopPosition);
  template <class Symbol>
  Step copyStoredData(const BitInput& input, GzipOutput<Symbol>& output);
  template <class Symbol>
  void decodeSymbolsFast(const BitInput& input, GzipOutput<Symbol>& output);
  template <class Symbol>
  Step decodeSymbolChecked(const BitInput& input, GzipOutput<Symbol>& output);
  void endBlock() { phase_ = isFinalBlock_ ? Phase::kTrailer : Phase::kBlockHeader; }

  Simd simd_;
  uint64_t position_ = 0;
  Phase phase_ = Phase::kMemberHeader;
  bool isFinalBlock_ = false;
  bool hasFixedCodes_ = false;
  size_t storedBytesLeft_ = 0;
  DeflateCodes codes_{};
};

}  // namespace lexitail
