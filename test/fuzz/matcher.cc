// For any note, marks, word classes and roles, the matcher must not access tokens out of bounds. Each ASCII
// letter is a word, and every other byte is a set of marks.

#include <cmath>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "classify/training_set.h"

using namespace lexitail;
using namespace lexitail::labelling;

namespace {

constexpr uint32_t kWordCount = 8, kRuleCount = 4, kNodesPerRule = 3;
constexpr size_t kSettingsBytes = 4 * kWordCount + kRuleCount * (2 + kNodesPerRule);

Pieces createPieces(std::string_view lines) {
  Pieces pieces;
  uint32_t marks = 0;
  for (const char c : lines) {
    if (c != '\n' && (c < 'a' || c > 'z')) {
      marks |= 1U << (c % 15);
      continue;
    }
    pieces.words += c == '\n' ? std::string("\n") : std::string{c, '\n'};
    pieces.details.push_back({static_cast<double>(std::exchange(marks, 0)), 0, 1, c > 'w' ? c : NAN});
  }
  return pieces;
}

// Each rule is a chain of nodes of any kind, in which every node can also lead to the rule's end.
AutomatonTables createGrammar(const uint8_t* settings) {
  AutomatonTables tables;
  tables.words = "a\nb\nm\nn\no\np\nq\nr\n";
  tables.classes.resize(kWordCount);
  std::memcpy(tables.classes.data(), settings, 4 * kWordCount);
  for (uint32_t& classes : tables.classes) classes &= kNumber - 1;
  settings += 4 * kWordCount;
  tables.lists = {3, 4, 5};
  tables.sets = {{0, 3}};
  for (uint32_t rule = 0; rule < kRuleCount; ++rule, settings += 2 + kNodesPerRule) {
    tables.rules.push_back(
        {settings[0] % uint32_t{kIrrelevant}, settings[1] % uint32_t{kRoleCount}, kAllCategories});
    const auto accept = static_cast<uint32_t>(tables.nodes.size());
    tables.nodes.push_back({static_cast<uint32_t>(Node::Kind::kAccept), rule, {}});
    for (uint32_t i = 0; i < kNodesPerRule; ++i) {
      const uint32_t kind = settings[2 + i] % static_cast<uint32_t>(Node::Kind::kAccept);
      const uint32_t word = kind == static_cast<uint32_t>(Node::Kind::kWord) ? settings[2 + i] / 32 : 0;
      const auto begin = static_cast<uint32_t>(tables.lists.size());
      tables.lists.insert(tables.lists.end(), {accept, accept + i});
      tables.nodes.push_back({kind, word, {begin, begin + 2}});
    }
    tables.starts.push_back(accept + kNodesPerRule);
  }
  return tables;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < kSettingsBytes) return 0;
  Labeller labeller(RuleTables{
      .terms = {{Term::Kind::kName, 0, 0, 0},
                {Term::Kind::kName, 1, 0, 0},
                {Term::Kind::kIrrelevant, 0, 0, 0},
                {Term::Kind::kMeasure, 1, 0, INFINITY}},
      .phraseWords = "a \na b \nc a \nm \nb \n",
      .phrases = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {0, 0, 1}},
      .categories = {{0, 1, 0, {}}, {0, 1, 1, {CategoryRules::SectionRule::kExcluded}}},
      .grammarTables = {createGrammar(data)},
      .lexiconTables = {},
      .sections = {{0, 0}, {1U << kFamily, 1}},
      .prefixes = {},
  });
  std::string text(data + kSettingsBytes, data + size);
  for (char& c : text) c &= 0x7F;

  const size_t textSize = text.size();
  const std::string_view padded = text.append(kPadding, ' ');
  const ScanOptions options{Folding::kCase, detectSimd(), SectionFinder({{"fam"}, {"plan"}})};
  Scanner scanner(options);
  ChunkIndex index(1);
  ChunkCache cache(index);
  NoteBlock notes;
  notes.notes = {Note{padded.substr(0, textSize)}, Note{padded.substr(textSize / 2, textSize / 2)}};
  const ScannedBlock block(notes, scanner, cache);
  const PieceTable pieces =
      labeller.pieces.defineChunks(0, std::array{createPieces(index.takeNewChunks().lines)});
  Matcher matcher(labeller.rules, pieces);
  listMentions(matcher, block);
  if (learning::TrainingSet(learning::Censoring::kAnchors).addBlock(matcher, block, 0).size() != 8)
    std::abort();
  return 0;
}
