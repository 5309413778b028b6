#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "scan/header_parser.h"
#include "scan/layout.h"
#include "scan/section.h"
#include "scan/section_hierarchy.h"

namespace lexitail {

// By section: 1 + its index in a list of chosen sections, or 0 if it is not there.
using SectionRanks = std::array<uint32_t, SectionSet().size()>;

inline SectionRanks rankSections(const std::vector<uint8_t>& chosen) {
  SectionRanks ranks{};
  for (uint32_t i = 0; i < chosen.size(); ++i) ranks[chosen[i]] = i + 1;
  return ranks;
}

// The text from `begin` to the next span lies in `section`.
struct SectionSpan {
  uint32_t begin;
  uint8_t section;
};

// The result for one text. A thread reuses it with one finder, to keep its memory.
struct SectionOutline {
  // They alternate between text and a header. The first begins at 0 and the last at the text's end.
  std::vector<SectionSpan> spans;
  std::vector<Header> headers;
  TitleCache titleCache;
};

// Follows the headers of a note. Threads may share one.
class SectionFinder {
 public:
  // See HeaderLexicon.
  explicit SectionFinder(const std::vector<std::vector<std::string>>& spellings,
                         std::vector<SectionTraits> traits = {})
      : lexicon_(spellings, std::move(traits)) {}

  // Replaces `outline`. If `sections` is not null, appends the sections and sub-sections that start in the
  // text.
  void findSections(const Layout& layout, SectionState& state, SectionOutline& outline,
                    std::vector<Section>* sections = nullptr) const;

 private:
  void findHeaders(const Layout& layout, const SectionState& state, bool requiresAll,
                   SectionOutline& outline) const;

  HeaderLexicon lexicon_;
};

}  // namespace lexitail
