#pragma once

#include <optional>
#include <vector>

#include "labelling/mentions.h"
#include "labelling/scopes.h"

namespace lexitail::labelling {

// Matches one note at a time. Not thread-safe. Returned views are valid until the next `matchNote`.
class Matcher {
 public:
  Matcher(const Rules& rules, const PieceTable& pieces)
      : rules_(rules), pieces_(pieces), termFinder_(rules, pieces), scopeFinder_(rules) {}

  void matchNote(const ScannedNote& note);

  const Rules& getRules() const { return rules_; }
  const PieceTable& getPieces() const { return pieces_; }
  std::string_view getText() const { return note_.text; }
  std::span<const Token> getTokens() const { return tokens_; }
  // Sorted by first token.
  std::span<const Mention> getMentions() const { return mentions_; }
  // The scopes that apply to the first category, in the whole note. Mentions need only those near them, so
  // the rest are found on request.
  std::span<const Scope> getScopes();

 private:
  uint32_t getCategory(const Mention& mention) const { return rules_.terms[mention.term].category; }
  uint32_t getTriggerCategory(uint32_t category) const;
  uint32_t findToken(uint32_t offset) const;
  TokenRange findHeader(const Section& section) const;
  SectionContexts getSectionContexts(uint8_t number) const;
  void selectGrammar();
  void readSections();
  void selectPassages();
  std::span<const Scope> findScopes(uint32_t triggerCategory);
  void applyScope(const Scope& scope, uint32_t triggerCategory);
  void applyScopes();
  void copyContextsToFieldNames();
  void assignSections();
  void assignLabel(Mention& mention) const;

  const Rules& rules_;
  const PieceTable& pieces_;
  TermFinder termFinder_;
  ScopeFinder scopeFinder_;
  ScannedNote note_;
  uint32_t grammar_ = 0;
  std::vector<Token> tokens_;
  std::vector<Mention> mentions_;
  std::vector<TokenRange> mentionRanges_, headers_, passages_;
  uint32_t maxMentionLength_ = 0;  // in tokens
  // The scopes of boxes and sections come first. Those of triggers follow.
  std::vector<Scope> scopes_;
  std::optional<size_t> layoutScopeCount_;
  bool hasAllScopes_ = false;
};

}  // namespace lexitail::labelling
