#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "scan/header_lexicon.h"
#include "scan/header_syntax.h"
#include "scan/layout.h"
#include "scan/title_cache.h"

namespace lexitail {

// A header whose level in the hierarchy is not yet decided. Offsets are as in `Section`.
struct Header {
  bool isKnown() const { return entry != nullptr && !entry->sections.empty(); }

  uint32_t begin, title, titleEnd, body;
  uint32_t previousEnd;  // the end of the text before it, or 0
  uint8_t wordCount;
  HeaderStyle style;
  const TitleEntry* entry;  // null if the lexicon lacks the title
};

// Recognizes the headers of one text, at the offsets that its caller proposes in ascending order.
class HeaderParser {
 public:
  // If `isResumed`, the text continues an earlier piece of its note.
  HeaderParser(const HeaderLexicon& lexicon, const Layout& layout, bool isResumed, TitleCache& titleCache,
               std::vector<Header>& headers);

  // Tries a header without a colon at the chunk at `start`. Returns whether it appended one.
  bool visitChunk(size_t start, bool followsWideGap);
  // The same for a header that ends at `colon`.
  bool visitColon(size_t colon);

  bool isFlattened() const { return isFlattened_; }

  // Whether to report more than the headers of known sections. It starts as true.
  void setIncludesUnknown(bool includesUnknown) { includesUnknown_ = includesUnknown; }

 private:
  // The spaces that stand for a line break and for a blank line in a flattened text.
  static constexpr unsigned kLineWidth = 2, kBlankLineWidth = 3;

  // What precedes a header, in ascending order of evidence.
  enum class Boundary : uint8_t { kConjunction, kUpperCaseWord, kWord, kSentence, kWideGap, kLine };

  struct Start {
    size_t offset;
    Gap gap;
    Boundary boundary;
  };

  Start analyzeStart(size_t offset) const;
  std::optional<Header> parseTitle(const Start& start, const HeaderPrefix& prefix, size_t end,
                                   Separator separator, bool allowsUnknown) const;
  std::optional<Header> parseLabel(size_t begin, size_t colon, bool allowsUnknown) const;
  std::optional<Header> parseInlineLabel(size_t earliest, size_t colon, bool allowsUnknown) const;
  bool parseKnownLabel(const Start& start, const HeaderPrefix& prefix);
  void parseHeading(const Start& start, const HeaderPrefix& prefix);
  void parseRunInHeading(const Start& start);
  bool isAllowedAt(const Header& header, Boundary boundary) const;
  bool isUnknownHeading(const Header& header) const;
  void completeHeader(Header& header, size_t separatorEnd) const;
  void absorbRules(Header& header, size_t nextText) const;
  void appendHeader(const Header& header) {
    headers_.push_back(header);
    hasUnderline_ = hasUnderline_ || header.style.marker == Marker::kUnderline;
  }
  size_t getConsumedEnd() const { return headers_.empty() ? 0 : headers_.back().body; }

  const HeaderLexicon& lexicon_;
  const Layout& layout_;
  const std::string_view text_;
  const bool isResumed_;
  const bool isFlattened_;  // the text has lost its line breaks, so runs of spaces stand for them
  TitleCache& titleCache_;
  std::vector<Header>& headers_;
  size_t lastChunk_ = 0;  // the last offset given to `visitChunk` that follows more than one space
  size_t afterColon_ = 0;
  bool includesUnknown_ = true;
  bool hasUnderline_ = isResumed_;  // some header had one, or may have had in an earlier piece
};

}  // namespace lexitail
