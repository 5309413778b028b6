#include "scan/header_lexicon.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>

#include "scan/ascii.h"
#include "scan/header_syntax.h"
#include "scan/layout.h"

namespace lexitail {
namespace {

// The base letters of U+00C0 to U+00DF, which are also those of U+00E0 to U+00FF. A space keeps the
// character.
constexpr std::string_view kLatin1Bases = "aaaaaa ceeeeiiii nooooo ouuuuy  ";

// A title's words in lower case, separated by single spaces.
class TitleKey {
 public:
  explicit TitleKey(std::string_view title) {
    for (size_t i = 0; i < title.size();) {
      const char c = title[i];
      if (isLetter(c) || isDigit(c) || c == '_') {
        bytes_[size_++] = toLower(c);
        ++i;
      } else if (isAscii(c)) {
        endWord();
        i = c == '(' ? std::min(title.find(')', i), title.size()) + 1 : i + 1;
      } else {
        i += appendNonAscii(title.substr(i));
      }
    }
    endWord();
  }

  std::string_view getText() const { return {bytes_.data(), size_ - (size_ > 0 ? 1 : 0)}; }

 private:
  void endWord() {
    const std::string_view word(bytes_.data() + wordStart_, size_ - wordStart_);
    if (wordStart_ > 0 && (word == "and" || word == "the")) {
      size_ = wordStart_;
    } else if (!word.empty()) {
      bytes_[size_++] = ' ';
    }
    wordStart_ = size_;
  }

  // Returns the number of bytes consumed.
  size_t appendNonAscii(std::string_view text) {
    if (const size_t size = measureWhitespace(text)) {
      endWord();
      return size;
    }
    if (text.starts_with('\xCC')) return 2;  // a combining accent
    if (text.starts_with("\xC3\x9F")) {      // sharp s
      bytes_[size_++] = 's';
      bytes_[size_++] = 's';
      return 2;
    }
    const char base = text.size() > 1 && text[0] == '\xC3' ? kLatin1Bases[text[1] & 0x1F] : ' ';
    bytes_[size_++] = base == ' ' ? text[0] : base;
    return base == ' ' ? 1 : 2;
  }

  std::array<char, kMaxTitleBytes + 1> bytes_;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  size_t size_ = 0, wordStart_ = 0;
};

constexpr uint64_t kOnes = 0x0101010101010101;

// Sets the high bit of each byte of `bytes` that is not an ASCII letter.
uint64_t markNonLetters(uint64_t bytes) {
  const uint64_t lower = (bytes | 0x20 * kOnes) & 0x7F * kOnes;
  return (~(lower + (0x80 - 'a') * kOnes) | (lower + (0x7F - 'z') * kOnes) | bytes) & 0x80 * kOnes;
}

// Up to 7 letters from one end of a title, and the byte that follows them.
struct EdgeWord {
  // `bytes` has the title's outermost byte lowest.
  explicit EdgeWord(uint64_t bytes) {
    const int bitCount = std::countr_zero(markNonLetters(bytes) | uint64_t{1} << 63) - 7;
    letters = (bytes | 0x20 * kOnes) & ((uint64_t{1} << bitCount) - 1);
    next = static_cast<char>(bytes >> bitCount);
  }

  size_t computeHash(int bitCount) const {
    return (letters != 0 ? letters : static_cast<uint8_t>(next)) * 0x9E3779B97F4A7C15 >> (64 - bitCount);
  }

  uint64_t letters;
  char next;
};

LEXITAIL_NOINLINE uint64_t loadShortText(std::string_view text) {
  std::array<char, 8> padded{};
  text.copy(padded.data(), padded.size());
  return loadWord(padded.data());
}

inline EdgeWord readFirstWord(std::string_view text) {
  return EdgeWord(text.size() >= 8 ? loadWord(text.data()) : loadShortText(text));
}

// Returns nothing unless `text` starts with two words of ASCII letters that a key would have in the same
// order.
std::optional<size_t> hashWordPair(std::string_view text, int bitCount) {
  auto space = static_cast<size_t>(std::bit_width(readFirstWord(text).letters) + 7) / 8;
  while (space < std::min(text.size(), kMaxTitleBytes) && isLetter(text[space])) ++space;
  if (space > 0 && space < text.size() && (text[space] == ',' || text[space] == '.')) ++space;
  if (space == 0 || space == text.size() || text[space] != ' ') return std::nullopt;
  EdgeWord second = readFirstWord(text.substr(space + 1));
  if (second.letters == 0 || !isAscii(second.next) || second.letters == loadWord("and\0\0\0\0") ||
      second.letters == loadWord("the\0\0\0\0"))
    return std::nullopt;
  second.letters = second.letters * 31 + readFirstWord(text).letters;
  return second.computeHash(bitCount);
}

EdgeWord readLastWord(std::string_view text) {
  uint64_t bytes = 0;
  for (const char c : text.substr(text.size() - std::min<size_t>(text.size(), 8)))
    bytes = bytes << 8 | static_cast<uint8_t>(c);
  return EdgeWord(bytes);
}

}  // namespace

HeaderLexicon::HeaderLexicon(const std::vector<std::vector<std::string>>& spellings,
                             std::vector<SectionTraits> traits)
    : traits_(std::move(traits)) {
  traits_.insert(traits_.begin(), SectionTraits());
  traits_.resize(spellings.size() + 1);
  for (size_t section = 1; section < traits_.size(); ++section) {
    for (const std::string& spelling : spellings[section - 1]) {
      TitleEntry* entry = addTitle(spelling, true);
      if (entry == nullptr) continue;
      const bool isMasked = spelling.find("___") != std::string::npos;
      entry->sections.push_back(static_cast<uint8_t>(section));
      entry->requiresColon = isMasked || spelling.ends_with(':');
      entry->requiresCapital = isUpper(spelling[0]);
    }
    for (const std::string& title : std::exchange(traits_[section].parts, {})) {
      if (TitleEntry* entry = addTitle(title, false)) entry->partOf.set(section);
    }
    for (const std::string& title : std::exchange(traits_[section].templateTitles, {})) {
      if (TitleEntry* entry = addTitle(title, false)) entry->isInTemplate = true;
    }
  }
  for (size_t section = 1; section < traits_.size(); ++section) {
    for (const std::string& title : traits_[section].customTitles) {
      if (TitleEntry* entry = addTitle(title, true))
        *entry = {{static_cast<uint8_t>(section)}, {}, false, false, true};
    }
  }
}

TitleEntry* HeaderLexicon::addTitle(std::string_view spelling, bool isSection) {
  const TitleKey titleKey(spelling.substr(parsePrefix(spelling).size, kMaxTitleBytes));
  const std::string_view key = titleKey.getText();
  if (key.empty()) return nullptr;
  if (isSection) {
    firstWordFilter_.set(readFirstWord(key).computeHash(kFilterBits));
    if (const auto hash = hashWordPair(key, kFilterBits)) wordPairFilter_.set(*hash);
    lastWordFilter_.set(readLastWord(key).computeHash(kFilterBits));
  }
  const uint32_t id = keys_.internText(key);
  entries_.resize(keys_.size());
  return &entries_[id];
}

const TitleEntry* HeaderLexicon::findTitle(std::string_view title) const {
  if (title.size() > kMaxTitleBytes) return nullptr;
  const auto id = keys_.find(TitleKey(title).getText());
  return id ? &entries_[*id] : nullptr;
}

bool HeaderLexicon::mayBeFirstWord(std::string_view text) const {
  const EdgeWord word = readFirstWord(text);
  return firstWordFilter_[word.computeHash(kFilterBits)] || !isAscii(word.next);
}

bool HeaderLexicon::mayStartTitle(std::string_view text) const {
  if (!mayBeFirstWord(text)) return false;
  const auto hash = hashWordPair(text, kFilterBits);
  return !hash || wordPairFilter_[*hash];
}

bool HeaderLexicon::mayEndTitle(std::string_view text) const {
  const EdgeWord word = readLastWord(text);
  return word.letters == 0 ? !isDigit(word.next)
                           : lastWordFilter_[word.computeHash(kFilterBits)] || !isAscii(word.next);
}

}  // namespace lexitail
