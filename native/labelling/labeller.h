#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "labelling/matcher.h"

namespace lexitail::labelling {

// Collects excerpts of the first notes of a stream, from which its language is identified. Thread-safe.
class ExcerptQueue {
 public:
  void addBlock(const ScannedBlock& block, uint64_t sequence);
  // Removes the excerpts of the earliest block. Each ends with a null byte.
  std::string takeExcerpts();

 private:
  static constexpr size_t kMaxNoteCount = 64;  // LANGUAGE_SAMPLE_SIZE in lib/text/language.ts
  static constexpr size_t kMaxExcerptBytes = 600;

  std::mutex mutex_;
  std::map<uint64_t, std::string> excerptsByBlock_;
};

// The state for one stream of notes.
struct Labeller {
  explicit Labeller(RuleTables tables) : rules(std::move(tables)), pieces(rules) {}

  const Rules rules;
  PieceTableBuilder pieces;
  ExcerptQueue excerpts;
};

// Returns the mentions of `block` in the layout that lib/labelling/native.ts describes.
std::vector<double> listMentions(Matcher& matcher, const ScannedBlock& block);
// The same, with only the mention that decides each category's label, preceded by the category's count.
std::vector<double> listDecidingMentions(Matcher& matcher, const ScannedBlock& block);

}  // namespace lexitail::labelling
