#include "deid/name_rules.h"

#include <algorithm>

namespace lexitail::deid {
namespace {

// Whether token `i` is written in a script other than Latin. A few Greek letters are a scientific term.
bool isInOtherScript(const TokenList& tokens, int i) {
  const Token& token = tokens[i];
  if (token.end - token.begin < 2U * token.length || token.symbol != 0 || token.kind == Kind::kMask)
    return false;
  std::u32string folded;
  appendFolded(tokens.getText(token), folded);
  const auto hasOnly = [&](char32_t first, char32_t last) {
    return !folded.empty() &&
           std::ranges::all_of(folded, [=](char32_t c) { return c >= first && c <= last; });
  };
  // Kana, and the three ranges of ideographs.
  if (!token.isWord())
    return hasOnly(0x3041, 0x30FF) || hasOnly(0x3400, 0x9FFF) || hasOnly(0xF900, 0xFAFF) ||
           hasOnly(0x20000, 0x3FFFF);
  return hasOnly(token.length >= 4 ? 0x370 : 0x400, 0x1CFF) || hasOnly(0xA000, 0xD7FF);
}

bool isListedName(const Token& token) {
  return token.classes.getSurnameLevel() != 0 && !token.classes.isFunctionWord() &&
         !token.classes.isCommonWord();
}

// Whether `token` is a word that has no other meaning in the word lists.
bool canOnlyBeName(const Token& token) {
  const WordClasses classes = token.classes;
  return token.isWord() && token.length >= 2 && classes.getDictionaryLevel() == 0 &&
         classes.getClinicalKind() == 0 && classes.getKeyword() == Keyword::kNone &&
         !classes.isFunctionWord();
}

// Whether the colon at `i` ends the label of a field whose value is a person.
bool endsPersonLabel(const TokenList& tokens, int i) {
  static constexpr WordSet kLabels("name", "patient", "author", "signature", "witness", "transcriptionist",
                                   "consultants", "surgeons", "providers", "physicians", "attendings",
                                   "assistants", "contact", "kin");
  static constexpr WordSet kVerbs("dictated", "transcribed", "signed", "cosigned", "entered", "reviewed",
                                  "verified", "ordered", "performed", "authored", "edited", "seen",
                                  "referred", "prepared");
  static constexpr WordSet kThings("drug", "medication", "test", "procedure", "product", "brand", "generic",
                                   "gene");
  const Token &label = tokens[i - 1], &modifier = tokens[i - 2];
  if (label.hash == hashWord("by")) return kVerbs.contains(modifier);
  return label.hasKeyword(Keyword::kRole) || (kLabels.contains(label) && !kThings.contains(modifier));
}

// The value of the field whose colon is at `i`, up to its first word that has another meaning.
TokenRange readPersonField(const TokenList& tokens, int i) {
  constexpr int kMaxWordCount = 4;
  int begin = i + 1;
  while (begin < i + 3 && tokens[begin].symbol == '*') ++begin;
  int end = begin;
  for (int next = begin, count = 0; count < kMaxWordCount; ++count) {
    const Gap maxGap = count == 0 ? Gap::kWide : Gap::kSpace;
    if (!canOnlyBeName(tokens[next]) || tokens[next].gap > maxGap || tokens[next + 1].symbol == ':') break;
    end = ++next;
    if (tokens[next].isSymbolIn(",/-._")) ++next;
  }
  return {begin, end};
}

// "MR" and "MS" are also diagnoses, so they count only in title case.
TokenRange readAfterTitle(const TokenList& tokens, int i) {
  static constexpr WordSet kTitles("mrs", "dr", "prof");
  const int next = tokens[i + 1].symbol == '.' ? i + 2 : i + 1;
  const bool isCertain =
      kTitles.contains(tokens[i]) || (tokens[i].length == 2 && tokens[i].casing == Casing::kTitle);
  return {next, isCertain && tokens[next].gap <= Gap::kSpace && isListedName(tokens[next]) ? next + 1 : next};
}

TokenRange readBeforeCredential(const TokenList& tokens, int i) {
  const int previous = tokens[i - 1].symbol == ',' ? i - 2 : i - 1;
  const Token& token = tokens[previous];
  const bool isName = tokens[i].casing == Casing::kUpper && tokens[i].gap <= Gap::kSpace &&
                      token.casing == Casing::kTitle && isListedName(token) &&
                      token.classes.getKeyword() == Keyword::kNone &&
                      (previous == i - 1 || token.classes.getClinicalKind() == 0);
  return {previous, isName ? previous + 1 : previous};
}

// Hospitals register a newborn as "Baby Girl" and the mother's surname.
TokenRange readNewbornName(const TokenList& tokens, int i) {
  static constexpr WordSet kInfants("baby", "infant", "twin", "newborn");
  const Token& name = tokens[i + 1];
  const bool isName = kInfants.contains(tokens[i - 1]) && name.gap == Gap::kSpace &&
                      name.casing != Casing::kLower && (isListedName(name) || canOnlyBeName(name)) &&
                      name.classes.getClinicalKind() != 1;
  return {i + 1, isName ? i + 2 : i + 1};
}

TokenRange readCertainName(const TokenList& tokens, int i) {
  if (tokens[i].symbol == ':' && endsPersonLabel(tokens, i)) return readPersonField(tokens, i);
  if (tokens[i].hasKeyword(Keyword::kTitle)) return readAfterTitle(tokens, i);
  if (tokens[i].hasKeyword(Keyword::kCredential)) return readBeforeCredential(tokens, i);
  if (tokens[i].hash == hashWord("boy") || tokens[i].hash == hashWord("girl"))
    return readNewbornName(tokens, i);
  int end = i;
  while (isInOtherScript(tokens, end) && (end == i || tokens[end].gap <= Gap::kSpace)) ++end;
  return {i, end};
}

}  // namespace

std::vector<TokenRange> findCertainNames(const TokenList& tokens) {
  std::vector<TokenRange> names;
  for (int i = 0; i < tokens.size(); ++i) {
    const TokenRange name = readCertainName(tokens, i);
    if (name.begin == name.end) continue;
    names.push_back(name);
    i = std::max(i, name.end - 1);
  }
  return names;
}

}  // namespace lexitail::deid
