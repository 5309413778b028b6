#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace lexitail {

// Sections are numbered from 1. This is for headers, and for text under none that the lexicon knows.
inline constexpr uint8_t kNoSection = 0;

// A header and the text under it, in bytes from the note's start. A section's sub-sections follow it in a
// list, and lie within its `body` to `end`.
struct Section {
  uint32_t header;           // the header's start, including any number, bullet or frame
  uint32_t title, titleEnd;  // the header's words
  uint32_t body;             // the header's end, after any colon or frame; in "FH:gout" it is inside a chunk
  uint32_t end;
  uint8_t number;       // kNoSection if the header is unknown
  uint8_t parent;       // the `number` of the enclosing section, or kNoSection at the top level
  bool isPart = false;  // an unknown header that is usual in its parent, as "HEENT" is in an exam
};

// Appends the sections of one note as `SectionReader` in lib/text/section-reader.ts reads them.
void encodeSections(std::string_view text, std::span<const Section> sections, std::vector<double>& values);

}  // namespace lexitail
