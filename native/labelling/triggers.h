#pragma once

#include <vector>

#include "labelling/rules.h"

namespace lexitail::labelling {

struct Trigger {
  bool hasRole(Role role) const { return (roles >> role & 1U) != 0; }

  Context context;
  uint32_t roles;  // a bit for each Role
  Cue cue;
};

// The contexts whose scopes a token interrupts, for each role from kTerminator on.
struct Boundaries {
  bool hasRole(Role role, Context context) const {
    return containsContext(contexts[role - kTerminator], context);
  }

  std::array<ContextSet, kRoleCount - kTerminator> contexts{};
};

struct TriggerQuery {
  std::string_view text;
  std::span<const Token> tokens;
  uint32_t grammar;
  uint32_t category;  // the category whose own triggers apply too, or kAllCategories for none
  // Both are sorted by `begin`. A trigger inside a mention is part of it, and a header has no triggers.
  std::span<const TokenRange> mentions, headers;
  std::span<const TokenRange> passages;  // the tokens to search, in order
};

// Finds the triggers of a note. Where matches overlap, one that a longer one contains is discarded. Not
// thread-safe.
class TriggerFinder {
 public:
  explicit TriggerFinder(const Rules& rules);
  TriggerFinder(const TriggerFinder&) = delete;
  TriggerFinder& operator=(const TriggerFinder&) = delete;
  ~TriggerFinder() { rules_.matcherPool.returnMatchers(std::move(matchers_)); }

  void findTriggers(const TriggerQuery& query);

  std::span<const Trigger> getTriggers() const { return triggers_; }
  // By token.
  std::span<const Boundaries> getBoundaries() const { return boundaries_; }

 private:
  struct Candidate {
    Context context;
    Role role;
    Cue cue;
  };

  void addCandidates(const TriggerQuery& query, uint32_t begin, std::span<const PatternMatch> builtIn,
                     std::span<const PatternMatch> lexicon, std::span<const TokenRange> laterMentions);
  void selectCandidates(uint32_t begin, TokenRange mention);

  const Rules& rules_;
  PatternMatchers matchers_;  // for each grammar, and then for the lexicon
  std::vector<Candidate> candidates_;
  std::array<uint32_t, kIrrelevant> coveredEnds_{};  // by masking group
  std::vector<Trigger> triggers_;
  std::vector<Boundaries> boundaries_;
};

}  // namespace lexitail::labelling
