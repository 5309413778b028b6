#pragma once

#include <array>
#include <string>
#include <vector>

#include "labelling/pattern_matcher.h"
#include "labelling/phrase_trie.h"
#include "scan/dictionary.h"

namespace lexitail::labelling {

// In the order of lib/labelling/mention.ts. Triggers assign the first five.
enum Context : uint8_t {
  kNegated,
  kPossible,
  kHistorical,
  kHypothetical,
  kFamily,
  kIrrelevant,
  kContextCount
};
using ContextSet = uint8_t;  // one bit per Context

inline bool containsContext(ContextSet set, Context context) { return (set >> context & 1U) != 0; }

// In the order of lib/labelling/grammar.ts, which documents each role.
enum Role : uint8_t {
  kBefore,
  kNear,
  kNext,
  kAfter,
  kPrevious,
  kAnswer,
  kPseudo,
  kTerminator,
  kClause,
  kItem,
  kAdjunct,
  kRoleCount
};
using Roles = std::array<ContextSet, kRoleCount>;

// The words that assigned a context to a mention.
struct Cue {
  enum class Kind : uint8_t { kNone, kLexiconTrigger, kIrrelevant, kSection, kCheckbox, kAffix, kTrigger };
  Kind kind = Kind::kNone;
  uint32_t id =
      0;  // the index of the lexicon's rule, the term, the section, the affix or the trigger's grammar
  TokenRange words{};
};

// The tokens to which a cue applies.
struct Scope {
  Context context;
  TokenRange range;
  Cue cue;
  bool isBackward = false;  // it applies to a mention whose last word it contains, rather than the first
};

struct Term {
  enum class Kind : uint8_t { kName, kIrrelevant, kMeasure };
  Kind kind;
  uint32_t category;
  double lowerBound, upperBound;  // exclusive; used only by kMeasure
};

struct CategoryRules {
  enum class SectionRule : uint8_t { kUnlisted, kIncluded, kExcluded };
  ContextSet requiredContexts, excludedContexts;
  uint8_t hasTriggers;
  std::array<SectionRule, 256> sections;  // by section number
};

struct SectionContexts {
  ContextSet ofAll;        // implied for every mention in the section
  uint8_t negatesHistory;  // whether a negated mention in it is also historical
};

struct RuleTables {
  std::vector<Term> terms;
  std::string phraseWords;  // a line for each of `phrases`, with a space after each word
  std::vector<Phrase> phrases;
  std::vector<CategoryRules> categories;
  std::vector<AutomatonTables> grammarTables;  // one or more; the first is the default
  AutomatonTables lexiconTables;
  std::vector<SectionContexts> sections;  // by section number
  std::vector<std::string> prefixes;
};

// A lexicon and its triggers, compiled for matching. Thread-safe.
struct Rules : RuleTables {
  explicit Rules(RuleTables tables);

  Dictionary words;
  std::vector<Automaton> grammars;
  Automaton lexiconTriggers;
  PhraseTrie termTrie;
  mutable PatternMatcherPool matcherPool;
};

}  // namespace lexitail::labelling
