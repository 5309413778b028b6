#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/hash.h"
#include "runtime/simd.h"

namespace lexitail {

// How many bytes past the end of a text must be readable for Layout to take it.
inline constexpr size_t kPadding = 64;
// A placeholder's `**]` ends within this many bytes of its `[**`.
inline constexpr size_t kPlaceholderReach = 200;

// The normalization that the scanner applies before the tokenizer.
enum class Folding : uint8_t {
  kNone,           // nothing: only white space separates
  kPlaceholders,   // placeholders separate too
  kCase,           // as well, A to Z become lower case
  kCaseAndDigits,  // as well, every ASCII digit becomes 0
};

// The bytes that a white-space character takes at the start of `text`, or 0. White space is Unicode's,
// every byte below 32, and a zero-width space before a character below U+0240, which ends the Latin letters.
size_t measureWhitespace(std::string_view text);
// The same at the end of `text`.
size_t measureTrailingWhitespace(std::string_view text);
std::string_view trimWhitespace(std::string_view text);

// Whether `text` starts with LF, VT, FF, CR, U+0085, U+2028 or U+2029.
inline bool startsWithLineBreak(std::string_view text) {
  if (text.empty() || (text[0] & 0x80) == 0) return !text.empty() && text[0] >= '\n' && text[0] <= '\r';
  return text.starts_with("\xC2\x85") || text.starts_with("\xE2\x80\xA8") || text.starts_with("\xE2\x80\xA9");
}

// Where a text's chunks and lines are. A chunk is a run of bytes between gaps: white space and placeholders.
// One layout serves many texts in turn and keeps its memory between them.
class Layout {
 public:
  // A view of the chunks, small enough for a loop to keep in registers.
  struct Chunks {
    // The folded bytes from `start` to the next gap. At least 16 bytes are readable from its start.
    std::string_view getChunk(uint32_t start) const {
      const uint64_t ahead = loadWord(reinterpret_cast<const char*>(gaps) + start / 8) >> (start % 8);
      if (ahead != 0) [[likely]] {
        return {bytes + start, static_cast<size_t>(std::countr_zero(ahead))};
      }
      size_t word = start / 64 + 1;
      while (gaps[word] == 0) ++word;
      return {bytes + start, 64 * word + static_cast<size_t>(std::countr_zero(gaps[word])) - start};
    }

    // The length of the chunk at `start`, or kLimit if that is less. It takes no branch.
    template <unsigned kLimit>
    size_t measureChunk(uint32_t start) const {
      const uint64_t ahead = loadWord(reinterpret_cast<const char*>(gaps) + start / 8) >> (start % 8);
      return static_cast<size_t>(std::countr_zero(ahead | uint64_t{1} << kLimit));
    }

    const char* bytes;
    const uint64_t* gaps;
  };

  Layout(Folding folding, Simd simd) : folding_(folding), simd_(simd) {}

  // `text` is valid UTF-8, is followed by kPadding bytes, and must outlive the calls below.
  void loadText(std::string_view text);

  // Discards the text from `size` on, which must be next to a gap.
  void truncate(size_t size);

  std::string_view getText() const { return text_; }
  std::span<const uint32_t> getChunkStarts() const { return {starts_.data(), startCount_}; }
  // The last byte of every line break outside placeholders. CR LF is two.
  std::span<const uint32_t> getLineBreaks() const { return {lineBreaks_.data(), lineBreakCount_}; }

  // The start of the line that contains `offset`, if that is at least `earliest`.
  std::optional<size_t> findLineStart(size_t offset, size_t earliest) const {
    size_t word = offset / 64;
    uint64_t breaks = breaks_[word] & ((uint64_t{1} << offset % 64) - 1);
    while (breaks == 0 && word > 0 && 64 * word >= earliest) breaks = breaks_[--word];
    const size_t start = 64 * word + static_cast<size_t>(std::bit_width(breaks));
    return start >= earliest ? std::optional(start) : std::nullopt;
  }

  // The first of `getLineBreaks` from `offset` on, or the text's size. The search stops at `limit`.
  size_t findLineEnd(size_t offset, size_t limit) const {
    limit = std::min(limit, text_.size());
    size_t word = offset / 64;
    uint64_t breaks = breaks_[word] >> offset % 64 << offset % 64;
    while (breaks == 0 && 64 * (word + 1) < limit) breaks = breaks_[++word];
    return std::min(limit, 64 * word + static_cast<size_t>(std::countr_zero(breaks)));
  }

  // A bit for each byte, in words of 64.
  const uint64_t* getGapMasks() const { return gaps_.data(); }
  const uint64_t* getLineBreakMasks() const { return breaks_.data(); }

  Simd getSimd() const { return simd_; }
  Chunks getChunks() const {
    return {folding_ < Folding::kCase ? text_.data() : folded_.data(), gaps_.data()};
  }

 private:
  template <class Bytes64>
  void classifyBytes();
  void markRareGaps();
  template <class Bytes64>
  void listPositions();

  Folding folding_;
  Simd simd_;
  std::string_view text_;
  size_t words_ = 0;  // of the masks, which have a bit for each byte and at least one gap after the last
  size_t startCount_ = 0;
  size_t lineBreakCount_ = 0;
  std::vector<uint64_t> gaps_, breaks_, candidates_;
  std::vector<uint32_t> candidateWords_, starts_, lineBreaks_;
  size_t candidateWordCount_ = 0;
  std::vector<char> folded_;
};

}  // namespace lexitail
