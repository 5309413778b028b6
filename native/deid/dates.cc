// The patterns of dates.

#include "deid/patterns.h"

namespace lexitail::deid {
namespace {

bool isDay(const Token& token) { return isNumberIn(token, 1, 31, 2); }
bool isMonthNumber(const Token& token) { return isNumberIn(token, 1, 12, 2); }
bool isFullYear(const Token& token) { return isNumberIn(token, 1880, 2299, 4); }
bool isShortYear(const Token& token) { return token.isNumber() && token.length == 2; }
bool isMonthName(const Token& token) {
  return token.classes.getKeyword() >= Keyword::kMonth && token.classes.getKeyword() <= Keyword::kOtherMonth;
}
bool isNear(const Token& token) { return token.gap != Gap::kParagraph; }

Match matchThreeNumbers(const TokenList& tokens, int i, char separator) {
  const Token &first = tokens[i], &second = tokens[i + 2], &third = tokens[i + 4];
  const bool isYearFirst = isFullYear(first) && isMonthNumber(second) && isDay(third);
  const bool hasDayAndMonth = isDay(first) && isDay(second) && (first.value <= 12 || second.value <= 12);
  if (isYearFirst || (hasDayAndMonth && isFullYear(third))) return {Pattern::kDate, i + 5};
  if (!hasDayAndMonth || !isShortYear(third) || isUnitAt(tokens, i + 5)) return {};
  const bool isInSeries =
      (isInfix(tokens, i - 1, separator) && tokens[i - 2].patternTag == 0 && tokens[i - 2].isNumber()) ||
      continuesNumber(tokens, i + 5, separator);
  return {isInSeries ? Pattern::kPossibleDate : Pattern::kDate, i + 5};
}

bool isCompactDate(std::string_view digits) {
  return digits.size() == 8 && (digits.starts_with("19") || digits.starts_with("20")) &&
         digits.substr(4, 2) >= "01" && digits.substr(4, 2) <= "12" && digits.substr(6) >= "01" &&
         digits.substr(6) <= "31";
}

bool followsDateLabel(const TokenList& tokens, int i) {
  static constexpr WordSet kLabels("dob", "birth", "birthdate", "dos", "doa", "dod", "date");
  return kLabels.contains(tokens[tokens[i - 1].symbol == ':' ? i - 2 : i - 1]);
}

// Whether a dash or "to" at `i` is followed by a whole date, as in "3/4-3/8/2020".
bool startsRangeEnd(const TokenList& tokens, int i, char separator) {
  return (tokens[i].symbol == '-' || tokens[i].hash == hashWord("to")) && isInfix(tokens, i + 2, separator) &&
         isInfix(tokens, i + 4, separator) && matchThreeNumbers(tokens, i + 1, separator).isCertain();
}

Match matchNumericDate(const TokenList& tokens, int i) {
  const Token &first = tokens[i], &second = tokens[i + 2];
  if (isCompactDate(tokens.getText(first)) && !first.isAttached()) return {Pattern::kDate, i + 1};
  if (first.length >= 6 && followsDateLabel(tokens, i)) return {Pattern::kDate, i + 1};
  const char separator = tokens[i + 1].symbol;
  if (!second.isNumber() || !tokens[i + 1].isSymbolIn("/-.\\_")) return {};
  if (tokens[i + 3].symbol == separator && tokens[i + 4].isNumber()) {
    const bool isCompact = isInfix(tokens, i + 1, separator) && isInfix(tokens, i + 3, separator);
    if (isCompact || (separator != '.' && isFullYear(tokens[i + 4])) || followsDateLabel(tokens, i))
      return matchThreeNumbers(tokens, i, separator);
  }
  const bool followsNumber =
      (isInfix(tokens, i - 1, separator) || isInfix(tokens, i - 1, '.')) && tokens[i - 2].isNumber();
  if (separator == '.' || !isInfix(tokens, i + 1, separator) || followsNumber ||
      continuesNumber(tokens, i + 3, separator) || isUnitAt(tokens, i + 3))
    return {};
  // 1/2000 is usually a dilution or a rate.
  if (isMonthNumber(first) && isFullYear(second))
    return {separator == '/' && second.value % 100 != 0 ? Pattern::kDate : Pattern::kPossibleDate, i + 3};
  const bool isPossible = (isFullYear(first) && isMonthNumber(second) && second.length == 2) ||
                          (separator == '/' && isMonthNumber(first) && isNumberIn(second, 0, 99, 2)) ||
                          (separator == '/' && isDay(first) && isMonthNumber(second) && second.length == 2);
  if (!isPossible) return {};
  const bool isCertain = followsDateLabel(tokens, i) || startsRangeEnd(tokens, i + 3, separator);
  return {isCertain ? Pattern::kDate : Pattern::kPossibleDate, i + 3};
}

// Each of the next three returns the index after what it reads at `i`, or `i` if that is absent.
int skipDay(const TokenList& tokens, int i) {
  static constexpr WordSet kSuffixes("st", "nd", "rd", "th");
  static constexpr WordSet kOrdinals("first", "second", "third", "fourth", "fifth", "sixth", "seventh",
                                     "eighth", "ninth", "tenth", "eleventh", "twelfth", "thirteenth",
                                     "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth",
                                     "nineteenth", "twentieth", "thirtieth");
  static constexpr WordSet kTens("twenty", "thirty");
  if (isDay(tokens[i])) return i + (tokens[i + 1].isAttached() && kSuffixes.contains(tokens[i + 1]) ? 2 : 1);
  const int last = kTens.contains(tokens[i]) ? i + (tokens[i + 1].symbol == '-' ? 2 : 1) : i;
  return kOrdinals.contains(tokens[last]) ? last + 1 : i;
}

int skipSeparator(const TokenList& tokens, int i) {
  return isInfix(tokens, i, '-') || isInfix(tokens, i, '/') || tokens[i].hash == hashWord("of") ? i + 1 : i;
}

int skipYear(const TokenList& tokens, int i) {
  int next = tokens[i].symbol == '.' ? i + 1 : i;
  next = tokens[next].symbol == ',' ? next + 1 : skipSeparator(tokens, next);
  if (tokens[next].symbol == '\'' && isShortYear(tokens[next + 1])) return next + 2;
  const bool isYear = isFullYear(tokens[next]) || (isShortYear(tokens[next]) && tokens[next].isAttached());
  const bool startsSentence =
      tokens[i].symbol == '.' && !(tokens[i - 1].isWord() && tokens[i - 1].length <= 4);
  return isYear && isNear(tokens[next]) && !startsSentence && !isUnitAt(tokens, next + 1) ? next + 1 : i;
}

// Without a year, "dec 5" (decreased) and "MAR 2" (a medication record) are dates only in title case.
Match classifyNamedDate(const Token& month, bool hasYear, int end) {
  static constexpr WordSet kAbbreviations("dec", "mar", "oct");
  const bool isCertain = hasYear || !kAbbreviations.contains(month) || month.casing == Casing::kTitle;
  return {isCertain ? Pattern::kDate : Pattern::kPossibleDate, end};
}

Match matchMonthFirst(const TokenList& tokens, int i) {
  int day = tokens[i + 1].symbol == '.' && tokens[i].length <= 4 ? i + 2 : skipSeparator(tokens, i + 1);
  if (tokens[day].hash == hashWord("the")) ++day;
  int end = skipDay(tokens, day);
  if (end > day && isNear(tokens[day]) && !isUnitAt(tokens, end) && !continuesNumber(tokens, end, ':')) {
    if (isInfix(tokens, end, '-') && isDay(tokens[end + 1])) end = skipDay(tokens, end + 1);
    const int yearEnd = skipYear(tokens, end);
    return classifyNamedDate(tokens[i], yearEnd > end, yearEnd);
  }
  end = skipYear(tokens, i + 1);
  const bool isCertain = end > i + 1 || tokens[i].hasKeyword(Keyword::kMonth);
  return {isCertain ? Pattern::kDate : Pattern::kPossibleDate, end};
}

Match matchDayFirst(const TokenList& tokens, int i) {
  if (isFullYear(tokens[i])) {
    const int month = skipSeparator(tokens, i + 1), day = skipSeparator(tokens, month + 1);
    const bool isDate = isMonthName(tokens[month]) && tokens[month].gap <= Gap::kSpace && isDay(tokens[day]);
    return isDate ? Match{Pattern::kDate, day + 1} : Match{};
  }
  int dayEnd = skipDay(tokens, i);
  if (dayEnd == i || (tokens[i].isAttached() && tokens[i - 2].isNumber())) return {};
  if (isInfix(tokens, dayEnd, '-') && isDay(tokens[dayEnd + 1])) dayEnd = skipDay(tokens, dayEnd + 1);
  const int month = skipSeparator(tokens, dayEnd);
  if (!isMonthName(tokens[month]) || !isNear(tokens[month])) return {};
  const int end = skipYear(tokens, month + 1);
  // In "bed 4 June 12", the day follows the month.
  if (end == month + 1 && isDay(tokens[end]) && tokens[end].gap == Gap::kSpace) {
    if (skipYear(tokens, skipDay(tokens, end)) > end + 1 || !isShortYear(tokens[end])) return {};
    return classifyNamedDate(tokens[month], false, end + 1);
  }
  return classifyNamedDate(tokens[month], end > month + 1, end);
}

}  // namespace

Match matchDate(const TokenList& tokens, int i) {
  if (isMonthName(tokens[i])) return matchMonthFirst(tokens, i);
  if (tokens[i].hasKeyword(Keyword::kHoliday)) {
    static constexpr WordSet kOtherNouns("disease", "factor", "tree", "lily", "island");
    return kOtherNouns.contains(tokens[i + 1]) ? Match{} : Match{Pattern::kDate, i + 1};
  }
  if (tokens[i].isNumber())
    if (const Match match = matchNumericDate(tokens, i)) return match;
  return matchDayFirst(tokens, i);
}

}  // namespace lexitail::deid
