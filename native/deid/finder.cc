#include "deid/finder.h"

#include <bitset>
#include <unordered_map>

#include "deid/known_values.h"
#include "deid/name_rules.h"

namespace lexitail::deid {
namespace {

bool isRareWord(const Token& token) {
  const WordClasses classes = token.classes;
  return token.length >= 4 && classes.getDictionaryLevel() == 0 && classes.getClinicalKind() == 0 &&
         !classes.isState() &&
         (classes.getKeyword() == Keyword::kNone || classes.getKeyword() == Keyword::kFacilityName);
}

// Whether token `i`, which is spelt like a name in the note, is something else: "brown stool", "will
// return" or "Parkinson's disease".
bool isHomograph(const TokenList& tokens, int i) {
  const Token& token = tokens[i];
  if (token.classes.isFunctionWord() || token.length <= 2)
    return token.casing != Casing::kTitle || tokens[i - 1].symbol == '.' || token.gap >= Gap::kLine;
  if (token.casing == Casing::kLower && token.classes.isCommonWord()) return true;
  const int next = tokens[i + 1].symbol == '\'' ? i + 3 : i + 1;
  return token.classes.getClinicalKind() == 3 && tokens[next].hasKeyword(Keyword::kEponymHead);
}

}  // namespace

void Finder::labelRange(int begin, int end, size_t type) {
  std::fill(labels_.begin() + begin, labels_.begin() + end, toInsideLabel(type));
  labels_[begin] = toBeginLabel(type);
  if (end < tokens_.size() && isInsideLabel(labels_[end])) --labels_[end];
}

// The tagger does not see the digits of a long number, and may take a count such as 250000 for a record
// number.
void Finder::unlabelRoundNumbers() {
  for (int i = 0; i < tokens_.size(); ++i) {
    if (labels_[i] == 0 || !tokens_[i].isNumber() || tokens_[i].length < 6) continue;
    const bool isWholeSpan =
        !isInsideLabel(labels_[i]) && (i + 1 == tokens_.size() || !isInsideLabel(labels_[i + 1]));
    const bool followsAnalyte =
        tokens_[i - 1].classes.getClinicalKind() == 1 || tokens_[i - 1].hasKeyword(Keyword::kUnit);
    if (isWholeSpan && followsAnalyte && tokens_.getText(tokens_[i]).ends_with("000")) labels_[i] = 0;
  }
}

// A match replaces the tagger's labels, unless it lies inside a longer span of its own type.
void Finder::enforcePatterns() {
  for (const auto& [begin, match] : patternSpans_) {
    const uint8_t type = model_.patternTypes[static_cast<size_t>(match.pattern) - 1];
    if (type == kNoType) continue;
    const Label inside = toInsideLabel(type);
    const bool isCovered = (labels_[begin] == inside || labels_[begin] == toBeginLabel(type)) &&
                           std::all_of(labels_.begin() + begin + 1, labels_.begin() + match.end,
                                       [inside](Label label) { return label == inside; });
    if (!isCovered || match.pattern == Pattern::kDate) labelRange(begin, match.end, type);
  }
}

void Finder::labelIfIncomplete(int begin, int end, size_t type) {
  if (std::find(labels_.begin() + begin, labels_.begin() + end, 0) != labels_.begin() + end)
    labelRange(begin, end, type);
}

void Finder::addCertainNames() {
  for (const auto [begin, end] : findCertainNames(tokens_))
    labelIfIncomplete(begin, end, model_.knownNameType);
  // HL7 joins the parts of a name with carets, as in "DOE^JANE^M".
  const Label inside = toInsideLabel(model_.knownNameType);
  for (int i = 1; i < tokens_.size(); ++i) {
    if (isInfix(tokens_, i, '^') && tokens_[i + 1].isWord() && labels_[i + 1] == 0 &&
        (labels_[i - 1] == inside || labels_[i - 1] == inside - 1))
      labels_[i] = labels_[i + 1] = inside;
  }
}

void Finder::addKnownValues(std::span<const std::string> knownValues) {
  for (const auto& [begin, end, hasDigits] : findKnownValues(tokens_, knownValues, model_.words))
    labelIfIncomplete(begin, end, hasDigits ? model_.knownIdType : model_.knownNameType);
}

void Finder::propagateWords() {
  std::unordered_map<uint32_t, size_t> typesByHash;
  std::bitset<4096> hashFilter;
  for (int i = 0; i < tokens_.size(); ++i) {
    if (labels_[i] == 0) continue;
    const Token& token = tokens_[i];
    const size_t type = getLabelType(labels_[i]);
    const Propagation propagation = model_.propagations[type];
    const bool isName = propagation >= Propagation::kCapitalizedWords && token.isWord() && token.length > 1 &&
                        !token.hasKeyword(Keyword::kTitle) && !token.hasKeyword(Keyword::kCredential);
    if (!isName &&
        !(propagation != Propagation::kNone && (token.isWord() ? isRareWord(token) : token.length >= 5)))
      continue;
    typesByHash.emplace(token.hash, type);
    hashFilter[token.hash % hashFilter.size()] = true;
  }
  for (int i = 0; i < tokens_.size() && !typesByHash.empty(); ++i) {
    if (!hashFilter[tokens_[i].hash % hashFilter.size()] || labels_[i] != 0) continue;
    const auto entry = typesByHash.find(tokens_[i].hash);
    if (entry == typesByHash.end()) continue;
    const size_t type = entry->second;
    if (model_.propagations[type] == Propagation::kCapitalizedWords && tokens_[i].casing == Casing::kLower)
      continue;
    const bool continuesSpan =
        tokens_[i].gap <= Gap::kSpace && labels_[i - 1] != 0 && getLabelType(labels_[i - 1]) == type;
    if (!(continuesSpan && tokens_[i].casing == Casing::kTitle) && isHomograph(tokens_, i)) continue;
    labels_[i] = continuesSpan ? toInsideLabel(type) : toBeginLabel(type);
    // The prefix of "O'Rourke" is too short to propagate by itself.
    if (i >= 2 && isInfix(tokens_, i - 1, '\'') && tokens_[i - 2].length == 1 && labels_[i - 2] == 0)
      labelRange(i - 2, i + 1, type);
  }
}

bool Finder::mayBeForeign() const {
  int wordCount = 0, englishCount = 0;
  for (int i = 0; i < tokens_.size(); ++i) {
    // The conditions are unpredictable, so they are combined without branches.
    const Token& token = tokens_[i];
    const int isLong = token.length > 1;
    wordCount += (int{token.isWord()} & isLong) | (int{token.kind == Kind::kSymbol} & int{token.symbol == 0});
    englishCount += isLong & (int{token.classes.isCommonWord()} | int{token.classes.getClinicalKind() != 0});
  }
  return 3 * englishCount < 2 * wordCount;
}

std::vector<Span> Finder::collectSpans(std::string_view text) const {
  std::vector<Span> spans;
  uint32_t byteOffset = 0, unitOffset = 0;
  const auto convertOffset = [&](uint32_t offset) {
    unitOffset += countUtf16Units(text.substr(byteOffset, offset - byteOffset));
    byteOffset = offset;
    return unitOffset;
  };
  for (int begin = 0, end = 0; begin < tokens_.size(); begin = end) {
    end = begin + 1;
    if (labels_[begin] == 0) continue;
    bool hasContent = tokens_[begin].symbol == 0;
    for (; end < tokens_.size() && isInsideLabel(labels_[end]); ++end) hasContent |= tokens_[end].symbol == 0;
    if (!hasContent) continue;
    // What remains of a span that a pattern has cut may start or end with a separator.
    int first = begin, last = end - 1;
    while (tokens_[first].isSymbolIn(",-:")) ++first;
    while (tokens_[last].isSymbolIn(",-:")) --last;
    const uint32_t start = convertOffset(tokens_[first].begin);
    spans.push_back(
        {start, convertOffset(tokens_[last].end), static_cast<uint32_t>(getLabelType(labels_[begin]))});
  }
  return spans;
}

Findings Finder::findIdentifiers(std::string_view text, std::span<const std::string> knownValues) {
  tokens_.tokenizeText(text);
  tagger_.classifyTokens(tokens_);
  markPatterns(tokens_, patternSpans_);
  tagger_.labelTokens(tokens_, labels_);
  unlabelRoundNumbers();
  if (model_.isEnglish) addCertainNames();
  enforcePatterns();
  propagateWords();
  if (!knownValues.empty()) addKnownValues(knownValues);
  return {collectSpans(text), mayBeForeign()};
}

Findings FinderPool::findIdentifiers(std::string_view text, std::span<const std::string> knownValues) {
  std::unique_ptr<Finder> finder;
  if (const std::lock_guard lock(mutex_); !idleFinders_.empty()) {
    finder = std::move(idleFinders_.back());
    idleFinders_.pop_back();
  }
  if (!finder) finder = std::make_unique<Finder>(model_);
  Findings findings = finder->findIdentifiers(text, knownValues);
  const std::lock_guard lock(mutex_);
  idleFinders_.push_back(std::move(finder));
  return findings;
}

}  // namespace lexitail::deid
