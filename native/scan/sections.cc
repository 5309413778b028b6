#include "scan/sections.h"

#include <algorithm>

#include "scan/ascii.h"

namespace lexitail {
namespace {

// The bytes of one 64-byte word at which a header may start or end.
struct CueWord {
  uint64_t all;
  uint64_t separated;  // the chunks that follow more than one space
  size_t base;
};

constexpr size_t kBatchWordCount = 128;

// Writes the words from `begin` to `end` that have a cue, and returns their count. A cue is a colon, or a
// chunk that follows a line break or two gap bytes and starts with no lower-case letter. In a flattened text,
// it is also a chunk that follows a tab or starts with four capitals.
template <class Bytes64, bool kIsFlattened>
size_t findCues(const Layout& layout, size_t begin, size_t end, CueWord* cues) {
  const char* const text = layout.getText().data();
  const uint64_t *const gapMasks = layout.getGapMasks(), *const breakMasks = layout.getLineBreakMasks();
  const auto findSeparators = [&](const Bytes64& bytes, size_t word) {
    return kIsFlattened ? bytes.matchRange('\t', '\r') : breakMasks[word];
  };
  // The last byte of a separator or of two gap bytes, in the top bit.
  uint64_t carry = ~uint64_t{0}, previousGaps = begin == 0 ? carry : gapMasks[begin - 1];
  if (begin > 0)
    carry = (previousGaps & previousGaps << 1) | findSeparators(Bytes64(text + 64 * (begin - 1)), begin - 1);
  CueWord* cue = cues;
  for (size_t word = begin; word < end; ++word) {
    const Bytes64 bytes(text + 64 * word);
    const uint64_t gaps = gapMasks[word], afterGaps = gaps << 1 | previousGaps >> 63;
    const uint64_t separators = (gaps & afterGaps) | findSeparators(bytes, word);
    const uint64_t separated = (separators << 1 | carry >> 63) & ~bytes.matchRange('a', 'z') & ~gaps;
    const uint64_t colons = bytes.matchByte(':') & ~gaps;
    uint64_t all = separated | colons;
    if constexpr (kIsFlattened) {
      // Bytes past the word count as capitals. The parser checks again.
      const uint64_t others = ~bytes.matchRange('A', 'Z');
      all |= afterGaps & ~(gaps | others | others >> 1 | others >> 2 | others >> 3);
    }
    *cue = {all, separated, 64 * word};
    cue += all != 0 ? 1 : 0;
    previousGaps = gaps;
    carry = separators;
  }
  return static_cast<size_t>(cue - cues);
}

// The end of the paragraph that contains `begin`, or `end` if that is earlier.
uint32_t findParagraphEnd(const Layout& layout, uint32_t begin, uint32_t end) {
  for (size_t offset = layout.findLineEnd(begin, end); offset < end;) {
    const Gap gap = measureGapAfter(layout.getText(), measureGapBefore(layout.getText(), offset + 1).edge);
    if (gap.lineBreakCount > 1) return static_cast<uint32_t>(offset + 1);
    offset = layout.findLineEnd(std::max(gap.edge, offset + 1), end);
  }
  return end;
}

// Appends sections to a list, and sets the end of each when the next begins.
class SectionList {
 public:
  SectionList(const Layout& layout, std::vector<Section>* sections) : layout_(layout), sections_(sections) {}

  void addSection(const Header& header, const HeaderPlacement& placement, uint8_t parent) {
    // An unknown section has no sub-sections.
    if (placement.isNested && parent == kNoSection) return;
    closeSections(header.begin, !placement.isNested);
    (placement.isNested ? openChild_ : openParent_) = sections_->size();
    isChildBlock_ = header.style.isBlock;
    sections_->push_back({header.begin, header.title, header.titleEnd, header.body, header.body,
                          placement.section, placement.isNested ? parent : kNoSection, placement.isPart});
  }

  void closeSections(uint32_t end, bool closesParent) {
    if (openChild_ != kNone) {
      Section& child = (*sections_)[openChild_];
      child.end = isChildBlock_ ? end : findParagraphEnd(layout_, child.body, end);
    }
    if (closesParent && openParent_ != kNone) (*sections_)[openParent_].end = end;
    openChild_ = kNone;
  }

 private:
  static constexpr size_t kNone = SIZE_MAX;

  const Layout& layout_;
  std::vector<Section>* sections_;
  size_t openParent_ = kNone, openChild_ = kNone;
  bool isChildBlock_ = false;
};

}  // namespace

// Unless `requiresAll`, skips unknown headers where they have no effect: before the first known section, and
// in MIMIC's template.
void SectionFinder::findHeaders(const Layout& layout, const SectionState& state, bool requiresAll,
                                SectionOutline& outline) const {
  const std::vector<Header>& headers = outline.headers;
  HeaderParser parser(lexicon_, layout, state.isResumed, outline.titleCache, outline.headers);
  bool isInTemplate = state.isInTemplate;
  parser.setIncludesUnknown(requiresAll || (state.seen.any() && !isInTemplate));
  const std::string_view text = layout.getText();
  const size_t wordCount = (text.size() + 63) / 64;
  // Where the parser expects underlines, any line may be an unknown header.
  bool hasUnderline = state.isResumed, skipsSentences = !hasUnderline && !requiresAll && state.seen.none();
  const size_t lastSentenceOffset = text.size() - std::min<size_t>(text.size(), 8);
  std::array<CueWord, kBatchWordCount> cues;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (size_t begin = 0; begin < wordCount; begin += kBatchWordCount) {
    size_t count = 0;
    withBytes64(layout.getSimd(), [&]<class Bytes64>() {
      const size_t end = std::min(wordCount, begin + kBatchWordCount);
      count = parser.isFlattened() ? findCues<Bytes64, true>(layout, begin, end, cues.data())
                                   : findCues<Bytes64, false>(layout, begin, end, cues.data());
    });
    for (const auto& [all, separated, base] : std::span(cues).first(count)) {
      for (uint64_t left = all; left != 0; left &= left - 1) {
        const int bit = std::countr_zero(left);
        const size_t offset = base + static_cast<size_t>(bit);
        // The masks of a truncated layout go on past its text.
        if (offset >= text.size()) return;
        // The most frequent cue is a sentence that opens a line.
        const char* const first = text.data() + offset;
        if (skipsSentences && offset - 1 < lastSentenceOffset && first[-1] == '\n' && isUpper(first[0]) &&
            !isUpper(first[1]) && first[1] != '.' && first[1] != ')' && !lexicon_.mayBeFirstWord({first, 8}))
          continue;
        const bool isFound = text[offset] == ':' ? parser.visitColon(offset)
                                                 : parser.visitChunk(offset, (separated >> bit & 1) != 0);
        if (!isFound) continue;
        hasUnderline = hasUnderline || headers.back().style.marker == Marker::kUnderline;
        skipsSentences = !hasUnderline;
        if (requiresAll || !headers.back().isKnown()) continue;
        isInTemplate = isInTemplate || lexicon_.getTraits(headers.back().entry->sections[0]).opensTemplate;
        parser.setIncludesUnknown(!isInTemplate);
      }
    }
  }
}

void SectionFinder::findSections(const Layout& layout, SectionState& state, SectionOutline& outline,
                                 std::vector<Section>* sections) const {
  const std::string_view text = layout.getText();
  std::vector<SectionSpan>& spans = outline.spans;
  std::vector<Header>& headers = outline.headers;
  spans.assign({{0, state.section}});
  headers.clear();
  if (!lexicon_.isEmpty()) findHeaders(layout, state, sections != nullptr, outline);
  SectionList list(layout, sections);
  for (size_t i = 0; i < headers.size(); ++i) {
    const Header& header = headers[i];
    state.isBodyEmpty = state.isBodyEmpty && header.previousEnd <= spans.back().begin;
    const uint8_t parent = state.section;
    const HeaderPlacement placement = placeHeader(lexicon_, std::span(headers).subspan(i), state);
    if (sections != nullptr) list.addSection(header, placement, parent);
    // The words of a sub-header are its parent's text, unless they repeat the parent's header.
    if (placement.isNested && (placement.section != parent || parent == kNoSection)) continue;
    spans.push_back({header.begin, kNoSection});
    spans.push_back({header.body, state.section});
  }
  const auto end = static_cast<uint32_t>(text.size());
  if (sections != nullptr) list.closeSections(end, true);
  state.isBodyEmpty = state.isBodyEmpty && measureGapBefore(text, end).edge <= spans.back().begin;
  state.isResumed = true;
  spans.push_back({end, kNoSection});
}

}  // namespace lexitail
