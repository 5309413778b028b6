#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "deid/tagger.h"

namespace lexitail::deid {

struct Findings {
  std::vector<Span> spans;  // sorted and disjoint
  // Whether so few words are in the English lists that the text could be in another language.
  bool mayBeForeign = false;
};

// Combines the tagger, the patterns and the known values. Each thread needs its own.
class Finder {
 public:
  // `model` must outlive it.
  explicit Finder(const Model& model) : model_(model), tagger_(model.words, model.weights) {}

  Findings findIdentifiers(std::string_view text, std::span<const std::string> knownValues);

 private:
  void labelRange(int begin, int end, size_t type);
  void unlabelRoundNumbers();
  void labelIfIncomplete(int begin, int end, size_t type);
  void addCertainNames();
  void enforcePatterns();
  void addKnownValues(std::span<const std::string> knownValues);
  void propagateWords();
  bool mayBeForeign() const;
  std::vector<Span> collectSpans(std::string_view text) const;

  const Model& model_;
  Tagger tagger_;
  TokenList tokens_;
  std::vector<PatternSpan> patternSpans_;
  std::vector<Label> labels_;
};

// A model that threads may share. It keeps idle finders, whose caches are warm.
class FinderPool {
 public:
  // Throws InputError if the parts of `model` disagree.
  explicit FinderPool(Model model) : model_(std::move(model)) { model_.assertConsistent(); }

  Findings findIdentifiers(std::string_view text, std::span<const std::string> knownValues);

 private:
  const Model model_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Finder>> idleFinders_;
};

}  // namespace lexitail::deid
