#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "scan/scanner.h"

namespace lexitail {

// Cuts a note of any length into pieces that threads can scan separately, with the same result as scanning it
// whole, except that the look-ahead from one header to the next stops at the end of a piece.
class NoteSplitter {
 public:
  static constexpr size_t kPieceBytes = size_t{256} << 10;
  static constexpr size_t kMaxUnbrokenBytes = size_t{64} << 20;

  // Takes a piece, which is followed by kPadding readable bytes, and the state of the note where it begins.
  using EmitPiece = std::function<void(std::string_view, const SectionState&)>;

  explicit NoteSplitter(const ScanOptions& options)
      : options_(options), layout_(options.folding, options.simd) {}

  // Throws InputError once more than kMaxUnbrokenBytes have no cut point.
  void appendText(std::string_view text, bool isLast, const EmitPiece& emitPiece);

 private:
  void cutPiece(const EmitPiece& emitPiece);
  size_t findLastCut() const;

  const ScanOptions& options_;
  Layout layout_;
  SectionOutline outline_;
  std::string pending_;
  SectionState state_;
  size_t cutThreshold_ = kPieceBytes;
};

// Calls `scanPiece(text, state)` for a note or, if it is long, for each of its pieces. That bounds the
// scanner's memory. `state` is null for a whole note.
template <class ScanPiece>
void forEachPiece(const ScanOptions& options, std::string_view text, const SectionState* state,
                  const ScanPiece& scanPiece) {
  if (state != nullptr || text.size() <= NoteSplitter::kPieceBytes)
    return scanPiece(text, state != nullptr ? *state : SectionState());
  NoteSplitter(options).appendText(text, true, scanPiece);
}

}  // namespace lexitail
