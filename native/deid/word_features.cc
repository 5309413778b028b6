#include <algorithm>

#include "deid/features.h"

namespace lexitail::deid {
namespace {

int classifyNumber(const Token& token) {
  static constexpr std::array kLimits{1, 13, 32, 90, 126, 1900, 2100};
  return static_cast<int>(std::ranges::upper_bound(kLimits, token.value) - kLimits.begin());
}

uint32_t computeShape(const Token& token) {
  if (token.isNumber()) return hashValues(token.kind, std::min<int>(token.length, 10), classifyNumber(token));
  return token.isWord() ? hashValues(token.casing, std::min<int>(token.length, 5)) : token.hash;
}

// 0 if no list has the word as a name, up to 2 if it is more often a name than an ordinary word.
int rateName(uint32_t level, WordClasses classes) {
  if (level == 0) return 0;
  if (classes.isFunctionWord() || (level == 3 && classes.getDictionaryLevel() != 0)) return 0;
  return level == 1 || (level == 2 && !classes.isCommonWord()) ? 2 : 1;
}

uint32_t computeProfile(const Token& token) {
  if (!token.isWord()) return computeShape(token);
  const WordClasses classes = token.classes;
  if (token.length == 1) return hashValues(token.casing, 1);
  if (classes.getKeyword() != Keyword::kNone) return hashValues(token.casing, 2, classes.getKeyword());
  if (classes.isFunctionWord()) return hashValues(token.casing, 3);
  if (classes.isState()) return hashValues(token.casing, 4, token.length == 2);
  const int firstName = rateName(classes.getFirstNameLevel(), classes);
  const int surname = rateName(classes.getSurnameLevel(), classes);
  const bool isFirstName = firstName > 0 && firstName >= surname;
  const bool isPlace = rateName(classes.getPlaceLevel(), classes) == 2;
  const bool isClinical = classes.getClinicalKind() != 0;
  if (firstName + surname == 0 && !isPlace && isClinical)
    return hashValues(token.casing, 5, classes.getClinicalKind());
  return hashValues(token.casing, 6, std::max(firstName, surname), isFirstName, isPlace, isClinical,
                    classes.getDictionaryLevel() != 0);
}

uint32_t hashCharacters(std::u32string_view characters) {
  uint64_t state = kHashSeed;
  for (const char32_t c : characters) state = addToHash(state, c);
  return finishHash(state);
}

void addOwnFeatures(const TokenList& tokens, const Token& token, FeatureList& features) {
  const WordClasses classes = token.classes;
  features.addFeature(kBias);
  features.addFeature(kShape, computeShape(token));
  if (!token.isWord()) return;
  const bool isCommon = classes.isCommonWord();
  features.addFeature(kCasedWord, token.hash, token.casing);
  features.addFeature(kDictionary, token.casing, classes.getDictionaryLevel());
  features.addFeature(kFirstName, token.casing, classes.getFirstNameLevel(), isCommon);
  features.addFeature(kSurname, token.casing, classes.getSurnameLevel(), isCommon);
  features.addFeature(kPlace, token.casing, classes.getPlaceLevel(), isCommon);
  features.addFeature(kClinical, token.casing, classes.getClinicalKind());
  // Affixes describe the words that the dictionary does not.
  if (isCommon || token.length < 4) return;
  std::u32string folded;
  appendFolded(tokens.getText(token), folded);
  const std::u32string_view characters = folded;
  for (size_t size = 2; size <= 4; ++size)
    features.addFeature(kSuffix, hashCharacters(characters.substr(characters.size() - size)));
  features.addFeature(kPrefix, hashCharacters(characters.substr(0, 4)));
  if (classes.getListBits() != 0) return;
  // The spelling of an unlisted word tells a technical term from a name.
  constexpr size_t kMaxTrigramCount = 9;
  for (size_t i = 0; i + 3 < characters.size() && i < kMaxTrigramCount; ++i)
    features.addFeature(kCharacters, hashCharacters(characters.substr(i, 3)));
  features.addFeature(kUnlistedLength, token.casing, std::min<int>(token.length, 14));
}

}  // namespace

void classifyToken(const WordList& words, Token& token) {
  token.classes = token.isWord() ? words.findClasses(token.hash) : WordClasses{};
  token.profile = computeProfile(token);
}

void addWordFeatures(const TokenList& tokens, const Token& token, int offset, FeatureList& features) {
  if (token.kind == Kind::kPadding) return;
  if (!token.isLongNumber()) features.addFeature(kWord, offset, token.hash);
  features.addFeature(kProfile, offset, token.profile);
  if (offset == 0) addOwnFeatures(tokens, token, features);
  if (offset < -1 || offset > 1 || !token.isWord()) return;
  features.addFeature(kClasses, offset, token.casing, token.classes.getListBits());
  features.addFeature(kKeyword, offset, token.classes.getKeyword());
}

}  // namespace lexitail::deid
