#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "labelling/piece_table.h"

namespace lexitail::labelling {

// In the order of LABELS in lib/labelling/mention.ts.
enum class Label : uint8_t { kPositive, kNegated, kIrrelevant };

struct Mention {
  bool hasContext(Context context) const { return cues[context].kind != Cue::Kind::kNone; }
  // Whether the mention does not attribute the condition to the patient, regardless of its other contexts.
  bool isDenied() const {
    return !isPositive() && (hasContext(kNegated) || hasContext(kFamily) || hasContext(kIrrelevant));
  }
  bool isPositive() const { return label == Label::kPositive; }

  TokenRange words;
  uint32_t term;
  bool isStemMatch;
  double value = NAN;  // of a measure
  uint8_t section = kNoSection;
  Label label = Label::kPositive;
  std::array<Cue, kContextCount> cues{};
};

// Finds the terms and measures in a note, without their contexts. Not thread-safe.
class TermFinder {
 public:
  TermFinder(const Rules& rules, const PieceTable& pieces) : rules_(rules), pieces_(pieces) {}

  // Replaces `mentions`, and sorts them by first token.
  void findMentions(std::string_view text, std::span<const Token> tokens, std::vector<Mention>& mentions);

 private:
  // The end of a category's last mention, and its irrelevant-term match that ends last.
  struct CategoryState {
    uint32_t mentionEnd = 0;
    uint32_t affixBegin = kNoWord;  // of its last mention with an affix, which `mentionEnd` omits
    Cue irrelevant;
  };

  // A position in a chunk, in bytes from the note's start and in UTF-16 units from the chunk's.
  struct ChunkCursor {
    size_t chunkOffset = 0, offset = 0;
    uint32_t units = 0;
  };

  void appendMentionsAt(uint32_t begin, std::vector<Mention>& mentions);
  size_t findStemOffset(const Token& token);
  bool isUpperCase(uint32_t token);
  bool hasAcronymCase(uint32_t acronyms, TokenRange words);

  const Rules& rules_;
  const PieceTable& pieces_;
  std::string_view text_;
  std::span<const Token> tokens_;
  ChunkCursor cursor_;
  std::vector<Mention> matches_;
  std::vector<CategoryState> categoryStates_;
};

}  // namespace lexitail::labelling
