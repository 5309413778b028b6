#include "labelling/automaton.h"

#include <numeric>
#include <utility>

namespace lexitail::labelling {

using Kind = Node::Kind;

Automaton::Automaton(AutomatonTables tables, Dictionary& words)
    : tables_(std::move(tables)), setStride_((tables_.sets.size() + 63) / 64) {
  const std::string_view lines = tables_.words;
  uint32_t wordCount = 0;
  for (size_t begin = 0, end = 0; (end = lines.find('\n', begin)) != std::string_view::npos;
       begin = end + 1) {
    const uint32_t id = words.internText(lines.substr(begin, end - begin));
    localWords_.resize(words.size(), kNoWord);
    localWords_[id] = wordCount++;
  }
  setBits_.resize(wordCount * setStride_);
  for (uint32_t set = 0; set < tables_.sets.size(); ++set) {
    for (const uint32_t local : getList(tables_.sets[set]))
      setBits_.at(local * setStride_ + set / 64) |= uint64_t{1} << (set % 64);
  }

  const auto getWords = [&](const Node& node) -> std::span<const uint32_t> {
    if (node.getKind() == Kind::kSet) return getList(tables_.sets.at(node.argument));
    return {&node.argument, node.getKind() == Kind::kWord ? 1U : 0U};
  };
  wordStartEnds_.resize(wordCount + 1);
  for (const uint32_t start : tables_.starts) {
    const Node& node = tables_.nodes.at(start);
    const Kind kind = node.getKind();
    for (const uint32_t local : getWords(node)) ++wordStartEnds_.at(local);
    if (kind >= Kind::kWord) continue;
    otherStarts_.push_back(start);
    otherStartMarks_ |= Node::getBoundaryMarks(kind);
    otherStartClasses_ |= kind == Kind::kNumeral ? kNumber : 0U;
    startsAnywhere_ = startsAnywhere_ || kind < Kind::kNumeral;
  }
  std::partial_sum(wordStartEnds_.begin(), wordStartEnds_.end(), wordStartEnds_.begin());
  wordStarts_.resize(wordStartEnds_.back());
  for (const uint32_t start : tables_.starts) {
    for (const uint32_t local : getWords(tables_.nodes[start])) wordStarts_[--wordStartEnds_[local]] = start;
  }
}

}  // namespace lexitail::labelling
