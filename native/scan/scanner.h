#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "scan/layout.h"
#include "scan/sections.h"

namespace lexitail {

struct ScanOptions {
  Folding folding;
  Simd simd;
  SectionFinder sections;
};

// The chunks under one header.
struct Passage {
  uint8_t section;
  std::span<const uint32_t> starts;
  // In "HPI:Patient" the chunk belongs to the header, yet its end is the section's first word. This holds
  // the start of that end, or nothing.
  std::span<const uint32_t> afterColon;
};

// Reads text into passages of chunks, on one thread.
class Scanner {
 public:
  explicit Scanner(const ScanOptions& options)
      : sections_(options.sections), layout_(options.folding, options.simd) {}

  // Calls `visit(passage)` for each in order. `text` is as Layout takes it. If `sections` is not
  // null, the sections and sub-sections that start in `text` are appended.
  template <class Visit>
  void scanText(std::string_view text, SectionState& state, const Visit& visit,
                std::vector<Section>* sections = nullptr) {
    layout_.loadText(text);
    sections_.findSections(layout_, state, outline_, sections);
    const std::vector<SectionSpan>& spans = outline_.spans;
    std::span starts = layout_.getChunkStarts();
    for (size_t i = 0; i + 1 < spans.size(); ++i) {
      const auto end = std::lower_bound(starts.begin(), starts.end(), spans[i + 1].begin);
      const auto count = static_cast<size_t>(end - starts.begin());
      const uint32_t& begin = spans[i].begin;
      const bool startsInChunk = i > 0 && i % 2 == 0 && (count == 0 || starts[0] != begin);
      const size_t joinedSize = startsInChunk ? layout_.getChunks().getChunk(begin).size() : 0;
      const bool joined = joinedSize > 0 && begin + joinedSize <= spans[i + 1].begin;
      visit(Passage{spans[i].section, starts.first(count), {&begin, joined ? 1U : 0U}});
      starts = starts.subspan(count);
    }
  }

  // Of the text being scanned.
  const Layout& getLayout() const { return layout_; }

 private:
  const SectionFinder& sections_;
  Layout layout_;
  SectionOutline outline_;
};

}  // namespace lexitail
