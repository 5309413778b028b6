#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scan/dictionary.h"

namespace lexitail {

using SectionSet = std::bitset<256>;

inline constexpr size_t kMaxTitleBytes = 80;

// When a known header is a sub-header of the open section. Each value also nests where the preceding one
// does. lib/text/section-hierarchy.ts describes and assigns them.
enum class Nesting : uint8_t { kNever, kIfListItem, kIfInterrupting, kIfSubordinate, kIfEnclosed, kAlways };

// How a section relates to the others.
struct SectionTraits {
  Nesting getNesting(uint8_t child) const {
    return child < nesting.size() ? nesting[child] : Nesting::kNever;
  }

  std::vector<Nesting> nesting;             // by the child's section number
  std::vector<std::string> parts;           // the titles of its usual sub-headers
  std::vector<std::string> customTitles;    // the user's, which override any other use of a title
  std::vector<std::string> templateTitles;  // its titles in MIMIC's discharge summaries
  bool isMajor = false;
  bool isHistory = false;
  bool isAdministrative = false;
  bool opensTemplate = false;  // only MIMIC's discharge summaries have it
};

// What the lexicon has for one title.
struct TitleEntry {
  // Several only for a masked title, which means the one after the last of them that the note has had.
  std::vector<uint8_t> sections;
  SectionSet partOf;
  bool requiresColon = false;
  bool requiresCapital = false;
  bool isInTemplate = false;
};

// Looks up titles regardless of case, Latin-1 accents, punctuation, parenthesized text, "and" and "the".
class HeaderLexicon {
 public:
  // `spellings` and `traits` are those of sections 1, 2, ... In a spelling, `___` is a masked word, a final
  // colon is required in the note, and so is an initial capital. Only a masked spelling may be in several
  // sections.
  HeaderLexicon(const std::vector<std::vector<std::string>>& spellings, std::vector<SectionTraits> traits);

  bool isEmpty() const { return entries_.empty(); }
  const SectionTraits& getTraits(uint8_t section) const { return traits_[section]; }
  // Returns null if there is no entry.
  const TitleEntry* findTitle(std::string_view title) const;

  // Filters with no false negatives, for the titles of sections: whether the first word of `text` may start
  // one, whether its first two may, and whether its last word may end one.
  bool mayBeFirstWord(std::string_view text) const;
  bool mayStartTitle(std::string_view text) const;
  bool mayEndTitle(std::string_view text) const;

 private:
  static constexpr int kFilterBits = 15;

  TitleEntry* addTitle(std::string_view spelling, bool isSection);

  Dictionary keys_;
  std::vector<TitleEntry> entries_;  // by the id in `keys_`
  std::vector<SectionTraits> traits_;
  std::bitset<size_t{1} << kFilterBits> firstWordFilter_, wordPairFilter_, lastWordFilter_;
};

}  // namespace lexitail
