// The part of HeaderParser that reads forward from a chunk, for headers without a colon.

#include <algorithm>

#include "scan/ascii.h"
#include "scan/header_parser.h"

namespace lexitail {
namespace {

constexpr std::string_view kFullWidthColon = "\xEF\xBC\x9A";

// Whether `text` has no lower-case letter before a line break, a wide gap, a dash or a parenthesis.
bool isUpperCaseUntilSeparator(std::string_view text) {
  char previous = 0;
  for (const char c : text) {
    if (isLower(c) || c == ':') return false;
    if (c < ' ' || !isAscii(c) || c == '-' || c == '(' || (c == ' ' && previous == ' ')) break;
    previous = c;
  }
  return true;
}

// Whether the line that contains `offset` is short, and the next one starts like a rule.
bool isUnderlined(const Layout& layout, size_t offset) {
  const std::string_view text = layout.getText();
  const size_t end = layout.findLineEnd(offset, offset + kMaxTitleBytes);
  if (end + 3 >= text.size()) return false;
  const size_t next = end + (text[end + 1] == '\n' ? 2 : 1);
  return !isLetter(text[next]) && (text[next] == text[next + 1] || text[next] == '\xE2') &&
         isRule(text.substr(next, 6));
}

// The length, up to 64, of the letters at `text` and of the single spaces between them.
size_t measureWords(const char* text) {
  const BaselineBytes64 bytes(text);
  const uint64_t letters = bytes.matchRange('a', 'z') | bytes.matchRange('A', 'Z');
  return static_cast<size_t>(std::countr_one(letters | (bytes.matchByte(' ') & letters >> 1)));
}

}  // namespace

// Without a colon or an entry in the lexicon, only its typography distinguishes a header from a list item.
bool HeaderParser::isUnknownHeading(const Header& header) const {
  const HeaderStyle& style = header.style;
  if (style.separator == Separator::kDash) return style.casing == Casing::kUpper;
  if (style.separator == Separator::kColon) return true;
  if (style.marker == Marker::kHash || isEnclosing(style.marker)) return style.isBlock;
  if (!style.followsBlankLine && (header.previousEnd > 0 || isResumed_)) return false;
  if (style.marker == Marker::kUnderline) return true;
  const std::string_view next = text_.substr(measureGapAfter(text_, header.body).edge, 40);
  return isUpperCase(style.casing) && style.marker != Marker::kBullet && style.isBlock &&
         header.titleEnd - header.title > 3 && std::any_of(next.begin(), next.end(), isLower);
}

// A title that ends at a line break, a wide gap, a dash, a closing mark or a full-width colon.
void HeaderParser::parseHeading(const Start& start, const HeaderPrefix& prefix) {
  const size_t begin = start.offset + prefix.size;
  const std::string_view line = text_.substr(begin, kMaxTitleBytes + 4);
  size_t size = 0, separatorSize = 0;
  Separator separator = Separator::kNone;
  for (;; ++size) {
    size = std::min(line.size(), size + measureWords(line.data() + size));
    while (size < line.size() && isLetter(line[size])) ++size;
    if (size > kMaxTitleBytes) return;
    const std::string_view rest = line.substr(size);
    if (rest.empty() || startsWithLineBreak(rest)) break;
    if (rest[0] == ':' || isSentenceEnd(rest[0])) return;
    if (rest[0] == ' ' && rest.size() > 1 && isLetter(rest[1])) continue;
    if (isEnclosing(prefix.marker) && measureClosingMarks(rest) > 0) break;
    const Gap gap = measureGapAfter(text_, begin + size);
    const std::string_view next = text_.substr(gap.edge, 8);
    if (gap.lineBreakCount > 0 || next.empty()) break;
    if (next[0] == ':') return;
    const size_t dash = measureDash(next);
    // The hyphen of "Follow-up" has no space beside it.
    if (dash > 1 || (dash == 1 && gap.width < kLineWidth && measureWhitespace(next.substr(1)) > 0)) {
      separator = Separator::kDash;
      separatorSize = gap.edge + dash - begin - size;
    } else if (next.starts_with(kFullWidthColon)) {
      separator = Separator::kColon;
      separatorSize = gap.edge + kFullWidthColon.size() - begin - size;
    }
    if (separatorSize > 0 || gap.width >= kLineWidth) break;
  }
  if (size == 0 || line[size - 1] == ',') return;
  // Most lines that start like a title are prose.
  if (prefix.marker < Marker::kHash && separator == Separator::kNone && isLower(line[size - 1]) &&
      !lexicon_.mayEndTitle(line.substr(0, size)) && !isUnderlined(layout_, begin))
    return;
  auto header = parseTitle(start, prefix, begin + size, separator, includesUnknown_);
  // Alone on its line, a word in lower case is more likely wrapped prose.
  if (!header || (header->style.casing == Casing::kLower && prefix.marker <= Marker::kNumber)) return;
  completeHeader(*header, begin + size + separatorSize);
  // The colon of "**Allergies**: latex" is yet to come.
  const Gap gap = measureGapAfter(text_, header->body);
  if (gap.lineBreakCount == 0 && text_.substr(gap.edge).starts_with(':')) return;
  const HeaderStyle& style = header->style;
  const bool isSetApart = style.isBlock || separator != Separator::kNone || header->body > header->titleEnd ||
                          (style.casing == Casing::kUpper && !style.isInline);
  if (isSetApart && (header->isKnown() || isUnknownHeading(*header))) appendHeader(*header);
}

// "HISTORY OF PRESENT ILLNESS The patient": only its case separates the title from the body.
void HeaderParser::parseRunInHeading(const Start& start) {
  const std::string_view line = text_.substr(start.offset, kMaxTitleBytes);
  size_t size = 0;
  while (size < line.size() &&
         (isUpper(line[size]) || line[size] == ' ' || line[size] == '/' || line[size] == '&'))
    ++size;
  // A run that reaches a colon, a line break or a wide gap is a title of its own.
  if (size == line.size() || line[size] == ':' || startsWithLineBreak(line.substr(size)) ||
      line.substr(0, size).find("  ") != std::string_view::npos)
    return;
  // The run may include the body's first word, as in "A 45-year-old" and "CT of the chest".
  for (int attempt = 0; attempt < 2; ++attempt) {
    size = line.rfind(' ', size - 1);
    if (size == std::string_view::npos || size < 4) return;
    auto header = parseTitle(start, {}, start.offset + size, Separator::kNone, false);
    if (!header) continue;
    const bool isWord = header->wordCount == 1;
    if (attempt > 0 && isWord && line.find(' ', size + 1) > size + 2) return;
    // An emphasized phrase continues its sentence in lower case.
    const bool isSetApart =
        isWord ? isFlattened_ && start.boundary >= Boundary::kWideGap : start.boundary >= Boundary::kSentence;
    if (isLower(line[size + 1]) && !isSetApart) return;
    completeHeader(*header, header->titleEnd);
    header->style.isBlock = true;
    // It replaces an unknown heading at the same offset.
    if (getConsumedEnd() > start.offset) headers_.pop_back();
    return appendHeader(*header);
  }
}

// A shortcut for the most common header, which `visitColon` would find too: a known title that opens a line.
bool HeaderParser::parseKnownLabel(const Start& start, const HeaderPrefix& prefix) {
  const size_t end = layout_.findLineEnd(start.offset, start.offset + kMaxTitleBytes);
  const size_t colon = text_.substr(0, end).find(':', start.offset);
  if (colon == std::string_view::npos) return false;
  auto header = parseTitle(start, prefix, colon, Separator::kColon, false);
  if (!header) return false;
  completeHeader(*header, colon + 1);
  appendHeader(*header);
  return true;
}

bool HeaderParser::visitChunk(size_t start, bool followsWideGap) {
  if (start < getConsumedEnd()) return false;
  const char* const first = text_.data() + start;
  if (followsWideGap) lastChunk_ = start;
  // Punctuation that follows a placeholder.
  if (first[0] == ',' || first[0] == '.') return false;
  // These tests spare most chunks the call: a capitalized word, and a number that opens no list item.
  const bool hasNoPrefix = start + 2 < text_.size() &&
                           (isUpper(first[0]) ? isLower(first[1])
                                              : isDigit(first[0]) && first[1] != '.' && first[1] != ')' &&
                                                    first[2] != '.' && first[2] != ')');
  const HeaderPrefix prefix = hasNoPrefix ? HeaderPrefix() : parsePrefix(text_.substr(start));
  const size_t title = start + prefix.size;
  if (title + 1 >= text_.size()) return false;
  const bool startsUpper = isUpper(text_[title]) && isUpper(text_[title + 1]);
  // A title in upper case may run into its body.
  const bool mayBeKnown = startsUpper ? lexicon_.mayBeFirstWord(text_.substr(title))
                                      : lexicon_.mayStartTitle(text_.substr(title));
  if (!mayBeKnown) {
    if (!includesUnknown_) return false;
    const bool mayBeHeading = prefix.marker >= Marker::kHash ||
                              (startsUpper && isUpperCaseUntilSeparator(text_.substr(title, kMaxTitleBytes)));
    const bool expectsUnderline = headers_.empty() || hasUnderline_;
    if (!mayBeHeading && !(expectsUnderline && isUnderlined(layout_, title))) return false;
  }
  const Start analyzed = analyzeStart(start);
  const size_t headerCount = headers_.size();
  const bool isSeparated = analyzed.boundary >= Boundary::kWideGap;
  const bool startsUpperWord =
      startsUpper && prefix.size == 0 && title + 3 < text_.size() && isUpper(first[2]) && isUpper(first[3]);
  if (mayBeKnown && analyzed.boundary == Boundary::kLine && parseKnownLabel(analyzed, prefix)) return true;
  if (isSeparated || (startsUpperWord && analyzed.boundary == Boundary::kSentence))
    parseHeading(analyzed, prefix);
  if ((headers_.size() == headerCount || !headers_.back().isKnown()) && mayBeKnown && startsUpperWord &&
      (isFlattened_ || analyzed.boundary == Boundary::kLine))
    parseRunInHeading(analyzed);
  return headers_.size() > headerCount;
}

}  // namespace lexitail
