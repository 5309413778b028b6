#pragma once

#include <vector>

#include "labelling/triggers.h"

namespace lexitail::labelling {

// Chapman's ConText: a trigger's scope extends to a terminator or to the end of the sentence. Here it also
// ends at a new clause, and omits adjuncts. Not thread-safe. Buffers are reused between notes.
class ScopeFinder {
 public:
  explicit ScopeFinder(const Rules& rules) : triggerFinder_(rules) {}

  // Appends the scopes of the triggers of a note to `scopes`.
  void appendScopes(const TriggerQuery& query, std::vector<Scope>& scopes);

 private:
  void addScope(const Trigger& trigger, TokenRange range, bool isBackward);
  void addTriggerScopes(const Trigger& trigger);
  void addForwardScopes(const Trigger& trigger);
  void addBackwardScope(const Trigger& trigger);
  bool governsPreviousWord(const Trigger& trigger) const;
  bool continuesToDisjunction(uint32_t from, Context context) const;
  bool startsAdjunct(uint32_t i, Context context) const;
  uint32_t findListEnd(uint32_t firstItem) const;

  TriggerFinder triggerFinder_;
  std::span<const Token> tokens_;
  std::span<const Boundaries> boundaries_;
  std::vector<Scope>* scopes_ = nullptr;
};

}  // namespace lexitail::labelling
