#include "io/json_values.h"

#include <optional>

namespace lexitail {
namespace {

constexpr size_t kUnfinished = std::string_view::npos;

// The closing quote of the string that opens at `offset`.
size_t findClosingQuote(std::string_view text, size_t offset) {
  while ((offset = text.find('"', offset + 1)) != kUnfinished) {
    if (!endsWithEscape(text.substr(0, offset))) break;
  }
  return offset;
}

size_t findValueEnd(std::string_view text, size_t offset, bool isLast) {
  if (text[offset] != '"' && text[offset] != '{' && text[offset] != '[') {
    const size_t end = text.find_first_of(" \t\r\n,]}", offset);
    return end == kUnfinished && isLast ? text.size() : end;
  }
  for (size_t depth = 0; offset < text.size(); ++offset) {
    const char c = text[offset];
    if (c == '"' && (offset = findClosingQuote(text, offset)) == kUnfinished) break;
    if (c == '{' || c == '[') ++depth;
    if (c == '}' || c == ']') --depth;
    if (depth == 0) return offset + 1;
  }
  return kUnfinished;
}

// The state after `c`, if it is the outer array's punctuation and belongs here.
std::optional<JsonState> getStateAfterPunctuation(JsonState state, char c) {
  using enum JsonState;
  if (c == '[' && state == kStart) return kAfterBracket;
  if (c == ',' && state == kAfterItem) return kAfterComma;
  if (c == ']' && (state == kAfterBracket || state == kAfterItem)) return kAfterArray;
  return std::nullopt;
}

bool isInArray(JsonState state) {
  using enum JsonState;
  return state == kAfterBracket || state == kAfterItem || state == kAfterComma;
}

}  // namespace

bool endsWithEscape(std::string_view text) {
  return (text.size() - 1 - text.find_last_not_of('\\')) % 2 == 1;
}

JsonValues findJsonValues(std::string_view text, JsonState state, bool isLast) {
  std::vector<uint32_t> spans;
  size_t offset = 0;
  const auto createResult = [&](JsonValues::Error error) {
    return JsonValues{std::move(spans), offset, state, error};
  };
  while (offset < text.size()) {
    const char c = text[offset];
    if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
      ++offset;
    } else if (const auto next = getStateAfterPunctuation(state, c)) {
      state = *next;
      ++offset;
    } else {
      if (state == JsonState::kAfterItem || state == JsonState::kAfterArray)
        return createResult(JsonValues::Error::kInvalid);
      const size_t end = findValueEnd(text, offset, isLast);
      if (end == offset) return createResult(JsonValues::Error::kInvalid);
      if (end == kUnfinished) break;
      spans.push_back(static_cast<uint32_t>(offset));
      spans.push_back(static_cast<uint32_t>(end));
      state = isInArray(state) ? JsonState::kAfterItem : JsonState::kInSequence;
      offset = end;
    }
  }
  return createResult(isLast && (offset < text.size() || isInArray(state)) ? JsonValues::Error::kTruncated
                                                                           : JsonValues::Error::kNone);
}

}  // namespace lexitail
