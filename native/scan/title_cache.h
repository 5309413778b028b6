#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "runtime/hash.h"
#include "scan/header_lexicon.h"
#include "scan/header_syntax.h"

namespace lexitail {

struct TitleAnalysis {
  const TitleEntry* entry;  // null if the lexicon lacks the title
  TitleShape shape;
};

// Remembers the analysis of recent titles, since a corpus repeats few. It serves one thread and one lexicon.
class TitleCache {
 public:
  // `title` is not empty, and is followed by 8 readable bytes.
  TitleAnalysis lookUpTitle(const HeaderLexicon& lexicon, std::string_view title) {
    if (title.size() > kMaxKeyBytes) return {lexicon.findTitle(title), analyzeTitle(title)};
    if (slots_.empty()) slots_.resize(size_t{1} << kSlotBits);
    const uint64_t ends = title.size() < 8 ? loadWord(title.data()) << (64 - 8 * title.size())
                                           : loadWord(title.data()) + 3 * loadWord(&title[title.size() - 8]);
    Slot& slot = slots_[(ends ^ (ends >> 29) ^ title.size()) * 0x9E3779B97F4A7C15 >> (64 - kSlotBits)];
    if (std::string_view(slot.key.data(), slot.size) != title) {
      slot.size = static_cast<uint8_t>(title.copy(slot.key.data(), kMaxKeyBytes));
      slot.analysis = {lexicon.findTitle(title), analyzeTitle(title)};
    }
    return slot.analysis;
  }

 private:
  static constexpr size_t kMaxKeyBytes = 47;
  static constexpr int kSlotBits = 10;

  struct Slot {
    std::array<char, kMaxKeyBytes> key;
    uint8_t size;
    TitleAnalysis analysis;
  };

  std::vector<Slot> slots_;
};

}  // namespace lexitail
