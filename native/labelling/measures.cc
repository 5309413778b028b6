#include "labelling/measures.h"

#include <algorithm>
#include <cmath>

namespace lexitail::labelling {
namespace {

constexpr uint32_t kMaxValueDistance = 16;
constexpr uint32_t kMaxUnitWords = 2;
// A number such as 2019 can be a value only for a measure with a bound at least this large, such as BNP.
constexpr double kMinBoundForYearValue = 50;

// "> 6.5" is above 6.5, and "< 7" may be anywhere below 7.
bool isWithinBounds(double value, uint32_t marks, const Term& measure) {
  if ((marks & kGreater) != 0) return value >= measure.lowerBound && std::isinf(measure.upperBound);
  if ((marks & kLess) != 0) return value <= measure.upperBound && std::isinf(measure.lowerBound);
  return value > measure.lowerBound && value < measure.upperBound;
}

class ValueFinder {
 public:
  ValueFinder(std::span<const Token> tokens, const Term& measure, const PieceTable& pieces)
      : tokens_(tokens), measure_(measure), pieces_(pieces) {}

  double getValue(uint32_t i) const {
    return tokens_[i].hasClass(kNumber) ? pieces_.getDetails(tokens_[i]).value : NAN;
  }

  // A value in brackets is used only if none follows them, since they usually hold a date, a unit or a range.
  std::optional<uint32_t> findValueAfter(uint32_t nameEnd) const {
    std::optional<uint32_t> bracketedValue;
    // Between "on" and the next filler, as in "A1c on March 3 was 7", any word may be part of the date.
    bool isInDate = false, isInBrackets = false, isInReference = false;
    for (uint32_t i = nameEnd; i < nameEnd + kMaxValueDistance; ++i) {
      const Token& token = tokens_[i];
      const bool isTableRow = token.hasMark(kCell) && !token.hasMark(kLineBreak);
      if (token.hasMark(kEndsSentence | kSemicolon) && (!isTableRow || i + 1 == tokens_.size())) break;
      if (token.hasMark(kCloseBracket)) isInBrackets = isInDate = isInReference = false;
      isInBrackets = isInBrackets || token.hasMark(kOpenBracket);
      isInReference = isInReference || token.hasClass(kRangeIntroducer);
      if (token.hasClass(kFiller | kDateIntroducer)) {
        isInDate = token.hasClass(kDateIntroducer);
        continue;
      }
      isInDate = isInDate && !token.hasMark(kColon | kLess | kGreater | kCell);
      const double value = getValue(i);
      if (isInDate || std::isinf(value) ||
          token.hasClass(kDurationUnit | kUnit | kRangeIntroducer | kSuffixPlus | kSuffixMinus))
        continue;
      if (std::isnan(value) && isInBrackets) continue;
      if (std::isnan(value) || (token.hasMark(kComma) && !isInBrackets)) break;
      if (isDuration(i) || isYear(i)) continue;
      if (startsRange(i) && (isInBrackets || isInReference || isFollowedByValue(i + 1))) {
        ++i;
        isInReference = isInReference && isInBrackets;
      } else if (isInReference && (isInBrackets || token.hasMark(kLess | kGreater))) {
        isInReference = isInBrackets;
      } else if (!isInBrackets) {
        return i;
      } else if (!bracketedValue) {
        bracketedValue = i;
      }
    }
    return bracketedValue;
  }

  // Reads "a 7.2% HbA1c". In "glucose 180 HbA1c pending" the number belongs to the previous word, and in
  // "2 HbA1c tests" it is a count.
  std::optional<uint32_t> findValueBefore(uint32_t nameBegin) const {
    for (uint32_t i = nameBegin; i > 0 && nameBegin - i <= kMaxUnitWords;) {
      if (tokens_[i--].hasMark(kEndsClause | kColon | kLineBreak | kCloseBracket)) break;
      if (tokens_[i].hasClass(kUnit)) continue;
      const double value = getValue(i);
      if (!std::isfinite(value) || isYear(i)) break;
      const bool hasUnit = i + 1 < nameBegin || tokens_[i + 1].hasMark(kPercent);
      const bool isFree = i == 0 || tokens_[i].hasMark(kEndsClause | kOpenBracket) ||
                          tokens_[i - 1].hasClass(kNonContent | kFiniteVerb);
      if (isFree && (hasUnit || value >= 10 || value != std::floor(value))) return i;
      break;
    }
    return std::nullopt;
  }

 private:
  // These take the index of a number, which is never the sentinel.
  bool isDuration(uint32_t i) const {
    return tokens_[i + 1].hasClass(kDurationUnit) && tokens_[i + 1].marks == 0;
  }

  bool startsRange(uint32_t i) const {
    return tokens_[i + 1].hasMark(kDash) && !tokens_[i + 1].hasMark(kEndsClause) &&
           getValue(i + 1) > getValue(i);
  }

  bool isFollowedByValue(uint32_t i) const {
    while (tokens_[i + 1].hasClass(kFiller | kUnit) && !tokens_[i + 1].hasMark(kEndsClause)) ++i;
    const Token& next = tokens_[i + 1];
    return std::isfinite(getValue(i + 1)) && !next.hasMark(kLineBreak | kOpenBracket) &&
           (next.hasMark(kCell) || !next.hasMark(kEndsClause));
  }

  bool isYear(uint32_t i) const {
    const double value = getValue(i);
    const PieceTable::Details& details = pieces_.getDetails(tokens_[i]);
    if (value < 1900 || value > 2299 || value != std::floor(value) || details.end - details.start != 4)
      return false;
    const Token& next = tokens_[i + 1];
    if (next.hasClass(kUnit) && next.marks == 0) return false;
    const auto isLarge = [](double bound) { return std::isfinite(bound) && bound >= kMinBoundForYearValue; };
    return !(isLarge(measure_.lowerBound) || isLarge(measure_.upperBound)) || next.hasMark(kColon) ||
           (tokens_[i].hasMark(kOpenBracket) && next.hasMark(kCloseBracket)) || isFollowedByValue(i);
  }

  std::span<const Token> tokens_;
  const Term& measure_;
  const PieceTable& pieces_;
};

}  // namespace

std::optional<Measurement> findMeasurement(std::span<const Token> tokens, TokenRange name,
                                           const Term& measure, const PieceTable& pieces) {
  const ValueFinder finder(tokens, measure, pieces);
  std::optional<uint32_t> index = finder.findValueAfter(name.end);
  if (!index) index = finder.findValueBefore(name.begin);
  if (!index || !isWithinBounds(finder.getValue(*index), tokens[*index].marks, measure)) return std::nullopt;
  return Measurement{{std::min(name.begin, *index), std::max(name.end, *index + 1)}, finder.getValue(*index)};
}

}  // namespace lexitail::labelling
