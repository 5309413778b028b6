#include "io/csv_records.h"

#include "check.h"
#include "io/json_fields.h"
#include "io/json_values.h"

namespace lexitail::test {
namespace {

using Cells = std::vector<std::string>;

void appendCells(Cells& cells, std::span<const char> bytes, std::span<const uint32_t> spans) {
  for (size_t i = 0; i < spans.size(); i += 2)
    cells.emplace_back(bytes.data() + spans[i], spans[i + 1] - spans[i]);
}

// Each part is a vector of its exact size, so that ASan sees an access past its end.

const Test delimited("delimited text gives the same fields wherever it is cut", [] {
  const std::string plain(70, 'x');
  const std::string text = "a,\"b\"\"\n\"\"\" ,5\" c\r\n" + plain + ",,\"\"\r\"\"\"\"," + plain;
  const Cells expected{"a", "b\"\n\"", "5\" c", plain, "", "", "\"", plain};
  for (size_t cut = 0; cut <= text.size(); ++cut) {
    Cells cells;
    std::vector<char> bytes(text.data(), text.data() + cut);
    const CsvRecords first = splitCsvRecords(bytes, ',', false);
    appendCells(cells, bytes, first.fields);
    bytes = std::vector<char>(text.data() + first.consumed, text.data() + text.size());
    const CsvRecords second = splitCsvRecords(bytes, ',', true);
    appendCells(cells, bytes, second.fields);
    check(cells == expected && first.starts.size() + second.starts.size() == 5,
          "cut at " + std::to_string(cut));
  }
});

const Test json("a JSON array gives the same texts wherever it is cut", [] {
  const std::string text = R"( [{"x":[{"text":"]"}],"Text":"a\\"} , "\"\u00e9",null,{"text":12.5}] )";
  for (size_t cut = 0; cut <= text.size(); ++cut) {
    Cells texts;
    const auto readPart = [&](std::string_view part, JsonState state, bool isLast) {
      const std::vector<char> bytes(part.begin(), part.end());
      std::vector<char> cells(bytes.size());
      JsonValues values = findJsonValues({bytes.data(), bytes.size()}, state, isLast);
      appendCells(texts, cells,
                  readJsonFields({bytes.data(), bytes.size()}, values.spans, {"text"}, cells).columns[0]);
      return values;
    };
    const JsonValues first = readPart(text.substr(0, cut), JsonState::kStart, false);
    const JsonValues second = readPart(text.substr(first.consumed), first.state, true);
    check(texts == Cells{"a\\", "\"é", "", "12.5"} && second.error == JsonValues::Error::kNone,
          "cut at " + std::to_string(cut));
  }
});

}  // namespace
}  // namespace lexitail::test
