#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace lexitail {

// The state of the parser between two records.
enum class JsonState : uint8_t { kStart, kInSequence, kAfterBracket, kAfterItem, kAfterComma, kAfterArray };

// The complete records at the start of some JSON text.
struct JsonValues {
  enum class Error : uint8_t { kNone, kInvalid, kTruncated };

  std::vector<uint32_t> spans;  // the begin and end offsets of each
  size_t consumed = 0;
  JsonState state = JsonState::kStart;  // at `consumed`
  Error error = Error::kNone;           // of what follows them
};

// Whether an odd number of backslashes ends `text`.
bool endsWithEscape(std::string_view text);

// Finds the items of one array, or else values that follow one another, as in JSON Lines. It only matches
// quotes and brackets, at any depth; what lies between them is for a parser to check. Unless `isLast`, a
// record that may continue is not consumed.
JsonValues findJsonValues(std::string_view text, JsonState state, bool isLast);

}  // namespace lexitail
