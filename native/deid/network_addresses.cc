// The patterns of e-mail, web, IP and hardware addresses.

#include "deid/patterns.h"

namespace lexitail::deid {
namespace {

// Bounds the work at each token of a long run without white space.
constexpr int kMaxAddressTokens = 48;
constexpr WordSet kDomains("com", "org", "net", "edu", "gov", "info", "io", "nhs");

// The end of the letters, digits and `symbols` that start at `i` and have no white space between them. A
// symbol is never last.
int skipRun(const TokenList& tokens, int i, std::string_view symbols, int maxTokens = kMaxAddressTokens) {
  int end = i;
  for (int next = i; next - i < maxTokens && (next == i || tokens[next].isAttached()); ++next) {
    if (tokens[next].isAlphanumeric()) {
      end = next + 1;
    } else if (!tokens[next].isSymbolIn(symbols)) {
      break;
    }
  }
  return end;
}

Match matchEmail(const TokenList& tokens, int i) {
  int at = skipRun(tokens, i, "._-+%'");
  if (tokens[at].symbol != 0 && isInfix(tokens, at + 1, '@')) ++at;
  if (!isInfix(tokens, at, '@')) return {};
  const int end = skipRun(tokens, at + 1, ".-_");
  // "80mg@0900" and "2L@rest" have no domain.
  const bool hasDomain = end >= at + 4 && tokens[end - 1].isWord() && tokens[end - 1].length >= 2 &&
                         tokens[end - 2].symbol == '.';
  return hasDomain ? Match{Pattern::kEmail, end} : Match{};
}

// A user name after a free "@". A dictionary word there means "at", as in "@rest".
Match matchUserName(const TokenList& tokens, int i) {
  if (tokens[i - 1].symbol != '@' || !tokens[i].isWord() || !tokens[i].isAttached() ||
      tokens[i - 1].isAttached())
    return {};
  const int end = skipRun(tokens, i, "_");
  const bool isOrdinary = tokens[i].classes.getDictionaryLevel() != 0 ||
                          tokens[i].classes.getClinicalKind() != 0 ||
                          tokens[i].classes.getKeyword() != Keyword::kNone;
  // A short word with a number is a measurement, as in "@L4" and "@FiO2".
  const bool isCompound = end > i + 1 && (tokens[i].length > 3 || tokens[i + 1].symbol == '_');
  return isCompound || (tokens[i].length > 3 && !isOrdinary) ? Match{Pattern::kId, end} : Match{};
}

// An address as it is dictated: "jdoe at example dot com". `i` is the start of the part before "at".
Match matchSpokenEmail(const TokenList& tokens, int i) {
  const int at = skipRun(tokens, i, "._-");
  const bool isAddress = tokens[at].hash == hashWord("at") && tokens[at + 1].isWord() &&
                         tokens[at + 2].hash == hashWord("dot") && kDomains.contains(tokens[at + 3]);
  return isAddress ? Match{Pattern::kEmail, at + 4} : Match{};
}

// Any name of three or more words that is followed by a path, as in "portal.example.health/visit".
bool isHostWithPath(const TokenList& tokens, int i, int end) {
  return end >= i + 5 && isInfix(tokens, end, '/') && tokens[i].isWord() && tokens[i].length >= 2 &&
         tokens[end - 1].isWord() && tokens[end - 1].length >= 2 && tokens[end - 2].symbol == '.' &&
         tokens[end - 3].isWord() && tokens[end - 3].length >= 2 && tokens[end - 4].symbol == '.';
}

Match matchUrl(const TokenList& tokens, int i) {
  static constexpr WordSet kSchemes("http", "https", "ftp", "sftp");
  bool isUrl = (kSchemes.contains(tokens[i]) && isInfix(tokens, i + 1, ':') && tokens[i + 2].symbol == '/') ||
               (tokens[i].hash == hashWord("www") && isInfix(tokens, i + 1, '.'));
  const int hostEnd = skipRun(tokens, i, ".-");
  isUrl |= isHostWithPath(tokens, i, hostEnd);
  for (int next = i + 2; next < hostEnd && !isUrl; ++next) {
    isUrl = tokens[next - 1].symbol == '.' && kDomains.contains(tokens[next]) &&
            tokens[next].casing != Casing::kTitle;
  }
  if (!isUrl) return {};
  const int end = skipRun(tokens, i, "./:-_?=&%#~+@!$*;,", tokens.size());
  return {Pattern::kUrl, tokens[end].symbol == '/' && tokens[end].isAttached() ? end + 1 : end};
}

Match matchIpv4(const TokenList& tokens, int i) {
  for (int part = 0; part < 4; ++part) {
    if (!isNumberIn(tokens[i + 2 * part], 0, 255, 3)) return {};
    if (part < 3 && !isInfix(tokens, i + 2 * part + 1, '.')) return {};
  }
  // Enzyme and section numbers, such as 3.4.21.5, start with one digit.
  const bool isAddress = tokens[i].value >= 10 || tokens[i - 1].hash == hashWord("ip") ||
                         tokens[i - 2].hash == hashWord("ip") || tokens[i - 3].hash == hashWord("ip");
  return isAddress ? Match{Pattern::kIp, i + 7} : Match{};
}

// IPv6 and MAC addresses.
Match matchHexGroups(const TokenList& tokens, int i) {
  const int end = skipRun(tokens, i, ":");
  if (end < i + 4) return {};
  int colonCount = 0;
  bool isAbbreviated = false;
  for (int next = i; next < end; ++next) {
    if (tokens.getText(tokens[next]).find_first_not_of("0123456789abcdefABCDEF:") != std::string_view::npos)
      return {};
    colonCount += static_cast<int>(tokens[next].symbol == ':');
    isAbbreviated |= tokens[next].symbol == ':' && tokens[next + 1].symbol == ':';
  }
  const uint32_t size = tokens[end - 1].end - tokens[i].begin;
  if (colonCount == 5 && size == 17 && !isAbbreviated) return {Pattern::kId, end};
  return colonCount == 7 || (isAbbreviated && size >= 7) ? Match{Pattern::kIp, end} : Match{};
}

}  // namespace

Match matchNetworkAddress(const TokenList& tokens, int i) {
  if (const Match match = matchUserName(tokens, i)) return match;
  if (const Match match = matchSpokenEmail(tokens, i)) return match;
  if (!tokens[i + 1].isAttached() || !tokens[i + 2].isAttached()) return {};
  for (const auto matchAddress : {matchEmail, matchUrl, matchIpv4, matchHexGroups})
    if (const Match match = matchAddress(tokens, i)) return match;
  return {};
}

}  // namespace lexitail::deid
