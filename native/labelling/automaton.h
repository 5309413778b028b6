#pragma once

#include <span>
#include <string>
#include <vector>

#include "labelling/token.h"
#include "scan/dictionary.h"

namespace lexitail::labelling {

// The elements [begin, end) of `AutomatonTables::lists`.
struct ListRange {
  uint32_t begin, end;
};

// A state of a nondeterministic automaton over tokens. It has no cycles, so a match has a bounded length.
struct Node {
  // Begins with PATTERN_SYMBOLS of lib/lexicon/pattern.ts.
  enum class Kind : uint8_t {
    kAnyWord,
    kContentWord,
    kNumeral,
    kClauseStart,
    kClauseEnd,
    kAfterComma,
    kAfterSeparator,
    kAfterHyphen,
    kWord,    // `argument` is a local word id
    kSet,     // `argument` is the index of a set
    kAccept,  // `argument` is the index of a rule
  };

  // Returns the marks that satisfy a boundary, or 0 for another kind of node.
  static constexpr uint32_t getBoundaryMarks(Kind kind) {
    switch (kind) {
      case Kind::kClauseStart:
        return kEndsClause | kColon | kOpenBracket;
      case Kind::kClauseEnd:
        return kEndsClause | kOpenBracket | kCloseBracket | kCell;
      case Kind::kAfterComma:
        return kComma;
      case Kind::kAfterSeparator:
        return kSeparatesField;
      case Kind::kAfterHyphen:
        return kJoined;
      default:
        return 0;
    }
  }

  Kind getKind() const { return static_cast<Kind>(kind); }

  uint32_t kind, argument;
  ListRange successors;
};

inline constexpr uint32_t kAllCategories = kNoWord;

// What a match of a pattern means.
struct TriggerRule {
  uint32_t context, role;
  uint32_t category;  // or kAllCategories
};

// The output of lib/labelling/automaton.ts.
struct AutomatonTables {
  std::string words;              // one per line; a word's line index is its local id
  std::vector<uint32_t> classes;  // by local id
  std::vector<Node> nodes;
  std::vector<uint32_t> lists;  // the successors of nodes, and the local ids in sets
  std::vector<ListRange> sets;
  std::vector<uint32_t> starts;
  std::vector<TriggerRule> rules;
};

// The trigger patterns and word classes of a language or a lexicon. Thread-safe.
class Automaton {
 public:
  // Adds the words of `tables` to `words`.
  Automaton(AutomatonTables tables, Dictionary& words);

  // Returns kNoWord if neither the word nor its stem is in the tables.
  uint32_t getLocalWord(uint32_t word, uint32_t stem) const {
    const uint32_t local = word < localWords_.size() ? localWords_[word] : kNoWord;
    return local == kNoWord && stem < localWords_.size() ? localWords_[stem] : local;
  }
  uint32_t getLocalWord(const Token& token) const { return getLocalWord(token.word, token.stem); }

  uint32_t getClasses(uint32_t word, uint32_t stem) const {
    const uint32_t local = getLocalWord(word, stem);
    return local == kNoWord ? 0 : tables_.classes[local];
  }

  // A fast filter: whether a pattern can start at `token`, whose local id is `local`.
  bool canStartPattern(const Token& token, uint32_t local) const {
    return (local != kNoWord && wordStartEnds_[local] != wordStartEnds_[local + 1]) ||
           token.hasMark(otherStartMarks_) || token.hasClass(otherStartClasses_) || startsAnywhere_;
  }

  std::span<const TriggerRule> getRules() const { return tables_.rules; }

 private:
  friend class PatternMatcher;

  std::span<const uint32_t> getList(ListRange range) const {
    return std::span(tables_.lists).subspan(range.begin, range.end - range.begin);
  }
  bool isInSet(uint32_t set, uint32_t local) const {
    return local != kNoWord && (setBits_[size_t{local} * setStride_ + set / 64] >> (set % 64) & 1U) != 0;
  }

  AutomatonTables tables_;
  std::vector<uint32_t> localWords_;  // by dictionary id
  size_t setStride_;
  std::vector<uint64_t> setBits_;  // for each local word, a bit per set
  // The start nodes that match each local word, with `wordStartEnds_` as row offsets.
  std::vector<uint32_t> wordStarts_, wordStartEnds_;
  // The other start nodes, and the marks and classes of the tokens at which one of them can match.
  std::vector<uint32_t> otherStarts_;
  uint32_t otherStartMarks_ = 0, otherStartClasses_ = 0;
  bool startsAnywhere_ = false;
};

}  // namespace lexitail::labelling
