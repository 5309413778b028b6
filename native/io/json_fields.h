#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lexitail {

// Some members of each of several JSON records.
struct JsonFields {
  enum class Error : uint8_t { kNone, kInvalid, kNotARecord, kNestedText };

  std::vector<std::vector<uint32_t>> columns;  // for each key, the begin and end offsets of its cells
  std::vector<uint8_t> found;                  // for each key, whether any record has it
  std::vector<std::string> names;              // the first thousand distinct keys, asked for or not
  size_t records = 0;
  Error error = Error::kNone;  // of the record after them
};

// The kind of ReadError that corresponds to `error`.
inline const char* getErrorKind(JsonFields::Error error) {
  constexpr std::array kKinds{"none", "json invalid", "json not a record", "json nested text"};
  return kKinds.at(static_cast<size_t>(error));
}

// Writes into `cells`, which is as large as `text`, the members with these distinct keys, from the records
// that `spans` finds in `text`. Keys match without regard to ASCII case, spaces, `_` and `-`. A string is
// unescaped; null, NaN and an absent member are empty; all else stays as written. The first key is the
// text's: it may not hold an array or an object, and a record that is a string is that member alone. Other
// members are stepped over, not checked.
JsonFields readJsonFields(std::string_view text, std::span<const uint32_t> spans,
                          std::vector<std::string> keys, std::span<char> cells);

}  // namespace lexitail
