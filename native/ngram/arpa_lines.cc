#include "ngram/arpa_lines.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "runtime/simd.h"

namespace lexitail::ngram {
namespace {

constexpr int kMaxDigits = 18;
constexpr auto kNegativePowersOfTen = [] {
  std::array<double, kMaxDigits + 1> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] / 10;
  return powers;
}();

bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }

}  // namespace

void ArpaLineParser::resetInput(std::string_view text, size_t order) {
  text_.assign(text).append(64, '\0');
  order_ = order;
  separatorCount_ = nextSeparator_ = lineIndex_ = 0;
  size_t count = 0;
  for (uint32_t offset = 0; offset < text.size(); offset += 64) {
    if (separators_.size() < count + 64) separators_.resize(2 * count + 64);
    const BaselineBytes64 bytes(&text_[offset]);
    uint64_t separatorMask = bytes.matchByte(' ') | bytes.matchRange('\t', '\n') | bytes.matchByte('\r');
    for (; separatorMask != 0; separatorMask &= separatorMask - 1)
      separators_[count++] = offset + std::countr_zero(separatorMask);
  }
  separatorCount_ = count;
}

size_t ArpaLineParser::readFields(std::array<std::string_view, kMaxOrder + 3>& fields) {
  size_t count = 0;
  size_t separatorIndex = nextSeparator_;
  for (uint32_t begin = separatorIndex == 0 ? 0 : separators_[separatorIndex - 1] + 1;
       separatorIndex < separatorCount_;) {
    const uint32_t end = separators_[separatorIndex++];
    fields[std::min(count, fields.size() - 1)] = {&text_[begin], end - begin};
    count += end > begin;
    if (text_[end] == '\n') break;
    begin = end + 1;
  }
  nextSeparator_ = separatorIndex;
  return count;
}

// Parses a decimal number or "-inf". std::from_chars lacks floating-point support on older macOS, and strtof
// depends on the locale.
float ArpaLineParser::parseLogValue(std::string_view field) const {
  if (field == "-inf") return kLogZero;
  const char* const end = field.data() + field.size();
  const char* cursor = field.data() + (field[0] == '-');
  double value = 0;
  int digitCount = 0;
  for (; cursor < end && isDigit(*cursor); ++cursor, ++digitCount) value = 10 * value + (*cursor - '0');
  if (cursor < end && *cursor == '.') {
    int64_t fraction = 0;
    int decimalCount = 0;
    for (++cursor; cursor < end && isDigit(*cursor); ++cursor, ++digitCount) {
      if (decimalCount == kMaxDigits) continue;
      fraction = 10 * fraction + (*cursor - '0');
      ++decimalCount;
    }
    value += static_cast<double>(fraction) * kNegativePowersOfTen[decimalCount];
  }
  if (end - cursor > 1 && (*cursor == 'e' || *cursor == 'E')) {
    int exponent = 0;
    const auto [exponentEnd, error] = std::from_chars(cursor + 1 + (cursor[1] == '+'), end, exponent);
    if (error == std::errc()) cursor = exponentEnd;
    value *= std::pow(10.0, exponent);
  }
  if (digitCount == 0 || cursor != end || !std::isfinite(value))
    throw LineError{lineIndex_, "has something else where a number belongs (a log probability or back-off)"};
  return static_cast<float>(std::min<double>(value, -kLogZero) * (field[0] == '-' ? -1 : 1));
}

std::span<const ArpaLine> ArpaLineParser::parseNextBatch() {
  std::array<std::string_view, kMaxOrder + 3> fields;
  size_t size = 0;
  for (; size < batch_.size() && nextSeparator_ < separatorCount_; ++lineIndex_) {
    const size_t count = readFields(fields);
    if (count == 0) continue;
    if (count != order_ + 1 && count != order_ + 2)
      throw LineError{lineIndex_, "does not have the fields of a " + std::to_string(order_) +
                                      "-gram: expected " + std::to_string(order_ + 1) + " or " +
                                      std::to_string(order_ + 2) + ", found " + std::to_string(count)};
    ArpaLine& line = batch_[size++];
    line.lineIndex = lineIndex_;
    line.logProbability = parseLogValue(fields[0]);
    // Some toolkits round a probability of 1 to slightly more than 1.
    if (line.logProbability > 1e-4)
      throw LineError{lineIndex_,
                      "has a probability above 1 (log10 " + std::to_string(line.logProbability) + ")"};
    std::copy_n(&fields[1], kMaxOrder, line.words.begin());
    line.logBackoff = count == order_ + 2 ? parseLogValue(fields[order_ + 1]) : 0;
  }
  return std::span(batch_).first(size);
}

}  // namespace lexitail::ngram
