#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "labelling/automaton.h"

namespace lexitail::labelling {

struct PatternMatch {
  uint32_t rule, end;
};

// Runs an automaton from one token at a time. It caches each transition that it computes, and so becomes a
// deterministic automaton for the word sequences that occur. Not thread-safe.
class PatternMatcher {
 public:
  explicit PatternMatcher(const Automaton& automaton) : automaton_(automaton) {}

  // Returns the matches that start at `begin`, shortest first. They are valid until the next call.
  std::span<const PatternMatch> matchPatterns(std::span<const Token> tokens, uint32_t begin) {
    if (!automaton_.canStartPattern(tokens[begin], automaton_.getLocalWord(tokens[begin]))) return {};
    return runAutomaton(tokens, begin);
  }

  // Loads the transitions that matches in `range` need for their second word, so that the cache misses
  // overlap.
  void prefetchTransitions(std::span<const Token> tokens, TokenRange range) const;

 private:
  // The result of one step, as offsets in `stateLists_`: the nodes that consumed the token, and then the
  // rules whose matches ended before it.
  struct State {
    uint32_t nodes, rules, end;
  };
  struct Transition {
    uint64_t key = ~uint64_t{0};
    uint32_t state = 0;
    bool hasMatches = false, isFinal = false;  // copied from the state, to save a cache miss
  };

  std::span<const PatternMatch> runAutomaton(std::span<const Token> tokens, uint32_t begin);
  void resetCache();
  uint32_t computeNextState(uint32_t state, const Token& token, bool isSentinel);
  void visitNodes(std::span<const uint32_t> nodes, bool canConsume);

  const Automaton& automaton_;
  std::vector<PatternMatch> matches_;
  std::vector<Transition> transitions_;  // a direct-mapped cache
  std::vector<State> states_;
  std::vector<uint32_t> stateLists_;
  Dictionary stateIds_;  // by the bytes of a state's lists

  // The step that is being computed.
  std::vector<uint64_t> visitedSteps_;  // by node
  uint64_t step_ = 0;
  const Token* token_ = nullptr;
  uint32_t localWord_ = 0;
  bool isSentinel_ = false;
  std::vector<uint32_t> consumed_, accepted_;
};

// A matcher for each of a lexicon's automata.
using PatternMatchers = std::vector<PatternMatcher>;

// Keeps matchers between blocks of notes, so that their caches stay warm. Thread-safe.
class PatternMatcherPool {
 public:
  // Returns an empty list if no matchers are idle.
  PatternMatchers takeMatchers();
  void returnMatchers(PatternMatchers matchers);

 private:
  std::mutex mutex_;
  std::vector<PatternMatchers> idleMatchers_;
};

}  // namespace lexitail::labelling
