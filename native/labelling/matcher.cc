#include "labelling/matcher.h"

#include <algorithm>
#include <utility>

#include "labelling/forms.h"
#include "labelling/statements.h"
#include "labelling/tables.h"

namespace lexitail::labelling {
namespace {

constexpr size_t kLanguageSampleWords = 200;
constexpr uint32_t kMaxFieldValueWords = 12;

uint32_t countTokensBetween(TokenRange a, TokenRange b) {
  return std::max(a.begin, b.begin) - std::min({a.end, b.end, std::max(a.begin, b.begin)});
}

}  // namespace

// Categories without triggers of their own share their scopes.
uint32_t Matcher::getTriggerCategory(uint32_t category) const {
  return category < rules_.categories.size() && rules_.categories[category].hasTriggers != 0 ? category
                                                                                             : kAllCategories;
}

// Selects the grammar with the most marker words in the middle of the note, past any template.
void Matcher::selectGrammar() {
  grammar_ = 0;
  if (rules_.grammars.size() == 1) return;
  const size_t sampleSize = std::min(tokens_.size(), kLanguageSampleWords);
  const std::span sample = std::span(tokens_).subspan((tokens_.size() - sampleSize) / 2, sampleSize);
  ptrdiff_t maxCount = 0;
  for (uint32_t i = 0; i < rules_.grammars.size(); ++i) {
    const ptrdiff_t count = std::count_if(sample.begin(), sample.end(), [&](const Token& token) {
      return (rules_.grammars[i].getClasses(token.word, token.stem) & kLanguageMarker) != 0;
    });
    if (count > maxCount) grammar_ = i;
    maxCount = std::max(maxCount, count);
  }
  if (grammar_ == 0) return;
  for (Token& token : tokens_)
    token.classes = (token.classes & kNumber) | rules_.grammars[grammar_].getClasses(token.word, token.stem);
}

// Returns the first token whose chunk starts at or after `offset`.
uint32_t Matcher::findToken(uint32_t offset) const {
  const auto isBeforeOffset = [offset](const Token& token) { return token.offset < offset; };
  return static_cast<uint32_t>(std::partition_point(tokens_.begin(), tokens_.end() - 1, isBeforeOffset) -
                               tokens_.begin());
}

// In "FH:diabetes" the header's chunk contains the first word of the body.
TokenRange Matcher::findHeader(const Section& section) const {
  TokenRange header{findToken(section.header), findToken(section.body)};
  for (uint32_t i = header.begin + 1; i < header.end; ++i) {
    if (tokens_[i].hasMark(kColon)) header.end = i;
  }
  return header;
}

SectionContexts Matcher::getSectionContexts(uint8_t number) const {
  return number < rules_.sections.size() ? rules_.sections[number] : SectionContexts{};
}

// An unknown header may be a trigger, as "Denies:" and "Mother:" are.
void Matcher::readSections() {
  headers_.clear();
  for (const Section& section : note_.sections) {
    if (section.number == kNoSection) continue;
    const TokenRange header = findHeader(section);
    if (header.begin >= header.end) continue;
    headers_.push_back(header);
    const ContextSet implied = getSectionContexts(section.number).ofAll;
    for (uint8_t context = 0; context < kIrrelevant; ++context) {
      if (!containsContext(implied, Context{context})) continue;
      scopes_.push_back({Context{context},
                         {header.end, findToken(section.end)},
                         {Cue::Kind::kSection, section.number, header}});
    }
  }
}

// Selects the sentences whose triggers can govern a mention: its own, an answer that follows it, and any that
// introduces a list.
void Matcher::selectPassages() {
  passages_.clear();
  std::span<const TokenRange> mentions = mentionRanges_;
  uint32_t mentionEnd = 0;
  bool followsMention = false, introducesList = false;
  for (uint32_t begin = 0, end = 1; end < tokens_.size(); ++end) {
    const uint32_t marks = tokens_[end].marks;
    if ((marks & (kStop | kParagraph | kListItem)) == 0) continue;
    introducesList = introducesList || (marks & (kColon | kListItem)) == (kColon | kListItem);
    if ((marks & (kStop | kParagraph)) == 0) continue;
    for (; !mentions.empty() && mentions.front().begin < end; mentions = mentions.subspan(1))
      mentionEnd = std::max(mentionEnd, mentions.front().end);
    const bool mayBeAnswer = followsMention && tokens_[begin].hasMark(kSeparatesField);
    followsMention = mentionEnd > begin;
    if (followsMention || mayBeAnswer || introducesList) passages_.push_back({begin, end});
    introducesList = false;
    begin = end;
  }
}

std::span<const Scope> Matcher::findScopes(uint32_t triggerCategory) {
  if (!layoutScopeCount_) {
    readSections();
    layoutScopeCount_ = scopes_.size();
  }
  scopes_.resize(*layoutScopeCount_);
  scopeFinder_.appendScopes(
      {note_.text, tokens_, grammar_, triggerCategory, mentionRanges_, headers_, passages_}, scopes_);
  return scopes_;
}

std::span<const Scope> Matcher::getScopes() {
  if (std::exchange(hasAllScopes_, true)) return scopes_;
  passages_.assign(1, {0, static_cast<uint32_t>(tokens_.size() - 1)});
  return findScopes(getTriggerCategory(0));
}

// If several scopes apply to a mention, the nearest cue is kept.
void Matcher::applyScope(const Scope& scope, uint32_t triggerCategory) {
  const auto [begin, end] = scope.range;
  const auto endsBeforeScope = [&](const TokenRange& words) {
    return words.begin + maxMentionLength_ <= scope.range.begin;
  };
  auto i = static_cast<size_t>(
      std::partition_point(mentionRanges_.begin(), mentionRanges_.end(), endsBeforeScope) -
      mentionRanges_.begin());
  for (; i < mentionRanges_.size() && mentionRanges_[i].begin < end; ++i) {
    const TokenRange words = mentionRanges_[i];
    const uint32_t nearest = scope.isBackward ? words.end - 1 : words.begin;
    if (nearest < begin || nearest >= end || getTriggerCategory(getCategory(mentions_[i])) != triggerCategory)
      continue;
    Cue& cue = mentions_[i].cues[scope.context];
    if (cue.kind == Cue::Kind::kNone ||
        countTokensBetween(scope.cue.words, words) < countTokensBetween(cue.words, words))
      cue = scope.cue;
  }
}

void Matcher::applyScopes() {
  std::vector<uint32_t> triggerCategories;
  for (const Mention& mention : mentions_) {
    const uint32_t category = getTriggerCategory(getCategory(mention));
    if (std::find(triggerCategories.begin(), triggerCategories.end(), category) != triggerCategories.end())
      continue;
    triggerCategories.push_back(category);
    for (const Scope& scope : findScopes(category)) applyScope(scope, category);
  }
}

// In "Tobacco use: quit smoking in 1990", the field's name has the contexts of the mention in its value.
void Matcher::copyContextsToFieldNames() {
  for (size_t i = mentions_.size(); i-- > 0;) {
    Mention& name = mentions_[i];
    uint32_t value = name.words.end;
    while (value < name.words.end + 2 && tokens_[value].marks == 0 && tokens_[value].hasClass(kLight))
      ++value;
    if (!tokens_[value].hasMark(kColon)) continue;
    uint32_t end = value + 1;
    while (end < std::min<size_t>(tokens_.size(), value + kMaxFieldValueWords) &&
           !tokens_[end].hasMark(kEndsSentence | kColon))
      ++end;
    for (size_t j = i + 1; j < mentions_.size() && mentions_[j].words.begin < end; ++j) {
      if (mentions_[j].words.begin < value || getCategory(mentions_[j]) != getCategory(name)) continue;
      for (uint8_t context = 0; context < kIrrelevant; ++context) {
        if (!name.hasContext(Context{context})) name.cues[context] = mentions_[j].cues[context];
      }
      break;
    }
  }
}

// A mention's section is the innermost known one. A category's rule for that overrides its rule for the
// parent.
void Matcher::assignSections() {
  using SectionRule = CategoryRules::SectionRule;
  const Section *outer = nullptr, *inner = nullptr;
  std::span sections = note_.sections;
  for (Mention& mention : mentions_) {
    const uint32_t offset = tokens_[mention.words.begin].offset;
    for (; !sections.empty() && sections.front().header <= offset; sections = sections.subspan(1)) {
      if (sections.front().parent == kNoSection) outer = &sections.front();
      if (sections.front().parent == kNoSection || sections.front().number != kNoSection)
        inner = &sections.front();
    }
    const Section* section = inner != nullptr && offset < inner->end ? inner : outer;
    mention.section = section == nullptr ? kNoSection : section->number;
    const auto getCue = [&] {
      const TokenRange header = section == nullptr ? TokenRange{} : findHeader(*section);
      return Cue{Cue::Kind::kSection, mention.section, header.begin < header.end ? header : mention.words};
    };
    if (mention.hasContext(kNegated) && !mention.hasContext(kHistorical) &&
        getSectionContexts(mention.section).negatesHistory != 0)
      mention.cues[kHistorical] = getCue();
    const auto& sectionRules = rules_.categories[getCategory(mention)].sections;
    SectionRule rule = sectionRules[mention.section];
    if (rule == SectionRule::kUnlisted && section != nullptr) rule = sectionRules[section->parent];
    if (rule == SectionRule::kUnlisted) rule = sectionRules[kNoSection];
    if (rule == SectionRule::kExcluded && !mention.hasContext(kIrrelevant))
      mention.cues[kIrrelevant] = getCue();
  }
}

// A negation counts only if it is about the right person: "no family history of gout" does not negate gout.
void Matcher::assignLabel(Mention& mention) const {
  const CategoryRules& rules = rules_.categories[getCategory(mention)];
  uint32_t contexts = 0;
  for (uint8_t context = 0; context < kContextCount; ++context)
    contexts |= mention.hasContext(Context{context}) ? 1U << context : 0;
  const uint32_t violations =
      (contexts & (rules.excludedContexts | 1U << kIrrelevant)) | (~contexts & rules.requiredContexts);
  const bool isNegation = (violations & contexts & 1U << kNegated) != 0 &&
                          (violations & (1U << kFamily | 1U << kIrrelevant)) == 0;
  mention.label = violations == 0 ? Label::kPositive : isNegation ? Label::kNegated : Label::kIrrelevant;
}

void Matcher::matchNote(const ScannedNote& note) {
  note_ = note;
  scopes_.clear();
  layoutScopeCount_.reset();
  hasAllScopes_ = false;
  pieces_.tokenizeNote(note, tokens_);
  selectGrammar();
  const uint32_t classes = resolveSigns(note.text, rules_.words, tokens_);
  markStatements(note.text, tokens_);
  // A grammar without triggers is for finding terms only.
  if ((classes & (kBox | kBoxMark)) != 0 && !rules_.grammars[grammar_].getRules().empty()) {
    if ((classes & kYesColumn) != 0) readTables(note.text, pieces_, tokens_, scopes_);
    if ((classes & kBox) != 0) readCheckboxes(tokens_, scopes_);
  }
  termFinder_.findMentions(note.text, tokens_, mentions_);
  mentionRanges_.clear();
  maxMentionLength_ = 0;
  for (const Mention& mention : mentions_) {
    mentionRanges_.push_back(mention.words);
    maxMentionLength_ = std::max(maxMentionLength_, mention.words.end - mention.words.begin);
  }
  if (mentions_.empty()) return;
  selectPassages();
  applyScopes();
  copyContextsToFieldNames();
  assignSections();
  for (Mention& mention : mentions_) assignLabel(mention);
}

}  // namespace lexitail::labelling
