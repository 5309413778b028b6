#include "io/csv_escapes.h"

#include <charconv>
#include <string_view>

namespace lexitail {
namespace {

struct Escape {
  char byte;
  size_t length;  // of the sequence after the backslash
};

// Decodes the escape at the start of `text`, which follows a backslash and is not empty.
Escape decodeEscape(std::string_view text, CsvDialect dialect) {
  if (dialect == CsvDialect::kSpark)
    return text[0] == '"' || text[0] == '\\' ? Escape{text[0], 1} : Escape{'\\', 0};
  const bool isPostgres = dialect == CsvDialect::kPostgres;
  const std::string_view letters = isPostgres ? "nrtbfv" : "nrtbZ0";
  const char* bytes = isPostgres ? "\n\r\t\b\f\v" : "\n\r\t\b\x1A";  // \0 maps to the terminator
  if (const size_t index = letters.find(text[0]); index != std::string_view::npos) return {bytes[index], 1};
  if (isPostgres) {
    // One to three octal digits, or x and one or two hexadecimal digits.
    const bool isHex = text[0] == 'x';
    const std::string_view digits = isHex ? text.substr(1, 2) : text.substr(0, 3);
    unsigned value = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), value, isHex ? 16 : 8);
    if (error == std::errc()) return {static_cast<char>(value), static_cast<size_t>(end - text.data())};
  }
  return {text[0], 1};
}

}  // namespace

size_t decodeCsvEscapes(std::span<char> field, CsvDialect dialect, bool isQuoted) {
  const std::string_view text(field.data(), field.size());
  // The null value, and PostgreSQL's end-of-data marker.
  if (!isQuoted && (text == "\\N" || text == "\\.")) return 0;
  size_t size = 0;
  for (size_t offset = 0; offset < text.size();) {
    char byte = text[offset++];
    if (byte == '\\' && offset < text.size()) {
      const Escape escape = decodeEscape(text.substr(offset), dialect);
      byte = escape.byte;
      offset += escape.length;
    } else if (byte == '"' && isQuoted) {
      ++offset;
    }
    field[size++] = byte;
  }
  return size;
}

}  // namespace lexitail
