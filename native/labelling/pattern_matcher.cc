#include "labelling/pattern_matcher.h"

#include <utility>

#include "runtime/simd.h"

namespace lexitail::labelling {
namespace {

using Kind = Node::Kind;

// "No, change" is not the pattern "no change". A pattern crosses these marks only where it has a boundary.
constexpr uint32_t kInterruptsPattern = kEndsClause | kColon;
constexpr uint32_t kStartState = 0;
constexpr int kCacheBits = 15;
// Bounds the memory of the states, and keeps their ids within a key's 22 bits.
constexpr size_t kMaxStateListSize = size_t{1} << 20;

// Packs everything about a step that can affect its result.
uint64_t packTransitionKey(uint32_t state, uint32_t localWord, const Token& token, bool isSentinel) {
  uint64_t flags =
      (token.hasClass(kNonContent) ? 1U : 0U) | (token.hasClass(kNumber) ? 2U : 0U) | (isSentinel ? 4U : 0U);
  if (token.marks != 0) {
    const auto getFlag = [&](Kind kind) {
      return token.hasMark(Node::getBoundaryMarks(kind)) ? 2U << static_cast<int>(kind) : 0U;
    };
    flags |= (token.hasMark(kInterruptsPattern) ? 8U : 0U) | getFlag(Kind::kClauseStart) |
             getFlag(Kind::kClauseEnd) | getFlag(Kind::kAfterComma) | getFlag(Kind::kAfterSeparator) |
             getFlag(Kind::kAfterHyphen);
  }
  return uint64_t{state} << 41 | flags << 32 | localWord;
}

size_t getCacheIndex(uint64_t key) { return key * 0x9E3779B97F4A7C15 >> (64 - kCacheBits); }

}  // namespace

// A boundary consumes no token, so its successors are visited in the same step.
void PatternMatcher::visitNodes(std::span<const uint32_t> nodes, bool canConsume) {
  for (const uint32_t id : nodes) {
    const Node& node = automaton_.tables_.nodes[id];
    const Kind kind = node.getKind();
    bool isMatch = false;
    if (kind == Kind::kSet) {
      isMatch = automaton_.isInSet(node.argument, localWord_);
    } else if (kind == Kind::kWord) {
      isMatch = node.argument == localWord_;
    } else if (kind == Kind::kAccept) {
      if (std::exchange(visitedSteps_[id], step_) != step_) accepted_.push_back(node.argument);
    } else if (kind <= Kind::kNumeral) {
      isMatch = kind == Kind::kAnyWord ||
                (kind == Kind::kNumeral ? token_->hasClass(kNumber) : !token_->hasClass(kNonContent));
    } else if (token_->hasMark(Node::getBoundaryMarks(kind)) &&
               std::exchange(visitedSteps_[id], step_) != step_) {
      visitNodes(automaton_.getList(node.successors), !isSentinel_);
    }
    if (isMatch && canConsume && std::exchange(visitedSteps_[id], step_) != step_) consumed_.push_back(id);
  }
}

void PatternMatcher::resetCache() {
  visitedSteps_.resize(automaton_.tables_.nodes.size());
  transitions_.assign(size_t{1} << kCacheBits, {});
  states_.assign(1, {});
  stateLists_.clear();
  stateIds_ = {};
  stateIds_.internText("");
}

uint32_t PatternMatcher::computeNextState(uint32_t state, const Token& token, bool isSentinel) {
  ++step_;
  token_ = &token;
  localWord_ = automaton_.getLocalWord(token);
  isSentinel_ = isSentinel;
  consumed_.clear();
  accepted_.clear();
  if (state == kStartState) {
    if (localWord_ != kNoWord) {
      const auto starts = automaton_.wordStarts_.begin();
      consumed_.assign(starts + automaton_.wordStartEnds_[localWord_],
                       starts + automaton_.wordStartEnds_[localWord_ + 1]);
    }
    visitNodes(automaton_.otherStarts_, true);
    accepted_.clear();  // a match of no words is not a trigger
  }
  // The sentinel has kParagraph, so it is never consumed.
  const bool canConsume = !token.hasMark(kInterruptsPattern);
  for (uint32_t i = states_[state].nodes; i < states_[state].rules; ++i)
    visitNodes(automaton_.getList(automaton_.tables_.nodes[stateLists_[i]].successors), canConsume);

  const auto begin = static_cast<uint32_t>(stateLists_.size()),
             nodeCount = static_cast<uint32_t>(consumed_.size());
  consumed_.insert(consumed_.end(), accepted_.begin(), accepted_.end());
  consumed_.push_back(nodeCount);
  const uint32_t id = stateIds_.internText(
      {reinterpret_cast<const char*>(consumed_.data()), sizeof(uint32_t) * consumed_.size()});
  if (id == states_.size()) {
    stateLists_.insert(stateLists_.end(), consumed_.begin(), consumed_.end() - 1);
    states_.push_back({begin, begin + nodeCount, static_cast<uint32_t>(stateLists_.size())});
  }
  return id;
}

std::span<const PatternMatch> PatternMatcher::runAutomaton(std::span<const Token> tokens, uint32_t begin) {
  if (states_.empty() || stateLists_.size() > kMaxStateListSize) resetCache();
  matches_.clear();
  for (uint32_t i = begin, state = kStartState;; ++i) {
    const bool isSentinel = i + 1 == tokens.size();
    const uint64_t key = packTransitionKey(state, automaton_.getLocalWord(tokens[i]), tokens[i], isSentinel);
    Transition& transition = transitions_[getCacheIndex(key)];
    if (transition.key != key) {
      const uint32_t next = computeNextState(state, tokens[i], isSentinel);
      const auto [nodes, rules, end] = states_[next];
      transition = {key, next, rules < end, nodes == rules};
    }
    state = transition.state;
    if (transition.hasMatches) {
      for (uint32_t rule = states_[state].rules; rule < states_[state].end; ++rule)
        matches_.push_back({stateLists_[rule], i});
    }
    if (transition.isFinal) return matches_;
  }
}

// A stale entry only makes a prefetch useless, so keys are not compared.
void PatternMatcher::prefetchTransitions(std::span<const Token> tokens, TokenRange range) const {
  if (transitions_.empty()) return;
  uint32_t local = automaton_.getLocalWord(tokens[range.begin]);
  for (uint32_t i = range.begin; i < range.end; ++i) {
    const uint32_t nextLocal = automaton_.getLocalWord(tokens[i + 1]);
    if (automaton_.canStartPattern(tokens[i], local)) {
      const uint32_t state =
          transitions_[getCacheIndex(packTransitionKey(kStartState, local, tokens[i], false))].state;
      prefetch(&transitions_[getCacheIndex(packTransitionKey(state, nextLocal, tokens[i + 1], false))]);
    }
    local = nextLocal;
  }
}

PatternMatchers PatternMatcherPool::takeMatchers() {
  const std::scoped_lock lock(mutex_);
  if (idleMatchers_.empty()) return {};
  PatternMatchers matchers = std::move(idleMatchers_.back());
  idleMatchers_.pop_back();
  return matchers;
}

void PatternMatcherPool::returnMatchers(PatternMatchers matchers) {
  const std::scoped_lock lock(mutex_);
  idleMatchers_.push_back(std::move(matchers));
}

}  // namespace lexitail::labelling
