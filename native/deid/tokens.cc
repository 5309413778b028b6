#include "deid/tokens.h"

#include <algorithm>
#include <array>

#include "scan/ascii.h"

namespace lexitail::deid {
namespace {

// kMark is for combining and zero-width characters, which belong to the token before them.
enum class Category : uint8_t { kSpace, kNewline, kSymbol, kDigit, kLower, kUpper, kMark };

struct Character {
  char32_t folded;
  Category category;
  uint8_t size;
};

// The base letters of U+00C0 to U+017F, in their own case.
constexpr std::string_view kLatinBases =
    "AAAAAAACEEEEIIIIDNOOOOO*OUUUUYTsaaaaaaaceeeeiiiidnooooo/ouuuuyty"
    "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL"
    "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";

// The letters of U+FB00 to U+FB06, which text from PDF files often has.
constexpr std::array<std::string_view, 7> kLigatures{"ff", "fi", "fl", "ffi", "ffl", "st", "st"};
constexpr char32_t kFirstLigature = 0xFB00;

bool isLigature(char32_t c) { return c >= kFirstLigature && c < kFirstLigature + kLigatures.size(); }

// Calls `visit` with each character that `c` folds to.
template <class Visit>
void forEachFolded(Character c, const Visit& visit) {
  if (isLigature(c.folded)) {
    for (const char letter : kLigatures[c.folded - kFirstLigature]) visit(static_cast<char32_t>(letter));
  } else if (c.category != Category::kMark) {
    visit(c.folded);
  }
}

constexpr Character classifyAscii(char c, uint8_t size) {
  Category category = Category::kSymbol;
  if (isUpper(c)) category = Category::kUpper;
  if (isLower(c)) category = Category::kLower;
  if (c >= '0' && c <= '9') category = Category::kDigit;
  if (c <= ' ') category = c == '\n' || c == '\f' || c == '\v' ? Category::kNewline : Category::kSpace;
  return {static_cast<char32_t>(toLower(c)), category, size};
}

constexpr auto kAsciiCharacters = [] {
  std::array<Character, 128> characters{};
  for (int c = 0; c < 128; ++c) characters[c] = classifyAscii(static_cast<char>(c), 1);
  return characters;
}();

// The ranges are fixed here, so that a model does not depend on the Unicode version of the host.
Character classifyCodePoint(char32_t c, uint8_t size) {
  const auto isIn = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  if (isIn(0xC0, 0x17F)) return classifyAscii(kLatinBases[c - 0xC0], size);
  if (isIn(0xFF01, 0xFF5E)) return classifyAscii(static_cast<char>(c - 0xFEE0), size);
  if (c == 0xA0 || isIn(0x2000, 0x200A) || c == 0x202F || c == 0x3000) return classifyAscii(' ', size);
  if (c == 0x85 || isIn(0x2028, 0x2029)) return classifyAscii('\n', size);
  if (isIn(0x2010, 0x2015) || c == 0x2212) return classifyAscii('-', size);
  if (c == 0x2044 || c == 0x2215) return classifyAscii('/', size);
  if (isLigature(c)) return {c, Category::kLower, size};
  // Bold, italic and other styled alphabets.
  if (isIn(0x1D400, 0x1D6A3))
    return classifyAscii(static_cast<char>((c - 0x1D400) % 26 + ((c - 0x1D400) / 26 % 2 == 0 ? 'A' : 'a')),
                         size);
  if (isIn(0x2018, 0x2019) || c == 0x2BC || c == 0xB4) return classifyAscii('\'', size);
  if (isIn(0x201C, 0x201D)) return classifyAscii('"', size);
  if (isIn(0x300, 0x36F) || isIn(0x200B, 0x200F) || c == 0xAD || c == 0x2060 || c == 0xFEFF)
    return {c, Category::kMark, size};
  if (isIn(0x391, 0x3AB) || isIn(0x410, 0x42F)) return {c + 0x20, Category::kUpper, size};
  if (isIn(0x400, 0x40F)) return {c + 0x50, Category::kUpper, size};
  if (isIn(0x1E00, 0x1EFF) || isIn(0x200, 0x233))
    return {c | 1, c % 2 == 0 ? Category::kUpper : Category::kLower, size};
  // Chinese and Japanese have no spaces, so each of their characters is a token.
  const bool isSymbol = c < 0xC0 || isIn(0x2000, 0x9FFF) || c >= 0xE000;
  return {c, isSymbol ? Category::kSymbol : Category::kLower, size};
}

Character decodeMultibyte(std::string_view text, size_t offset) {
  const auto lead = static_cast<uint8_t>(text[offset]);
  const uint8_t size = 2 + static_cast<int>(lead >= 0xE0) + static_cast<int>(lead >= 0xF0);
  constexpr Character kInvalid{0xFFFD, Category::kSymbol, 1};
  if (lead < 0xC2 || offset + size > text.size()) return kInvalid;
  char32_t c = lead & (0x7F >> size);
  for (size_t i = 1; i < size; ++i) {
    if ((text[offset + i] & 0xC0) != 0x80) return kInvalid;
    c = c << 6 | (text[offset + i] & 0x3F);
  }
  return classifyCodePoint(c, size);
}

inline Character readCharacter(std::string_view text, size_t offset) {
  const auto byte = static_cast<uint8_t>(text[offset]);
  return byte < 0x80 ? kAsciiCharacters[byte] : decodeMultibyte(text, offset);
}

// The size of the placeholder that starts `text`, or 0. Other text in such brackets could be an identifier.
size_t measureMask(std::string_view text) {
  static constexpr std::array<std::string_view, 36> kFirstWords{
      "NAME",     "FACILITY", "LOCATION",  "DATE",    "AGE",     "PHONE",      "EMAIL",   "URL",    "IP",
      "ID",       "Name",     "First",     "Last",    "Known",   "Doctor",     "Initial", "Male",   "Female",
      "Hospital", "Location", "Telephone", "Numeric", "Month",   "Year",       "Date",    "Age",    "MD",
      "Street",   "State",    "Country",   "Medical", "Company", "University", "Pager",   "Serial", "Job"};
  if (!text.starts_with("[**")) return 0;
  const size_t close = text.substr(0, 80).find("**]", 3);
  if (close == std::string_view::npos) return 0;
  const std::string_view body = text.substr(3, close - 3);
  const std::string_view firstWord = body.substr(0, body.find_first_of(" /(0123456789"));
  const bool isShiftedDate = body.size() <= 10 && body.find_first_not_of("0123456789-/ ") == body.npos;
  const bool isTypeName = body.find('_') != body.npos && std::ranges::none_of(body, isLower);
  const bool isMask = isShiftedDate || isTypeName || std::ranges::count(kFirstWords, firstWord) > 0;
  return isMask ? close + 3 : 0;
}

// These two read the token at `token.begin`, and return its end.
size_t readWord(std::string_view text, Token& token) {
  // A capital after this many lower-case letters starts a word, as in "SmithDOB" but not "MacLeod".
  constexpr size_t kMinLowerBeforeSplit = 3;
  uint64_t state = kHashSeed;
  size_t offset = token.begin, upperCount = 0, lowerCount = 0;
  while (offset < text.size()) {
    if (isLower(text[offset])) {
      state = addToHash(state, text[offset++]);
      ++lowerCount;
      continue;
    }
    const Character c = readCharacter(text, offset);
    const bool isCapital = c.category == Category::kUpper;
    if (c.category < Category::kLower || (isCapital && lowerCount >= kMinLowerBeforeSplit)) break;
    forEachFolded(c, [&](char32_t folded) {
      state = addToHash(state, folded);
      upperCount += static_cast<size_t>(isCapital);
      lowerCount += static_cast<size_t>(!isCapital);
    });
    offset += c.size;
  }
  token.kind = Kind::kWord;
  token.value = static_cast<uint16_t>(state >> 16);
  token.hash = finishHash(state);
  token.length = static_cast<uint8_t>(std::min<size_t>(upperCount + lowerCount, 255));
  if (upperCount == 0 || lowerCount == 0) {
    token.casing = upperCount == 0 ? Casing::kLower : Casing::kUpper;
  } else {
    const bool isTitle = upperCount == 1 && readCharacter(text, token.begin).category == Category::kUpper;
    token.casing = isTitle ? Casing::kTitle : Casing::kMixed;
  }
  return offset;
}

size_t readNumber(std::string_view text, Token& token) {
  uint64_t state = kHashSeed;
  size_t offset = token.begin;
  while (offset < text.size()) {
    const Character c = readCharacter(text, offset);
    if (c.category != Category::kDigit) break;
    state = addToHash(state, c.folded);
    token.value = static_cast<uint16_t>(std::min<uint32_t>(token.value * 10U + (c.folded - '0'), 65535));
    if (token.length < 255) ++token.length;
    offset += c.size;
  }
  token.kind = Kind::kNumber;
  token.hash = finishHash(state);
  return offset;
}

size_t readSymbol(std::string_view text, Character c, Token& token) {
  const size_t maskSize = c.folded == '[' ? measureMask(text.substr(token.begin)) : 0;
  token.kind = maskSize > 0 ? Kind::kMask : Kind::kSymbol;
  token.hash = hashValues(maskSize > 0 ? 0 : c.folded);
  token.symbol = maskSize == 0 && c.folded < 0x80 ? static_cast<char>(c.folded) : '\0';
  token.length = 1;
  return token.begin + std::max<size_t>(maskSize, c.size);
}

}  // namespace

void TokenList::tokenizeText(std::string_view text) {
  text_ = text;
  tokens_.assign(kPadding, Token{});
  Gap gap = Gap::kParagraph;
  for (size_t offset = 0; offset < text.size();) {
    const Character c = readCharacter(text, offset);
    if (c.category <= Category::kNewline || c.category == Category::kMark) {
      offset += c.size;
      if (c.category == Category::kNewline || (c.folded == '\r' && !text.substr(offset).starts_with('\n'))) {
        gap = gap >= Gap::kLine ? Gap::kParagraph : Gap::kLine;
      } else if (c.category == Category::kSpace && gap < Gap::kLine) {
        gap = gap == Gap::kNone && c.folded != '\t' ? Gap::kSpace : Gap::kWide;
      }
      continue;
    }
    Token& token = tokens_.emplace_back();
    token.begin = static_cast<uint32_t>(offset);
    token.gap = gap;
    if (c.category >= Category::kLower) {
      offset = readWord(text, token);
    } else {
      offset = c.category == Category::kDigit ? readNumber(text, token) : readSymbol(text, c, token);
    }
    token.end = static_cast<uint32_t>(offset);
    // Most gaps are one space or none, which a branch would often mispredict.
    const bool hasSpace = offset < text.size() && text[offset] == ' ';
    offset += static_cast<size_t>(hasSpace);
    gap = hasSpace ? Gap::kSpace : Gap::kNone;
  }
  size_ = static_cast<int>(tokens_.size()) - kPadding;
  tokens_.resize(tokens_.size() + kPadding);
  markUnknownCasing();
}

// Case says nothing in a line of capitals, in a long line without any, or in a text with almost none.
void TokenList::markUnknownCasing() {
  constexpr int kMinLowerLineWords = 25, kMaxWordsPerCapital = 100;
  const auto markRange = [this](int begin, int end) {
    for (int i = begin; i < end; ++i)
      if ((*this)[i].isWord()) (*this)[i].casing = Casing::kUnknown;
  };
  int lowerTotal = 0, titleTotal = 0;
  for (int begin = 0, end = 0; begin < size(); begin = end) {
    std::array<int, 6> counts{};
    do {
      ++counts[static_cast<size_t>((*this)[end].casing)];
    } while ((*this)[++end].gap < Gap::kLine);
    const auto [others, lower, title, upper, mixed, unknown] = counts;
    if (title == 0 && (lower == 0 ? upper > 1 : lower >= kMinLowerLineWords)) markRange(begin, end);
    lowerTotal += lower;
    titleTotal += title;
  }
  if (titleTotal * kMaxWordsPerCapital <= lowerTotal) markRange(0, size());
}

void appendFolded(std::string_view text, std::u32string& folded) {
  for (size_t offset = 0; offset < text.size();) {
    const Character c = readCharacter(text, offset);
    forEachFolded(c, [&](char32_t character) { folded.push_back(character); });
    offset += c.size;
  }
}

uint32_t countUtf16Units(std::string_view text) {
  uint32_t count = 0;
  for (const char c : text) {
    const auto byte = static_cast<uint8_t>(c);
    count += static_cast<uint32_t>((byte & 0xC0) != 0x80) + static_cast<uint32_t>(byte >= 0xF0);
  }
  return count;
}

}  // namespace lexitail::deid
