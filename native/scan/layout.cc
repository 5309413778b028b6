#include "scan/layout.h"

#include <algorithm>

namespace lexitail {
namespace {

size_t measurePlaceholder(std::string_view text) {
  if (text.starts_with("___")) return std::min(text.find_first_not_of('_'), text.size());
  if (!text.starts_with("[**")) return 0;
  text = text.substr(0, 3 + kPlaceholderReach);
  for (size_t end = text.find(']', 5); end != std::string_view::npos; end = text.find(']', end + 1)) {
    if (text[end - 1] == '*' && text[end - 2] == '*') return end + 1;
  }
  return 0;
}

template <class Bytes64, int kGroupSize>
uint32_t* appendPositions(uint32_t* out, uint64_t mask, uint32_t base) {
  if constexpr (requires { Bytes64::compressBitIndices(out, mask, base); }) {
    return Bytes64::compressBitIndices(out, mask, base);
  } else {
    return appendBitIndices<kGroupSize>(out, mask, base);
  }
}

}  // namespace

size_t measureWhitespace(std::string_view text) {
  if (text.empty()) return 0;
  const auto getByte = [&](size_t i) -> unsigned {
    return i < text.size() ? static_cast<uint8_t>(text[i]) : 0;
  };
  if (getByte(0) <= ' ') return 1;
  if (getByte(0) == 0xC2) return getByte(1) == 0x85 || getByte(1) == 0xA0 ? 2 : 0;
  if (getByte(0) < 0xE1 || getByte(0) > 0xE3 || text.size() < 3) return 0;
  const unsigned c = (getByte(0) & 0x0F) << 12 | (getByte(1) & 0x3F) << 6 | (getByte(2) & 0x3F);
  // In other scripts, such as Hebrew, stray zero-width spaces occur inside words.
  if (c == 0x200B) return getByte(3) < 0xC9 ? 3 : 0;
  const bool space = c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 || c == 0x2029 ||
                     c == 0x202F || c == 0x205F || c == 0x3000;
  return space ? 3 : 0;
}

size_t measureTrailingWhitespace(std::string_view text) {
  if (text.empty()) return 0;
  if (static_cast<uint8_t>(text.back()) < 0x80) return text.back() <= ' ' ? 1 : 0;
  for (size_t size = 2; size <= std::min<size_t>(3, text.size()); ++size) {
    if (measureWhitespace(text.substr(text.size() - size)) == size) return size;
  }
  return 0;
}

std::string_view trimWhitespace(std::string_view text) {
  while (const size_t size = measureWhitespace(text)) text.remove_prefix(size);
  while (const size_t size = measureTrailingWhitespace(text)) text.remove_suffix(size);
  return text;
}

void Layout::loadText(std::string_view text) {
  text_ = text;
  words_ = text.size() / 64 + 1;
  if (gaps_.size() <= words_) {
    for (auto* mask : {&gaps_, &breaks_, &candidates_}) mask->resize(words_ + 1);
    candidateWords_.resize(words_ + 1);
    starts_.resize((words_ + 1) * 32);
    lineBreaks_.resize((words_ + 1) * 64);
    folded_.resize((words_ + 1) * 64);
  }
  withBytes64(simd_, [this]<class Bytes64>() {
    classifyBytes<Bytes64>();
    markRareGaps();
    listPositions<Bytes64>();
  });
}

void Layout::truncate(size_t size) {
  text_ = text_.substr(0, size);
  while (startCount_ > 0 && starts_[startCount_ - 1] >= size) --startCount_;
  while (lineBreakCount_ > 0 && lineBreaks_[lineBreakCount_ - 1] >= size) --lineBreakCount_;
}

// Finds ASCII white space, and the bytes that could begin any other kind of gap.
template <class Bytes64>
void Layout::classifyBytes() {
  const bool digits = folding_ == Folding::kCaseAndDigits;
  const char* const text = text_.data();
  char* const folded = folded_.data();
  uint64_t* const gaps = gaps_.data();
  uint64_t* const breaks = breaks_.data();
  uint64_t* const candidates = candidates_.data();
  uint32_t* candidateWord = candidateWords_.data();
  const size_t words = words_;
  for (size_t word = 0; word < words; ++word) {
    const Bytes64 bytes(text + 64 * word);
    gaps[word] = bytes.matchRange(0, ' ');
    breaks[word] = bytes.matchRange('\n', '\r');
    candidates[word] = bytes.matchByte('[') | bytes.matchByte('_') | bytes.matchByte('\xC2') |
                       bytes.matchRange('\xE1', '\xE3');
    *candidateWord = static_cast<uint32_t>(word);
    candidateWord += candidates[word] != 0;
    bytes.storeFolded(folded + 64 * word, digits);
  }
  candidateWordCount_ = static_cast<size_t>(candidateWord - candidateWords_.data());

  const uint64_t pastEnd = ~uint64_t{0} << (text_.size() % 64);
  gaps[words - 1] |= pastEnd;
  breaks[words - 1] &= ~pastEnd;
  candidates[words - 1] &= ~pastEnd;
}

// Placeholders, and white space beyond ASCII.
void Layout::markRareGaps() {
  for (const size_t word : std::span(candidateWords_.data(), candidateWordCount_)) {
    for (uint64_t left = candidates_[word] & ~gaps_[word]; left != 0; left &= (left - 1) & ~gaps_[word]) {
      size_t at = 64 * word + static_cast<size_t>(std::countr_zero(left));
      const std::string_view rest = text_.substr(at);
      const size_t placeholder = folding_ == Folding::kNone ? 0 : measurePlaceholder(rest);
      const size_t end = at + (placeholder > 0 ? placeholder : measureWhitespace(rest));
      while (at < end) {
        const size_t count = std::min(end - at, 64 - at % 64);
        const uint64_t bits = ~uint64_t{0} >> (64 - count) << (at % 64);
        gaps_[at / 64] |= bits;
        breaks_[at / 64] &= ~bits;
        at += count;
      }
      if (placeholder == 0 && startsWithLineBreak(rest))
        breaks_[(end - 1) / 64] |= uint64_t{1} << (end - 1) % 64;
    }
  }
}

template <class Bytes64>
void Layout::listPositions() {
  uint32_t* start = starts_.data();
  uint32_t* lineBreak = lineBreaks_.data();
  uint64_t afterGap = 1;
  for (size_t word = 0; word < words_; ++word) {
    const uint64_t gaps = gaps_[word];
    const auto base = static_cast<uint32_t>(64 * word);
    start = appendPositions<Bytes64, 14>(start, ~gaps & (gaps << 1 | afterGap), base);
    lineBreak = appendPositions<Bytes64, 4>(lineBreak, breaks_[word], base);
    afterGap = gaps >> 63;
  }
  startCount_ = static_cast<size_t>(start - starts_.data());
  lineBreakCount_ = static_cast<size_t>(lineBreak - lineBreaks_.data());
}

}  // namespace lexitail
