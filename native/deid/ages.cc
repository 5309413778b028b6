// The patterns of ages over 89.

#include "deid/patterns.h"

namespace lexitail::deid {
namespace {

// The index after a number from 90 to 125 at `i`, in digits or words, or `i` if there is none.
int skipHighAge(const TokenList& tokens, int i) {
  static constexpr WordSet kDigits("one", "two", "three", "four", "five", "six", "seven", "eight", "nine");
  if (isNumberIn(tokens[i], 90, 125, 3)) {
    if (tokens[i].isAttached() && tokens[i - 1].symbol == '.' && tokens[i - 2].isNumber()) return i;
    return continuesNumber(tokens, i + 1, '.') ? i + 3 : i + 1;
  }
  const bool isHundred = tokens[i].hash == hashWord("hundred");
  if (!isHundred && tokens[i].hash != hashWord("ninety")) return i;
  const int next = tokens[i + 1].symbol == '-' || tokens[i + 1].hash == hashWord("and") ? i + 2 : i + 1;
  return kDigits.contains(tokens[next]) ? next + 1 : i + 1;
}

// Whether the number from `i` to `end` is an age with a sex, as in "94F with" and "95/M", and not a
// temperature.
bool isAgeWithSex(const TokenList& tokens, int i, int end) {
  static constexpr WordSet kSexes("m", "f");
  static constexpr WordSet kContinuations("with", "w", "who", "presents", "presenting", "presented",
                                          "admitted", "here", "s", "h", "p", "pmh", "pmhx", "hx");
  static constexpr WordSet kTemperatureWords("t", "temp", "temps", "temperature", "tmax", "tm", "fever",
                                             "fevers", "febrile", "afebrile", "to", "of");
  if (end != i + 1) return false;
  if (isInfix(tokens, end, '/')) return kSexes.contains(tokens[end + 1]) && !tokens[end + 2].isSymbolIn("^/");
  if (!kSexes.contains(tokens[end]) || !kContinuations.contains(tokens[end + 1])) return false;
  for (int previous = i - 1; previous >= i - 4 && tokens[previous + 1].gap < Gap::kLine; --previous)
    if (kTemperatureWords.contains(tokens[previous])) return false;
  return true;
}

}  // namespace

Match matchAge(const TokenList& tokens, int i) {
  static constexpr WordSet kYears("year", "years", "yr", "yrs", "y", "yo", "yom", "yof", "yoa");
  static constexpr WordSet kLabels("age", "aged", "ages", "turned", "turns", "turning");
  static constexpr WordSet kFillers("of", "is", "was", "now");
  static constexpr WordSet kPossessives("his", "her", "their", "my");
  static constexpr WordSet kOtherPeriods("ago", "pack", "history");
  static constexpr WordSet kNouns("nonagenarian", "centenarian");
  if (kNouns.contains(tokens[i])) return {Pattern::kAge, i + 1};
  const int end = skipHighAge(tokens, i);
  if (end == i) return {};
  const int next = tokens[end].symbol == '-' ? end + 1 : end;
  const bool hasUnit = kYears.contains(tokens[next]) && !kOtherPeriods.contains(tokens[next + 1]);
  const int label = tokens[i - 1].kind == Kind::kSymbol || kFillers.contains(tokens[i - 1]) ? i - 2 : i - 1;
  const bool hasLabel = kLabels.contains(tokens[label]) && !isUnitAt(tokens, end);
  const bool isBirthday = tokens[end + 1].hash == hashWord("birthday");
  if (hasUnit || hasLabel || isBirthday || isAgeWithSex(tokens, i, end)) return {Pattern::kAge, end};
  if (tokens[end].hash == hashWord("s") && kPossessives.contains(tokens[i - 1]))
    return {Pattern::kAge, end + 1};
  const bool isMeasurement =
      end == i + 3 || tokens[i].isAttached() || isUnitAt(tokens, end) ||
      (tokens[end].symbol != ',' && tokens[end + 1].isNumber() && tokens[end + 1].isAttached());
  return isMeasurement ? Match{} : Match{Pattern::kPossibleAge, end};
}

}  // namespace lexitail::deid
