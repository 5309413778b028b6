#include <algorithm>

#include "deid/features.h"

namespace lexitail::deid {
namespace {

// How far the features look for a keyword or for the end of a run of capitalized words, in tokens.
constexpr int kMaxDistance = 6;

// Whether token `i` can lie inside a proper name.
bool isInRun(const TokenList& tokens, int i) {
  const Token& token = tokens[i];
  if (token.casing == Casing::kUnknown) return !token.classes.isFunctionWord() || token.length == 1;
  if (token.isCapitalized()) return true;
  if (token.symbol == '.') return tokens[i - 1].isWord() && tokens[i - 1].length <= 2;
  if (token.hash == hashWord("s")) return tokens[i - 1].symbol == '\'';
  return token.symbol == '&' || ((token.symbol == '-' || token.symbol == '\'') && token.isAttached());
}

// The shape of the tokens around `i` that no white space separates, and the position of `i` in them.
uint32_t computeChunkShape(const TokenList& tokens, int i) {
  int begin = i;
  while (begin > i - kMaxDistance && tokens[begin].isAttached()) --begin;
  uint64_t state = addToHash(kHashSeed, i - begin);
  for (int next = begin; next == begin || (next <= i + kMaxDistance && tokens[next].isAttached()); ++next) {
    const Token& token = tokens[next];
    state = addToHash(state,
                      token.isNumber() ? 256 + token.length : token.symbol + static_cast<int>(token.casing));
  }
  return finishHash(state);
}

// The nearest keyword in `direction` within the clause, with its distance and whether a run leads to it.
uint32_t findKeyword(const TokenList& tokens, int i, int direction) {
  bool isInOneRun = true;
  for (int distance = 1; distance <= kMaxDistance; ++distance) {
    const int next = i + direction * distance;
    if (tokens[direction > 0 ? next : next + 1].gap == Gap::kParagraph) break;
    const Keyword keyword = tokens[next].classes.getKeyword();
    // In "Mercy General Hospital" and "Oak Hill Road", the last word says the most.
    const bool isModifier = keyword == Keyword::kFacilityModifier || keyword == Keyword::kPlacePart ||
                            keyword == Keyword::kDepartment;
    const bool isSkipped = isModifier && tokens[next + direction].classes.getKeyword() != Keyword::kNone;
    if (keyword != Keyword::kNone && !isSkipped)
      return hashValues(keyword, isInOneRun, isInOneRun ? 0 : distance, tokens[next].casing);
    isInOneRun &= isInRun(tokens, next);
  }
  return 0;
}

}  // namespace

void ContextFeatures::markPhrase(int begin, const WordList& words) {
  const TokenList& tokens = *tokens_;
  uint32_t hash = tokens[begin].hash;
  WordClasses classes = tokens[begin].classes;
  for (int last = begin + 1; classes.isPhrasePrefix() && last < std::min(tokens.size(), begin + 16); ++last) {
    if (tokens[last].isWord() ? !tokens[last].classes.canContinuePhrase() : tokens[last].symbol == ',') break;
    hash = hashValues(hash, tokens[last].hash);
    classes = words.findClasses(hash);
    if (classes.getListBits() == 0) continue;
    for (int i = begin; i <= last; ++i)
      contexts_[i].phrase = classes.getListBits() << 1 | (i > begin ? 1 : 0);
  }
}

void ContextFeatures::analyzeTokens(const TokenList& tokens, const WordList& words) {
  constexpr int kMaxFieldTokens = 12, kMaxHeaderTokens = 6;
  tokens_ = &tokens;
  contexts_.assign(tokens.size(), {});
  uint32_t field = 0, section = 0;
  int lineBegin = 0, colon = 0;
  for (int i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.gap >= Gap::kLine) lineBegin = i;
    if ((lineBegin == i && colon != i - 1) || i - colon > kMaxFieldTokens) field = 0;
    contexts_[i].field = field;
    contexts_[i].section = section;
    if (token.symbol == ':' && !tokens[i - 1].isNumber()) {
      field = tokens[tokens[i - 1].isWord() ? i - 1 : i - 2].hash;
      colon = i;
      if (i - lineBegin <= kMaxHeaderTokens) section = field;
    }
    if (token.classes.isPhrasePrefix() && contexts_[i].phrase == 0) markPhrase(i, words);
  }
}

// A run is a sequence of capitalized words or, where case is unknown, of content words.
void ContextFeatures::addRunFeatures(int i, FeatureList& features) const {
  const TokenList& tokens = *tokens_;
  int begin = i, end = i + 1;
  while (begin > i - kMaxDistance && tokens[begin].gap <= Gap::kSpace && isInRun(tokens, begin - 1)) --begin;
  while (end < i + kMaxDistance && tokens[end].gap <= Gap::kSpace && isInRun(tokens, end)) ++end;
  const Casing casing = tokens[i].casing;
  const bool followsArticle = tokens[begin - 1].hash == hashWord("the");
  features.addFeature(kBeforeRun, casing, tokens[begin - 1].hash);
  features.addFeature(kBeforeRun, casing, tokens[begin - 1].hash, tokens[begin - 2].hash);
  features.addFeature(kAfterRun, casing, tokens[end].hash);
  features.addFeature(kRunPosition, tokens[i].profile, i == begin, i + 1 == end, followsArticle);
  if (casing == Casing::kUnknown) return;
  // A run of only generic words, such as "Cardiology Clinic", names no facility.
  bool hasSpecificWord = false;
  for (int next = begin; next < end; ++next) {
    const Keyword keyword = tokens[next].classes.getKeyword();
    hasSpecificWord |= tokens[next].length > 1 && keyword != Keyword::kDepartment &&
                       keyword != Keyword::kFacilityHead && !tokens[next].classes.isFunctionWord() &&
                       tokens[next].classes.getClinicalKind() != 1;
  }
  features.addFeature(kRunContent, hasSpecificWord, tokens[end - 1].classes.getKeyword(),
                      tokens[end].classes.getKeyword(), followsArticle);
}

void ContextFeatures::addFeatures(int i, FeatureList& features) const {
  const TokenList& tokens = *tokens_;
  const Token &token = tokens[i], &left = tokens[i - 1], &right = tokens[i + 1];
  const Context& context = contexts_[i];
  const uint32_t shape = token.isWord() ? static_cast<uint32_t>(token.casing) : token.profile;
  features.addFeature(kGaps, token.gap, right.gap, shape);
  features.addFeature(kLeftProfiles, left.profile, token.gap, token.profile);
  features.addFeature(kRightProfiles, token.profile, right.gap, right.profile);
  features.addFeature(kBothProfiles, left.profile, token.profile, right.profile);
  features.addFeature(kLeftTrigram, tokens[i - 2].profile, left.profile, token.profile);
  features.addFeature(kRightTrigram, token.profile, right.profile, tokens[i + 2].profile);
  features.addFeature(kLeftWord, left.hash, token.profile);
  features.addFeature(kRightWord, token.profile, right.hash);
  features.addFeature(kLeftWords, tokens[i - 2].hash, left.hash, shape);
  features.addFeature(kRightWords, shape, right.hash, tokens[i + 2].hash);
  features.addFeature(kLeftBigram, left.hash, token.hash);
  features.addFeature(kRightBigram, token.hash, right.hash);
  features.addFeature(kPattern, token.patternTag, token.kind);
  features.addFeature(kNextKeyword, shape, findKeyword(tokens, i, 1));
  features.addFeature(kPreviousKeyword, shape, findKeyword(tokens, i, -1));
  if (context.phrase != 0) features.addFeature(kPhrase, context.phrase, token.casing);
  if (context.field != 0) features.addFeature(kField, context.field, shape);
  if (context.section != 0) features.addFeature(kSection, context.section, token.kind);
  if (token.isAttached() || right.isAttached())
    features.addFeature(kChunkShape, computeChunkShape(tokens, i));
  if (token.patternTag != 0) {
    int begin = i, end = i + 1;
    while (begin > i - kMaxDistance && tokens[begin].patternTag % 2 == 1) --begin;
    while (end < i + kMaxDistance && tokens[end].patternTag % 2 == 1) ++end;
    features.addFeature(kPatternLeft, token.patternTag / 2, tokens[begin - 1].hash);
    features.addFeature(kPatternRight, token.patternTag / 2, tokens[end].hash);
  } else if (isInRun(tokens, i)) {
    addRunFeatures(i, features);
  }
}

}  // namespace lexitail::deid
