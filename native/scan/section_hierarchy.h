#pragma once

// Decides whether a header opens a section or a sub-section. docs/sections.md states the rules.

#include <span>

#include "scan/header_parser.h"
#include "scan/section.h"

namespace lexitail {

// How far a note has been read. It carries over from one piece of a long note to the next.
struct SectionState {
  SectionSet seen;                 // the sections opened so far, at the top level
  uint8_t section = kNoSection;    // the open one
  HeaderStyle style;               // of its header
  bool hasHeader = false;          // it has a header, known or not
  bool isBodyEmpty = false;        // no text has followed that header yet
  bool hasPeerStyleChild = false;  // it has a sub-header in its own marker, case and separator
  bool hasSpacedChild = false;     // the last of those followed a blank line
  bool hasInlineBodies = false;    // some section's body started on the line of its header
  bool hasUpperCaseHeaders = false;
  bool isInTemplate = false;  // the note is one of MIMIC's discharge summaries
  bool isResumed = false;     // the text continues an earlier piece, and so does not begin a line
};

struct HeaderPlacement {
  uint8_t section;  // kNoSection if the header is unknown
  bool isNested;
  bool isPart;  // a usual sub-header of its parent
};

// Places `headers[0]` and updates `state`. The other headers are those that follow it.
HeaderPlacement placeHeader(const HeaderLexicon& lexicon, std::span<const Header> headers,
                            SectionState& state);

}  // namespace lexitail
