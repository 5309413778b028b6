#include "labelling/triggers.h"

#include <algorithm>

#include "labelling/forms.h"

namespace lexitail::labelling {
namespace {

// A built-in trigger masks those of its own group only: "no history of" is negated and historical, but
// "cannot be ruled out" is not negated.
Context getMaskingGroup(Context context) { return context == kPossible ? kNegated : context; }

}  // namespace

TriggerFinder::TriggerFinder(const Rules& rules)
    : rules_(rules), matchers_(rules.matcherPool.takeMatchers()) {
  if (!matchers_.empty()) return;
  for (const Automaton& grammar : rules.grammars) matchers_.emplace_back(grammar);
  matchers_.emplace_back(rules.lexiconTriggers);
}

void TriggerFinder::addCandidates(const TriggerQuery& query, uint32_t begin,
                                  std::span<const PatternMatch> builtIn,
                                  std::span<const PatternMatch> lexicon,
                                  std::span<const TokenRange> laterMentions) {
  candidates_.clear();
  const auto addCandidate = [&](const TriggerRule& rule, const Cue& cue) {
    candidates_.push_back({static_cast<Context>(rule.context), static_cast<Role>(rule.role), cue});
  };
  for (const auto [id, end] : lexicon) {
    const TriggerRule& rule = rules_.lexiconTriggers.getRules()[id];
    if (rule.category == kAllCategories || rule.category == query.category)
      addCandidate(rule, {Cue::Kind::kLexiconTrigger, id, {begin, end}});
  }
  for (const auto [id, end] : builtIn) {
    const TriggerRule& rule = rules_.grammars[query.grammar].getRules()[id];
    if (rule.role == kAnswer && !isAnswer(query.text, query.tokens, {begin, end})) continue;
    // "No change" is not a pseudo-trigger if "change in vision" is a term.
    const bool endsInMention =
        !laterMentions.empty() && laterMentions.front().begin < end && end <= laterMentions.front().end;
    if (rule.role != kPseudo || rule.context != kNegated || !endsInMention)
      addCandidate(rule, {Cue::Kind::kTrigger, query.grammar, {begin, end}});
  }
}

// The roles of the longest matches are merged. A lexicon's trigger masks every group, and its pseudo-trigger
// also cancels a trigger with the same words.
void TriggerFinder::selectCandidates(uint32_t begin, TokenRange mention) {
  std::array<uint32_t, kIrrelevant> longestEnds{};
  for (const auto& [context, role, cue] : candidates_) {
    if (role >= kTerminator) continue;
    for (uint8_t group = 0; group < kIrrelevant; ++group) {
      if (group == getMaskingGroup(context) || cue.kind == Cue::Kind::kLexiconTrigger)
        longestEnds[group] = std::max(longestEnds[group], cue.words.end);
    }
  }
  std::array<Trigger, kIrrelevant> selected{};
  ContextSet cancelled = 0;
  for (const auto& [context, role, cue] : candidates_) {
    const Context group = getMaskingGroup(context);
    const uint32_t end = cue.words.end;
    const bool isInMention = end <= mention.end && end - begin < mention.end - mention.begin;
    if (end < longestEnds[group] || end <= coveredEnds_[group] || isInMention) continue;
    const auto contextBit = static_cast<ContextSet>(1U << context);
    if (role >= kTerminator) {
      if (begin >= coveredEnds_[group]) boundaries_[begin].contexts[role - kTerminator] |= contextBit;
    } else if (role != kPseudo) {
      if (selected[context].roles == 0) selected[context] = {context, 0, cue};
      selected[context].roles |= 1U << role;
    } else if (cue.kind == Cue::Kind::kLexiconTrigger) {
      cancelled |= contextBit;
    }
  }
  for (uint8_t context = 0; context < kIrrelevant; ++context) {
    coveredEnds_[context] = std::max(coveredEnds_[context], longestEnds[context]);
    if (containsContext(cancelled, Context{context})) {
      for (ContextSet& contexts : boundaries_[begin].contexts) contexts &= ~cancelled;
    } else if (selected[context].roles != 0) {
      triggers_.push_back(selected[context]);
    }
  }
}

void TriggerFinder::findTriggers(const TriggerQuery& query) {
  const std::span tokens = query.tokens;
  std::span mentions = query.mentions, headers = query.headers;
  triggers_.clear();
  boundaries_.assign(tokens.size(), {});
  coveredEnds_ = {};
  PatternMatcher& grammarMatcher = matchers_[query.grammar];
  const bool hasLexiconTriggers = !rules_.lexiconTriggers.getRules().empty();
  TokenRange mention{};
  for (const auto [begin, end] : query.passages) {
    grammarMatcher.prefetchTransitions(tokens, {begin, end});
    for (uint32_t i = begin; i < end; ++i) {
      const std::span builtIn = grammarMatcher.matchPatterns(tokens, i);
      const auto lexicon =
          hasLexiconTriggers ? matchers_.back().matchPatterns(tokens, i) : std::span<const PatternMatch>();
      if (builtIn.empty() && lexicon.empty()) continue;
      while (!headers.empty() && headers.front().end <= i) headers = headers.subspan(1);
      for (; !mentions.empty() && mentions.front().begin <= i; mentions = mentions.subspan(1)) {
        if (mentions.front().end > mention.end) mention = mentions.front();
      }
      addCandidates(query, i, builtIn, lexicon, mentions);
      // "Return precautions:" names a section, and still makes its list hypothetical.
      if (!headers.empty() && headers.front().begin <= i)
        std::erase_if(candidates_,
                      [](const Candidate& candidate) { return candidate.context != kHypothetical; });
      selectCandidates(i, mention);
    }
  }
}

}  // namespace lexitail::labelling
