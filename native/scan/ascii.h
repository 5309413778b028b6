#pragma once

namespace lexitail {

constexpr bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool isLower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool isLetter(char c) { return isLower(static_cast<char>(c | 0x20)); }
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isAscii(char c) { return (c & 0x80) == 0; }
constexpr char toLower(char c) { return static_cast<char>(c | (isUpper(c) ? 0x20 : 0)); }

}  // namespace lexitail
