// The patterns of postal codes, apartments and coordinates.

#include "deid/patterns.h"

namespace lexitail::deid {
namespace {

constexpr WordSet kZipLabels("zip", "zipcode", "postal", "postcode");

// British and Canadian postcodes, such as NW1 6XE and M5V 2T6. They resemble "L4 5MM", so a place or a label
// must precede them.
Match matchPostcode(const TokenList& tokens, int i) {
  if (tokens[i].length > 2 || !tokens[i].isWord() || !isNumberIn(tokens[i + 1], 0, 99, 2)) return {};
  const Code outward = readCode(tokens, i, ""), inward = readCode(tokens, outward.end, "");
  const bool hasShape = outward.digitCount > 0 && outward.digitCount + outward.letterCount <= 4 &&
                        hasDigits(tokens[outward.end], 1) && inward.digitCount + inward.letterCount == 3 &&
                        inward.letterCount > 0 && !isUnitAt(tokens, outward.end + 1);
  bool followsPlace = false;
  for (int previous = i - 3; previous < i; ++previous) {
    const Token& token = tokens[previous];
    followsPlace |=
        (token.classes.getPlaceLevel() != 0 && token.casing != Casing::kLower) || kZipLabels.contains(token);
  }
  return hasShape && followsPlace ? Match{Pattern::kZip, inward.end} : Match{};
}

Match matchZip(const TokenList& tokens, int i) {
  if (!hasDigits(tokens[i], 5) || isUnitAt(tokens, i + 1)) return {};
  const bool hasSuffix = isInfix(tokens, i + 1, '-') && hasDigits(tokens[i + 2], 4);
  const Token& previous =
      tokens[tokens[i - 1].kind == Kind::kSymbol && !tokens[i].isAttached() ? i - 2 : i - 1];
  const bool followsState = previous.classes.isState() && !tokens[i].isAttached() &&
                            !previous.hasKeyword(Keyword::kIdLabel) &&
                            (previous.isCapitalized() || !previous.classes.isFunctionWord());
  const bool isZip = followsState || kZipLabels.contains(*findLabel(tokens, i).token);
  return isZip ? Match{Pattern::kZip, hasSuffix ? i + 3 : i + 1} : Match{};
}

// An apartment, such as "Apt 4B". "Apt 10am" is an appointment, and a suite is often an operating room.
Match matchApartment(const TokenList& tokens, int i) {
  static constexpr WordSet kNouns("apt", "apartment");
  if (!kNouns.contains(tokens[i])) return {};
  const int first = tokens[i + 1].isSymbolIn(".#") ? i + 2 : i + 1;
  const Code code = readCode(tokens, first, "");
  const bool isNumber = code.digitCount > 0 && code.letterCount <= 1 && tokens[first].gap <= Gap::kSpace &&
                        (tokens[i].length == 3 || tokens[i + 1].symbol != '.') &&
                        !isUnitAt(tokens, code.end) && !tokens[code.end].isSymbolIn("/:-");
  return isNumber ? Match{Pattern::kZip, code.end} : Match{};
}

// Whether a number of degrees from 1 to `max`, with at least 4 decimal places, starts at token `i`.
bool isCoordinateAt(const TokenList& tokens, int i, int max) {
  return isNumberIn(tokens[i], 1, max, 3) && isInfix(tokens, i + 1, '.') && tokens[i + 2].isNumber() &&
         tokens[i + 2].length >= 4;
}

// A latitude and a longitude, such as "42.3601, -71.0589".
Match matchCoordinates(const TokenList& tokens, int i) {
  if (!isCoordinateAt(tokens, i, 90) || tokens[i + 3].symbol != ',') return {};
  const int longitude = tokens[i + 4].symbol == '-' ? i + 5 : i + 4;
  return isCoordinateAt(tokens, longitude, 180) ? Match{Pattern::kZip, longitude + 3} : Match{};
}

}  // namespace

Match matchLocation(const TokenList& tokens, int i) {
  if (tokens[i].isWord()) return tokens[i].length <= 2 ? matchPostcode(tokens, i) : matchApartment(tokens, i);
  const Match match = matchZip(tokens, i);
  return match ? match : matchCoordinates(tokens, i);
}

}  // namespace lexitail::deid
