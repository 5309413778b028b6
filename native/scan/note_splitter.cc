#include "scan/note_splitter.h"

#include "runtime/input_error.h"
#include "scan/ascii.h"

namespace lexitail {
namespace {

// Near the end of `pending_`, a placeholder may be open or a character incomplete.
constexpr size_t kLookaheadBytes = kPlaceholderReach + 8;

}  // namespace

void NoteSplitter::appendText(std::string_view text, bool isLast, const EmitPiece& emitPiece) {
  while (pending_.size() + text.size() > cutThreshold_) {
    const size_t remaining = cutThreshold_ - pending_.size();
    pending_.append(text.substr(0, remaining));
    text.remove_prefix(remaining);
    cutPiece(emitPiece);
  }
  pending_.append(text);
  if (isLast) {
    const size_t size = pending_.size();
    emitPiece({pending_.append(kPadding, ' ').data(), size}, state_);
    pending_.clear();
    state_ = {};
    cutThreshold_ = kPieceBytes;
  }
}

void NoteSplitter::cutPiece(const EmitPiece& emitPiece) {
  const size_t size = pending_.size();
  pending_.append(kPadding, ' ');
  layout_.loadText({pending_.data(), size});
  const size_t cut = findLastCut();
  if (cut > 0) {
    const std::string_view piece(pending_.data(), cut);
    emitPiece(piece, state_);
    layout_.truncate(cut);
    options_.sections.findSections(layout_, state_, outline_);
  } else if (size > kMaxUnbrokenBytes) {
    throw InputError("TOO_LARGE",
                     "a note has over 64 MiB without a break between words; check that it is text");
  }
  pending_.resize(size);
  pending_.erase(0, cut);
  // Waiting for twice as much keeps the time linear where cut points are rare.
  cutThreshold_ =
      std::min(std::max(kPieceBytes, 2 * pending_.size()), kMaxUnbrokenBytes + 2 * kLookaheadBytes);
}

// The end of a line's text if there is one, so that a header stays whole and with the blank lines above it.
// Otherwise the end of a sentence, or the start of a chunk. None is ever inside a placeholder.
size_t NoteSplitter::findLastCut() const {
  const std::string_view text = layout_.getText();
  const auto selectFinal = [&](std::span<const uint32_t> positions) {
    const auto end = std::lower_bound(positions.begin(), positions.end(), text.size() - kLookaheadBytes);
    return std::span(positions.begin(), end);
  };
  const std::span breaks = selectFinal(layout_.getLineBreaks()),
                  chunks = selectFinal(layout_.getChunkStarts());
  const size_t lineBreak = breaks.empty() ? 0 : breaks.back();
  if (const size_t cut = breaks.empty() ? 0 : measureGapBefore(text, lineBreak + 1).edge) return cut;
  for (size_t i = chunks.size(); i-- > 0;) {
    const size_t end = chunks[i] + layout_.getChunks().getChunk(chunks[i]).size();
    if (i + 1 < chunks.size() && end > chunks[i] + 2 && text[end - 1] == '.' && isLower(text[end - 2]))
      return end;
  }
  if (!chunks.empty() && chunks.back() > 0) return chunks.back();
  // Only white space precedes the line break, whose first byte is the cut.
  return breaks.empty() ? 0 : lineBreak + 1 - measureTrailingWhitespace(text.substr(0, lineBreak + 1));
}

}  // namespace lexitail
