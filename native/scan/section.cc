#include "scan/section.h"

#include <cstring>

#include "scan/layout.h"

namespace lexitail {
namespace {

// Converts byte offsets to UTF-16 offsets, in time proportional to the distance from the previous one.
class Utf16Cursor {
 public:
  explicit Utf16Cursor(std::string_view text) : text_(text) {}

  double convertOffset(size_t offset) {
    units_ += offset >= offset_ ? countUnits(offset_, offset) : -countUnits(offset, offset_);
    offset_ = offset;
    return static_cast<double>(units_);
  }

 private:
  int64_t countUnits(size_t begin, size_t end) const {
    const auto countByteUnits = [](char c) {
      return static_cast<int>((c & 0xC0) != 0x80) + static_cast<int>(static_cast<uint8_t>(c) >= 0xF0);
    };
    int64_t count = 0;
    while (begin < end) {
      const bool isAsciiWord = end - begin >= 8 && (loadWord(&text_[begin]) & 0x8080808080808080) == 0;
      count += isAsciiWord ? 8 : countByteUnits(text_[begin]);
      begin += isAsciiWord ? 8 : 1;
    }
    return count;
  }

  std::string_view text_;
  size_t offset_ = 0;
  int64_t units_ = 0;
};

}  // namespace

void encodeSections(std::string_view text, std::span<const Section> sections, std::vector<double>& values) {
  Utf16Cursor cursor(text);
  values.push_back(static_cast<double>(sections.size()));
  for (const Section& section : sections) {
    const std::string_view body = trimWhitespace(text.substr(section.body, section.end - section.body));
    const size_t start = body.empty() ? section.body : static_cast<size_t>(body.data() - text.data());
    const size_t titleSize = section.titleEnd - section.title;
    values.insert(values.end(), {static_cast<double>(section.number), static_cast<double>(section.parent),
                                 cursor.convertOffset(section.header), cursor.convertOffset(start),
                                 cursor.convertOffset(start + body.size()), static_cast<double>(titleSize)});
    const size_t titleIndex = values.size();
    values.resize(titleIndex + (titleSize + sizeof(double) - 1) / sizeof(double));
    std::memcpy(values.data() + titleIndex, text.data() + section.title, titleSize);
  }
}

}  // namespace lexitail
