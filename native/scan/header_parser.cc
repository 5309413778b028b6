#include "scan/header_parser.h"

#include <algorithm>
#include <utility>

#include "scan/ascii.h"

namespace lexitail {
namespace {

// From the start of a line to a header's colon, or along a rule.
constexpr size_t kMaxHeaderBytes = 160;
// A flattened text may still have a line break for each of this many bytes, as after a title.
constexpr size_t kFlattenedLineBytes = 1000;
// A line of this many bytes may have been wrapped.
constexpr size_t kWrappedLineBytes = 50;
bool isTextFlattened(const Layout& layout) {
  const std::string_view text = layout.getText();
  const std::span breaks = layout.getLineBreaks();
  const auto first = std::lower_bound(breaks.begin(), breaks.end(), measureGapAfter(text, 0).edge);
  const auto last = std::lower_bound(first, breaks.end(), measureGapBefore(text, text.size()).edge);
  return static_cast<size_t>(last - first) <= text.size() / kFlattenedLineBytes;
}

constexpr bool isWordByte(char c) { return isLetter(c) || !isAscii(c); }

}  // namespace

HeaderParser::HeaderParser(const HeaderLexicon& lexicon, const Layout& layout, bool isResumed,
                           TitleCache& titleCache, std::vector<Header>& headers)
    : lexicon_(lexicon),
      layout_(layout),
      text_(layout.getText()),
      isResumed_(isResumed),
      isFlattened_(isTextFlattened(layout)),
      titleCache_(titleCache),
      headers_(headers) {}

HeaderParser::Start HeaderParser::analyzeStart(size_t offset) const {
  const Gap gap = measureGapBefore(text_, offset);
  if (gap.lineBreakCount > 0 || (gap.edge == 0 && !isResumed_)) return {offset, gap, Boundary::kLine};
  if (gap.width >= kLineWidth) return {offset, gap, Boundary::kWideGap};
  // Some exports replace each line break with a comma.
  const char last = gap.edge == 0 ? '.' : text_[gap.edge - 1];
  if (isSentenceEnd(last) || last == ':' || last == '|' || (last == ',' && gap.width == 0))
    return {offset, gap, Boundary::kSentence};
  if (last == '/' || last == '&') return {offset, gap, Boundary::kConjunction};
  const size_t wordEnd = gap.edge - (last == ',' ? 1 : 0);
  size_t word = wordEnd;
  while (word > 0 && wordEnd - word < kMaxTitleBytes && isUpper(text_[word - 1])) --word;
  // In "ALLERGIES: NKDA MEDICATIONS:", the word is a body and not the start of a longer title.
  const bool isBody = !headers_.empty() && headers_.back().isKnown() && word == getConsumedEnd() + 1 &&
                      text_[word - 1] == ' ';
  return {offset, gap, wordEnd - word > 1 && !isBody ? Boundary::kUpperCaseWord : Boundary::kWord};
}

// Builds a header whose title runs from the prefix to `end`. `completeHeader` must follow.
std::optional<Header> HeaderParser::parseTitle(const Start& start, const HeaderPrefix& prefix, size_t end,
                                               Separator separator, bool allowsUnknown) const {
  const size_t begin = start.offset + prefix.size;
  if (begin >= end) return std::nullopt;
  std::string_view title = text_.substr(begin, end - begin);
  if (!isLetter(title.back())) title = trimClosingMarks(title);
  if (title.empty() || title.size() > kMaxTitleBytes) return std::nullopt;
  if (!isWordByte(title[0]) && !isDigit(title[0]) && title[0] != '_') return std::nullopt;
  Header header{};
  const auto [entry, shape] = titleCache_.lookUpTitle(lexicon_, title);
  header.entry = entry;
  if (!allowsUnknown && !header.isKnown()) return std::nullopt;
  if (header.isKnown() && ((header.entry->requiresColon && separator != Separator::kColon) ||
                           (header.entry->requiresCapital && shape.casing == Casing::kLower)))
    return std::nullopt;
  if (header.entry == nullptr ? !shape.isPlausible : !header.isKnown() && shape.casing == Casing::kLower)
    return std::nullopt;

  header.begin = static_cast<uint32_t>(start.offset);
  header.title = static_cast<uint32_t>(begin);
  header.titleEnd = static_cast<uint32_t>(begin + title.size());
  header.previousEnd = static_cast<uint32_t>(start.gap.edge);
  header.wordCount = shape.wordCount;
  const bool startsLine = start.boundary == Boundary::kLine;
  header.style = {
      .marker = prefix.marker,
      .level = prefix.level,
      .casing = shape.casing,
      .separator = separator,
      .indent = static_cast<uint8_t>(startsLine ? std::min(start.gap.width, 99U) : 0),
      .followsBlankLine =
          start.gap.lineBreakCount > 1 || (isFlattened_ && start.gap.width >= kBlankLineWidth),
      .isInline = !startsLine && !isFlattened_,
  };
  // A lower-case line under a long, unfinished one is wrapped prose.
  if (shape.casing == Casing::kLower && prefix.marker == Marker::kNone && start.gap.lineBreakCount == 1 &&
      start.gap.edge > kWrappedLineBytes && isLower(text_[start.gap.edge - 1]) &&
      !layout_.findLineStart(start.gap.edge, start.gap.edge - kWrappedLineBytes))
    header.style.isInline = true;
  return isAllowedAt(header, start.boundary) ? std::optional(header) : std::nullopt;
}

// The less that sets a header apart from the preceding text, the more its own style must.
bool HeaderParser::isAllowedAt(const Header& header, Boundary boundary) const {
  const HeaderStyle& style = header.style;
  if (boundary == Boundary::kLine || boundary == Boundary::kConjunction) return boundary == Boundary::kLine;
  if (!header.isKnown())
    return boundary == Boundary::kWideGap || (boundary == Boundary::kSentence && isUpperCase(style.casing));
  if (style.separator != Separator::kColon && !isFlattened_ && !isUpperCase(style.casing)) return false;
  if (boundary >= Boundary::kSentence) return style.casing != Casing::kLower || isFlattened_;
  if (boundary == Boundary::kUpperCaseWord) return style.casing == Casing::kTitle;
  if (isUpperCase(style.casing) || style.casing == Casing::kTitle) return true;
  // One capitalized word must not end a longer title, as in "Seasonal Allergies:".
  size_t word = header.previousEnd;
  while (word > 0 && header.previousEnd - word < kMaxTitleBytes && isWordByte(text_[word - 1])) --word;
  return isFlattened_ && style.casing != Casing::kLower && !isUpper(text_[word]);
}

void HeaderParser::completeHeader(Header& header, size_t separatorEnd) const {
  size_t body = separatorEnd;
  if (isEnclosing(header.style.marker) ||
      text_.substr(header.begin, header.title - header.begin).ends_with("**"))
    body += measureClosingMarks(text_.substr(body, kMaxHeaderBytes));
  const Gap gap = measureGapAfter(text_, body);
  header.body = static_cast<uint32_t>(body);
  header.style.isBlock =
      gap.lineBreakCount > 0 || gap.edge == text_.size() || (isFlattened_ && gap.width >= kLineWidth);
  if (gap.lineBreakCount == 1 && gap.edge < text_.size() && !isLetter(text_[gap.edge]))
    absorbRules(header, gap.edge);
}

// Extends a header over an underline at `nextText`, and then over a rule above it.
void HeaderParser::absorbRules(Header& header, size_t nextText) const {
  const auto getLine = [&](size_t begin, size_t end) { return text_.substr(begin, end - begin); };
  size_t end = layout_.findLineEnd(nextText, nextText + 3 * kMaxHeaderBytes);
  while (end > nextText && end < text_.size() && (text_[end] & 0xC0) == 0x80) --end;
  if (!isRule(getLine(nextText, end))) return;
  header.body = static_cast<uint32_t>(end);
  if (header.style.marker == Marker::kNone) header.style.marker = Marker::kUnderline;
  const size_t above = header.previousEnd;
  if (header.style.followsBlankLine || above <= getConsumedEnd()) return;
  const auto line =
      layout_.findLineStart(above, std::max(getConsumedEnd(), above - std::min(above, 3 * kMaxHeaderBytes)));
  if (!line || !isRule(getLine(*line, above))) return;
  header.begin = static_cast<uint32_t>(measureGapAfter(text_, *line).edge);
  header.previousEnd = static_cast<uint32_t>(measureGapBefore(text_, *line).edge);
  header.style.followsBlankLine = true;
}

std::optional<Header> HeaderParser::parseLabel(size_t begin, size_t colon, bool allowsUnknown) const {
  const HeaderPrefix prefix = parsePrefix(text_.substr(begin, colon - begin));
  if (!allowsUnknown && !lexicon_.mayStartTitle(text_.substr(begin + prefix.size))) return std::nullopt;
  return parseTitle(analyzeStart(begin), prefix, colon, Separator::kColon, allowsUnknown);
}

// Tries each word of the clause that ends at `colon` as the start of a title, the longest title first.
std::optional<Header> HeaderParser::parseInlineLabel(size_t earliest, size_t colon,
                                                     bool allowsUnknown) const {
  size_t begin = colon;
  while (begin > earliest && !isSentenceEnd(text_[begin - 1]) && text_[begin - 1] != '\n') --begin;
  for (; begin < colon; ++begin) {
    if (text_[begin] == ' ' || text_[begin] == '\t' || text_[begin] == ',') continue;
    const char previous = begin == 0 ? ' ' : text_[begin - 1];
    if (previous != ' ' && previous != '\t' && previous != ',' && previous != ':' && previous != '|' &&
        !isSentenceEnd(previous))
      continue;
    auto header = parseLabel(begin, colon, allowsUnknown);
    if (header || allowsUnknown) return header;
  }
  return std::nullopt;
}

bool HeaderParser::visitColon(size_t colon) {
  const size_t earliest =
      std::max(std::exchange(afterColon_, colon + 1), colon - std::min(colon, kMaxHeaderBytes));
  if (colon == earliest || colon < getConsumedEnd()) return false;
  // A time or a ratio.
  if (isDigit(text_[colon - 1]) && colon + 1 < text_.size() && isDigit(text_[colon + 1])) return false;
  const bool mayBeKnown = lexicon_.mayEndTitle(text_.substr(0, colon));
  if (!mayBeKnown && !includesUnknown_ && !isDigit(text_[colon - 1])) return false;

  const auto lineStart = layout_.findLineStart(colon, earliest);
  const size_t line = lineStart ? measureGapAfter(text_, *lineStart).edge : colon;
  const size_t free = std::max({earliest, getConsumedEnd(), lineStart ? line : 0});
  const bool hasWideGap = lastChunk_ >= free && lastChunk_ != line && lastChunk_ > 0;
  std::optional<Header> header;
  if (lineStart && (mayBeKnown || isDigit(text_[colon - 1]))) header = parseLabel(line, colon, false);
  // In "HISTORY  OF PRESENT ILLNESS:", the first word looked like a header.
  while (header && !headers_.empty() && headers_.back().body > line) headers_.pop_back();
  if (!header && mayBeKnown && hasWideGap) header = parseLabel(lastChunk_, colon, false);
  if (!header && mayBeKnown) header = parseInlineLabel(hasWideGap ? lastChunk_ : free, colon, false);
  if (!header && includesUnknown_) {
    if (lineStart && line == free && !(hasWideGap && isFlattened_)) header = parseLabel(line, colon, true);
    if (!header && hasWideGap) header = parseLabel(lastChunk_, colon, true);
    if (!header && isUpper(text_[colon - 1])) header = parseInlineLabel(free, colon, true);
  }
  if (!header) return false;
  completeHeader(*header, colon + 1);
  appendHeader(*header);
  return true;
}

}  // namespace lexitail
