#include "labelling/scopes.h"

#include "labelling/forms.h"

namespace lexitail::labelling {
namespace {

// Keeps the running time linear in a note without sentence boundaries.
constexpr uint32_t kMaxScopeWords = 150;
// A scope continues across the items of a series, but ends inside an item longer than these limits.
constexpr uint32_t kMaxItemWords = 14;
constexpr uint32_t kMaxNearItemWords = 6;
constexpr uint32_t kMaxBackwardItemWords = 8;

bool isSpacedDash(const Token& token) {
  return token.hasMark(kDash) && !token.hasMark(kJoined) && !token.hasClass(kNumber);
}

}  // namespace

void ScopeFinder::addScope(const Trigger& trigger, TokenRange range, bool isBackward) {
  if (range.begin < range.end) scopes_->push_back({trigger.context, range, trigger.cue, isBackward});
}

uint32_t ScopeFinder::findListEnd(uint32_t firstItem) const {
  const auto isListEnd = [&](const Token& token) {
    return token.hasMark(kLineBreak) && !token.hasMark(kListItem) && token.hasMark(kEndsSentence);
  };
  uint32_t end = firstItem + 1;
  while (end < firstItem + kMaxScopeWords && !isListEnd(tokens_[end])) ++end;
  return end;
}

// True at "severe" in "no fever, severe headache or rash", where "or" shows that the series continues.
bool ScopeFinder::continuesToDisjunction(uint32_t from, Context context) const {
  for (uint32_t i = from + 1; i < from + 2 * kMaxItemWords; ++i) {
    if (tokens_[i].hasMark(kEndsSentence | kSemicolon) || tokens_[i].hasClass(kNo) ||
        boundaries_[i].hasRole(kTerminator, context) || boundaries_[i].hasRole(kClause, context))
      return false;
    if (tokens_[i].hasClass(kOr)) return true;
  }
  return false;
}

// True at "for" in "no trigger for the migraine", and false in "no evidence for the migraine".
bool ScopeFinder::startsAdjunct(uint32_t i, Context context) const {
  return boundaries_[i].hasRole(kAdjunct, context) && i > 0 && !tokens_[i - 1].hasClass(kNonContent);
}

void ScopeFinder::addForwardScopes(const Trigger& trigger) {
  const Context context = trigger.context;
  const bool isNear = !trigger.hasRole(kBefore);
  const uint32_t from = trigger.cue.words.end;
  // A term may begin inside the trigger, as "history of stroke" does in "no history of stroke".
  uint32_t rangeBegin = trigger.cue.words.begin + 1, itemLength = 0, i = from;
  int depth = 0;
  bool hasContent = false, hasComma = false, isInAdjunct = false;
  for (; i < from + kMaxScopeWords; ++i) {
    const Token& token = tokens_[i];
    // In "Call if you have:" the sentence continues through the following list.
    if (token.hasMark(kColon) && token.hasMark(kListItem)) {
      i = findListEnd(i);
      break;
    }
    if (token.hasMark(kEndsSentence | kSemicolon) || boundaries_[i].hasRole(kTerminator, context)) break;
    // Before any content word, a clause is the trigger's complement: "denies that he has pain".
    // After "or" it is an alternative: "has not fallen or had pain".
    if ((hasContent || token.hasMark(kComma)) && boundaries_[i].hasRole(kClause, context) &&
        !tokens_[i - 1].hasClass(kOr))
      break;
    if (hasContent && boundaries_[i].hasRole(kItem, context) && !continuesToDisjunction(i, context)) break;
    if (hasContent && context == kNegated && isSpacedDash(token)) break;
    if (token.hasMark(kCloseBracket) && --depth < 0) break;
    if (token.hasMark(kOpenBracket)) ++depth;
    if ((token.hasMark(kComma) && isNear) || (token.hasMark(kColon) && hasComma)) break;
    hasComma = hasComma || token.hasMark(kComma);
    itemLength = token.hasMark(kComma) || token.hasClass(kConjunction) ? 0 : itemLength + 1;
    if (itemLength > (isNear ? kMaxNearItemWords : kMaxItemWords)) break;

    if (isInAdjunct && (token.hasMark(kComma) || token.hasClass(kOr))) {
      isInAdjunct = false;
      rangeBegin = i;
    } else if (!isInAdjunct && i > from && startsAdjunct(i, context)) {
      isInAdjunct = true;
      addScope(trigger, {rangeBegin, i}, false);
    }
    hasContent = hasContent || !token.hasClass(kNonContent);
  }
  if (!isInAdjunct) addScope(trigger, {rangeBegin, i}, false);
}

// Only a conjunction shows that a comma belongs to a series: "fever, chills and cough were denied", but
// "has diabetes, infarct ruled out".
void ScopeFinder::addBackwardScope(const Trigger& trigger) {
  const Context context = trigger.context;
  const uint32_t from = trigger.cue.words.begin;
  bool isInSeries = false, hasContent = false, isSingular = tokens_[from].hasClass(kSingularVerb);
  uint32_t rangeEnd = trigger.cue.words.end - 1, itemLength = 0, i = from;
  for (; i > 0 && from - i < kMaxScopeWords; --i) {
    const Token &token = tokens_[i], &previous = tokens_[i - 1];
    // Punctuation is ignored until a content word is passed: "Fever, which has resolved".
    // So is the semicolon of "smoker; quit in 1990".
    const bool isElliptical = i == from && context == kHistorical && trigger.hasRole(kNear);
    if (token.hasMark(isElliptical ? kEndsSentence : kEndsSentence | kSemicolon) ||
        boundaries_[i].hasRole(kTerminator, context))
      break;
    if (hasContent) {
      if (token.hasMark(kColon) || (token.hasMark(kComma) && !isInSeries)) break;
      if (boundaries_[i].hasRole(kClause, context) || previous.hasClass(kFiniteVerb)) break;
      if (isSingular && previous.hasClass(kAnd)) break;
      // In "biopsy of the mass was negative", the subject precedes the adjunct.
      if (!isInSeries && token.hasClass(kPreposition) && startsAdjunct(i, context)) rangeEnd = i;
    }
    isSingular = isSingular || (!hasContent && previous.hasClass(kSingularVerb));
    isInSeries = isInSeries || previous.hasClass(kConjunction);
    itemLength = previous.hasClass(kConjunction) || token.hasMark(kComma) ? 1 : itemLength + 1;
    if (itemLength > kMaxBackwardItemWords) break;
    hasContent = hasContent || !previous.hasClass(kNonContent);
  }
  addScope(trigger, {i, rangeEnd}, true);
}

// Decides the direction of a trigger that can govern either side.
bool ScopeFinder::governsPreviousWord(const Trigger& trigger) const {
  const auto [begin, end] = trigger.cue.words;
  if (!trigger.hasRole(kPrevious) || begin == 0 || tokens_[begin].hasMark(kEndsClause | kColon)) return false;
  // "ANCA negative vasculitis", but "with negative cultures".
  if (trigger.hasRole(kNear)) return !tokens_[begin - 1].hasClass(kNonContent | kFiniteVerb);
  if (!trigger.hasRole(kNext)) return true;
  // "fever (-) cough (+)", but "(-) fever (+) cough".
  uint32_t last = end;
  while (last < end + kMaxItemWords && !tokens_[last].hasMark(kEndsClause | kLineBreak)) ++last;
  return tokens_[last - 1].hasClass(kSign);
}

void ScopeFinder::addTriggerScopes(const Trigger& trigger) {
  const auto [begin, end] = trigger.cue.words;
  if (trigger.hasRole(kAnswer)) return addScope(trigger, {findFieldBegin(tokens_, begin), end}, true);
  if (governsPreviousWord(trigger)) {
    addScope(trigger, {begin - 1, begin}, true);
    // "Versus" and "denied" may govern both sides.
    if (!trigger.hasRole(kBefore) && trigger.context != kPossible) return;
  }
  if (trigger.hasRole(kBefore) || trigger.hasRole(kNear)) addForwardScopes(trigger);
  if (trigger.hasRole(kAfter)) addBackwardScope(trigger);
  if (trigger.hasRole(kNext))
    addScope(trigger, {begin + 1, tokens_[end].hasMark(kEndsClause) ? end : end + 1}, false);
}

void ScopeFinder::appendScopes(const TriggerQuery& query, std::vector<Scope>& scopes) {
  triggerFinder_.findTriggers(query);
  tokens_ = query.tokens;
  boundaries_ = triggerFinder_.getBoundaries();
  scopes_ = &scopes;
  for (const Trigger& trigger : triggerFinder_.getTriggers()) addTriggerScopes(trigger);
}

}  // namespace lexitail::labelling
