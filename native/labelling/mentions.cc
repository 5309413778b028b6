#include "labelling/mentions.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "labelling/measures.h"
#include "scan/ascii.h"

namespace lexitail::labelling {

// The cursor keeps the time linear in a chunk with many words.
size_t TermFinder::findStemOffset(const Token& token) {
  if (cursor_.chunkOffset != token.offset) cursor_ = {token.offset, token.offset, 0};
  const PieceTable::Details& details = pieces_.getDetails(token);
  const uint32_t targetUnits = details.start + details.prefixLength;
  const auto isContinuation = [&](size_t offset) {
    return offset < text_.size() && (text_[offset] & 0xC0) == 0x80;
  };
  const auto countUnits = [&](size_t offset) -> uint32_t {
    return isContinuation(offset) ? 0 : static_cast<uint8_t>(text_[offset]) < 0xF0 ? 1 : 2;
  };
  while (cursor_.units > targetUnits) cursor_.units -= countUnits(--cursor_.offset);
  while (cursor_.offset < text_.size() && (cursor_.units < targetUnits || isContinuation(cursor_.offset)))
    cursor_.units += countUnits(cursor_.offset++);
  return cursor_.offset;
}

// Tests the first two letters, so that a plural such as "CAPs" passes.
bool TermFinder::isUpperCase(uint32_t token) {
  if (token + 1 >= tokens_.size()) return false;
  const size_t offset = findStemOffset(tokens_[token]);
  return offset + 1 < text_.size() && isUpper(text_[offset]) && isUpper(text_[offset + 1]);
}

// In upper-case prose, case is no evidence, and a function word that another word follows is not the acronym.
bool TermFinder::hasAcronymCase(uint32_t acronyms, TokenRange words) {
  for (uint32_t i = words.begin; acronyms != 0 && i < words.end; ++i, acronyms >>= 1) {
    if ((acronyms & 1U) != 0 && !isUpperCase(i)) return false;
  }
  const uint32_t i = words.begin;
  const bool isInUpperCaseProse = words.end == i + 1 && tokens_[i + 1].marks == 0 && isUpperCase(i + 1) &&
                                  (isUpperCase(i + 2) || (i > 0 && isUpperCase(i - 1)));
  return !(isInUpperCaseProse && tokens_[i].hasClass(kNonContent) && !tokens_[i + 1].hasClass(kConjunction));
}

// Within a category, a mention contained in a longer one is omitted.
void TermFinder::appendMentionsAt(uint32_t begin, std::vector<Mention>& mentions) {
  // "Pre-diabetes" is another word than "diabetes".
  if (tokens_[begin].hasMark(kJoined) && begin > 0 && tokens_[begin - 1].hasClass(kBoundPrefix)) return;
  matches_.clear();
  rules_.termTrie.matchPhrases(tokens_, begin, [&](const Phrase& phrase, uint32_t end, bool isStemMatch) {
    if (phrase.acronyms != 0 && !hasAcronymCase(phrase.acronyms, {begin, end})) return;
    const Term& term = rules_.terms[phrase.term];
    if (term.kind == Term::Kind::kIrrelevant) {
      Cue& irrelevant = categoryStates_[term.category].irrelevant;
      if (end > irrelevant.words.end) irrelevant = {Cue::Kind::kIrrelevant, phrase.term, {begin, end}};
    } else if (term.kind == Term::Kind::kName) {
      matches_.push_back({{begin, end}, phrase.term, isStemMatch});
      if (phrase.affixPlusOne != 0)
        matches_.back().cues[kNegated] = {Cue::Kind::kAffix, phrase.affixPlusOne - 1, {begin, end}};
    } else if (const auto found = findMeasurement(tokens_, {begin, end}, term, pieces_)) {
      matches_.push_back(
          {found->words, phrase.term, isStemMatch && found->words.begin == begin, found->value});
    }
  });
  std::sort(matches_.begin(), matches_.end(), [](const Mention& a, const Mention& b) {
    return std::tie(b.words.end, a.words.begin, a.cues[kNegated].kind, a.isStemMatch, a.term) <
           std::tie(a.words.end, b.words.begin, b.cues[kNegated].kind, b.isStemMatch, b.term);
  });
  for (Mention& match : matches_) {
    CategoryState& state = categoryStates_[rules_.terms[match.term].category];
    if (match.words.end <= state.mentionEnd) continue;
    // An affix negates its own term only: "nonproductive cough" is still a mention of "cough".
    if (!match.hasContext(kNegated))
      state.mentionEnd = match.words.end;
    else if (std::exchange(state.affixBegin, begin) == begin)
      continue;
    if (match.words.end <= state.irrelevant.words.end) match.cues[kIrrelevant] = state.irrelevant;
    // A measure whose value precedes its name may begin before earlier mentions.
    auto position = mentions.end();
    while (position != mentions.begin() && position[-1].words.begin > match.words.begin) --position;
    mentions.insert(position, match);
  }
}

void TermFinder::findMentions(std::string_view text, std::span<const Token> tokens,
                              std::vector<Mention>& mentions) {
  text_ = text;
  cursor_ = {};
  tokens_ = tokens;
  mentions.clear();
  categoryStates_.assign(rules_.categories.size(), {});
  for (uint32_t i = 0; i + 1 < tokens.size(); ++i) {
    if (rules_.termTrie.canStartPhrase(tokens[i])) appendMentionsAt(i, mentions);
  }
}

}  // namespace lexitail::labelling
