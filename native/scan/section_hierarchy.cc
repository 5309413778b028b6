#include "scan/section_hierarchy.h"

#include <algorithm>

namespace lexitail {
namespace {

// Bounds the look-ahead, so that time is linear in the number of headers.
constexpr size_t kLookaheadHeaderCount = 16;

uint8_t resolveSection(const Header& header, const SectionSet& seen) {
  if (!header.isKnown()) return kNoSection;
  const std::vector<uint8_t>& sections = header.entry->sections;
  const auto last = std::find_if(sections.rbegin(), sections.rend(), [&](uint8_t s) { return seen[s]; });
  return last.base() == sections.end() ? sections.back() : *last.base();
}

// "# Pneumonia: treated" is an item of a problem list, and "# Allergies" a Markdown heading.
bool isHeading(const HeaderStyle& style) {
  return style.marker == Marker::kHash ? style.separator == Separator::kNone : style.marker > Marker::kHash;
}

// Compares a header with that of the open section.
class HeaderComparison {
 public:
  HeaderComparison(const HeaderLexicon& lexicon, std::span<const Header> headers, const SectionState& state)
      : lexicon_(lexicon),
        header_(headers[0]),
        following_(headers.subspan(1, std::min(headers.size() - 1, kLookaheadHeaderCount))),
        state_(state),
        child_(header_.style),
        parent_(state.style) {}

  bool isPart() const { return isPartOfParent(header_) && !isPeerHeading(); }

  bool hasPeerStyle() const {
    const bool hasSameMarker = child_.marker == parent_.marker && child_.level == parent_.level;
    const bool hasSameSeparator = child_.separator == parent_.separator ||
                                  (child_.isBlock && (parent_.isBlock || isUpperCase(child_.casing)));
    return hasSameMarker && hasSameSeparator && (hasPeerCasing() || isPeerHeading());
  }

  bool isUnknownNested() const {
    if (state_.isInTemplate && state_.section != kNoSection) return true;
    if (isPeerHeading() || (isHeading(child_) && isHigherLevel())) return false;
    if (!hasPeerStyle() || isSubordinate()) return true;
    if (parent_.followsBlankLine && !child_.followsBlankLine) return true;
    // In "ALLERGIES:", a blank line and "NKDA", the last is the body.
    if (state_.isBodyEmpty && child_.separator == Separator::kNone) return true;
    // "HTN:" is more likely an item of a list.
    if (header_.titleEnd - header_.title <= 3 && !child_.followsBlankLine) return true;
    if (!state_.hasPeerStyleChild) return false;
    const bool precedesPart = !following_.empty() && isPartOfParent(following_[0]);
    if (child_.followsBlankLine) return state_.hasSpacedChild && precedesPart;
    return precedesPart || parent_.isBlock || parent_.followsBlankLine;
  }

  bool isKnownNested(uint8_t section) const {
    if (section == state_.section)
      return !isPeerHeading() && (state_.isBodyEmpty || !hasPeerStyle() || isSubordinate());
    const Nesting nesting = lexicon_.getTraits(state_.section).getNesting(section);
    if (nesting == Nesting::kNever || isPeerHeading()) return false;
    if (nesting == Nesting::kAlways || isListItem(lexicon_.getTraits(section))) return true;
    if (nesting == Nesting::kIfListItem) return false;
    if (state_.isInTemplate && !(header_.entry->isInTemplate && hasPeerStyle())) return true;
    if (nesting == Nesting::kIfInterrupting) return isSubordinate() && (state_.seen[section] || isEnclosed());
    const bool isProminent =
        child_.followsBlankLine &&
        (isUpperCase(child_.casing) || (child_.marker == Marker::kNumber && hasPeerStyle()));
    return isSubordinate() || (nesting == Nesting::kIfEnclosed && !isProminent && isEnclosed());
  }

 private:
  bool isPartOfParent(const Header& header) const {
    return header.entry != nullptr && header.entry->partOf[state_.section];
  }

  // Markup states the level of such a header.
  bool isPeerHeading() const {
    return isHeading(parent_) && child_.marker == parent_.marker && child_.level == parent_.level &&
           child_.separator == parent_.separator && child_.isBlock && child_.indent < parent_.indent + 2 &&
           isUpperCase(child_.casing) >= (parent_.casing == Casing::kUpper);
  }

  bool isHigherLevel() const {
    return child_.marker == Marker::kHash && parent_.marker == Marker::kHash && child_.level < parent_.level;
  }

  bool hasPeerCasing() const {
    // An abbreviation is in upper case in any style.
    if (parent_.casing == Casing::kAbbreviation && !isUpperCase(child_.casing))
      return child_.casing == Casing::kTitle || child_.followsBlankLine;
    if (isUpperCase(parent_.casing) || isUpperCase(child_.casing))
      return isUpperCase(parent_.casing) && isUpperCase(child_.casing);
    return child_.casing != Casing::kSentence || parent_.casing != Casing::kTitle;
  }

  // Whether the header is less prominent than that of the open section.
  bool isSubordinate() const {
    if ((child_.isInline && !parent_.isInline) || child_.indent >= parent_.indent + 2) return true;
    if (child_.marker == Marker::kNone && (isHeading(parent_) || parent_.marker == Marker::kNumber))
      return true;
    if (parent_.casing == Casing::kUpper && !isUpperCase(child_.casing))
      return !child_.isBlock || !child_.followsBlankLine;
    if (child_.isBlock) return false;
    if (!child_.followsBlankLine) return parent_.isBlock || parent_.followsBlankLine;
    // Where bodies start on the line of their header, one that is a list still starts on the next.
    const bool mayBePeer = parent_.separator == Separator::kColon && !state_.isBodyEmpty &&
                           (state_.hasInlineBodies || isUpperCase(child_.casing));
    return parent_.isBlock && !mayBePeer;
  }

  // Whether a known title is an item or a phrase of the open section's text.
  bool isListItem(const SectionTraits& traits) const {
    // The open header is then the title of the note.
    if (traits.isMajor && state_.isBodyEmpty && child_.isBlock) return false;
    if (child_.isInline && !parent_.isInline)
      return child_.casing == Casing::kLower || (!traits.isMajor && !isUpperCase(child_.casing));
    if (child_.casing == Casing::kLower && parent_.casing != Casing::kLower && child_.isInline) return true;
    if (child_.marker == Marker::kHash && parent_.marker == Marker::kHash)
      return child_.level > parent_.level;
    if (child_.marker != Marker::kNone) {
      const bool isPeer = child_.marker == parent_.marker && child_.level == parent_.level &&
                          child_.indent < parent_.indent + 2;
      return !isPeer && !isHeading(child_) && !(isUpperCase(child_.casing) && child_.isBlock);
    }
    // "Allergies", "Allergies - seasonal" or "PE" in a list of conditions.
    const bool mayBeCondition = child_.casing == Casing::kWord || header_.titleEnd - header_.title == 2;
    return mayBeCondition && child_.separator != Separator::kColon && !child_.followsBlankLine &&
           (child_.separator != parent_.separator ||
            isUpperCase(child_.casing) != isUpperCase(parent_.casing));
  }

  // Whether the next section that cannot be nested here is part of the patient's history. Vital signs and
  // results come after the history, so those before it belong to the open section.
  bool isEnclosed() const {
    for (const Header& header : following_) {
      const uint8_t section = resolveSection(header, state_.seen);
      if (section != kNoSection &&
          lexicon_.getTraits(state_.section).getNesting(section) <= Nesting::kIfListItem)
        return lexicon_.getTraits(section).isHistory;
    }
    return false;
  }

  const HeaderLexicon& lexicon_;
  const Header& header_;
  const std::span<const Header> following_;
  const SectionState& state_;
  const HeaderStyle &child_, &parent_;
};

void openSection(const SectionTraits& traits, uint8_t section, const HeaderStyle& style,
                 SectionState& state) {
  state.section = section;
  state.style = style;
  state.hasHeader = true;
  state.isBodyEmpty = true;
  state.hasPeerStyleChild = false;
  if (style.casing == Casing::kAbbreviation && state.hasUpperCaseHeaders) state.style.casing = Casing::kUpper;
  if (section == kNoSection) return;
  state.seen.set(section);
  state.hasUpperCaseHeaders = state.style.casing == Casing::kUpper;
  state.hasInlineBodies = state.hasInlineBodies || (!style.isBlock && !traits.isAdministrative);
}

}  // namespace

HeaderPlacement placeHeader(const HeaderLexicon& lexicon, std::span<const Header> headers,
                            SectionState& state) {
  const Header& header = headers[0];
  const HeaderComparison comparison(lexicon, headers, state);
  HeaderPlacement placement{resolveSection(header, state.seen), false, comparison.isPart()};
  if (placement.isPart) {
    placement = {kNoSection, true, true};
  } else if (placement.section != kNoSection) {
    placement.isNested = state.section != kNoSection && comparison.isKnownNested(placement.section);
    state.isInTemplate = state.isInTemplate || lexicon.getTraits(header.entry->sections[0]).opensTemplate;
  } else {
    placement.isNested = state.hasHeader && comparison.isUnknownNested();
  }
  if (!placement.isNested) {
    openSection(lexicon.getTraits(placement.section), placement.section, header.style, state);
    return placement;
  }
  if (comparison.hasPeerStyle()) {
    state.hasPeerStyleChild = true;
    state.hasSpacedChild = header.style.followsBlankLine;
  }
  state.isBodyEmpty = false;
  return placement;
}

}  // namespace lexitail
