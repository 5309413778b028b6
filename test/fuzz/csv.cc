// Splitting delimited text in two calls must give the result of one call.

#include "io/csv_records.h"

#include <cstdlib>
#include <string>
#include <vector>

namespace {

using lexitail::CsvDialect;
using lexitail::CsvRecords;
using Rows = std::vector<std::vector<std::string>>;

// A vector of the exact size lets ASan see a read past the end.
CsvRecords appendRows(Rows& rows, std::string_view text, char delimiter, CsvDialect dialect, bool isLast) {
  std::vector<char> bytes(text.begin(), text.end());
  CsvRecords records = lexitail::splitCsvRecords(bytes, delimiter, isLast, SIZE_MAX, dialect);
  const std::string after(bytes.begin(), bytes.end());
  if (after.substr(records.consumed) != text.substr(records.consumed)) std::abort();
  for (size_t record = 0; record + 1 < records.starts.size(); ++record) {
    rows.emplace_back();
    for (size_t field = records.starts[record]; field < records.starts[record + 1]; ++field) {
      const size_t begin = records.fields[2 * field];
      const size_t end = records.fields[2 * field + 1];
      if (begin > end || end > records.consumed) std::abort();
      rows.back().push_back(after.substr(begin, end - begin));
    }
  }
  return records;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 2) return 0;
  const char delimiter = std::string_view(",\t;| ")[data[0] % 5];
  const auto dialect = static_cast<CsvDialect>(data[0] / 5 % 5);
  const std::string_view text(reinterpret_cast<const char*>(data) + 2, size - 2);
  Rows whole;
  const CsvRecords once = appendRows(whole, text, delimiter, dialect, true);
  Rows piecewise;
  const CsvRecords first =
      appendRows(piecewise, text.substr(0, text.size() * data[1] / 255), delimiter, dialect, false);
  const CsvRecords second = appendRows(piecewise, text.substr(first.consumed), delimiter, dialect, true);
  if (piecewise != whole || second.error != once.error) std::abort();
  if (first.error != CsvRecords::Error::kNone && first.error != once.error) std::abort();
  return 0;
}
