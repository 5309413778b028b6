// Finding JSON records in two calls must give the result of one call, and their cells must lie within the
// buffer for them.

#include <cstdlib>
#include <string>
#include <vector>

#include "io/json_fields.h"
#include "io/json_values.h"

namespace {

using namespace lexitail;

// Vectors of the exact size let ASan see an access past the end.
JsonValues appendRecords(std::vector<std::string>& records, std::string_view text, JsonState state,
                         bool isLast) {
  const std::vector<char> copy(text.begin(), text.end());
  const std::string_view exact(copy.data(), copy.size());
  JsonValues values = findJsonValues(exact, state, isLast);
  for (size_t i = 0; i < values.spans.size(); i += 2) {
    records.emplace_back(text.substr(values.spans[i], values.spans[i + 1] - values.spans[i]));
  }
  std::vector<char> cells(text.size());
  for (const auto& spans : readJsonFields(exact, values.spans, {"a", "b", ""}, cells).columns) {
    for (size_t i = 0; i < spans.size(); i += 2) {
      if (spans[i] > spans[i + 1] || spans[i + 1] > cells.size()) std::abort();
    }
  }
  return values;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 1) return 0;
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  std::vector<std::string> whole;
  const JsonValues once = appendRecords(whole, text, JsonState::kStart, true);
  std::vector<std::string> piecewise;
  const JsonValues first =
      appendRecords(piecewise, text.substr(0, text.size() * data[0] / 255), JsonState::kStart, false);
  const JsonValues second = appendRecords(piecewise, text.substr(first.consumed), first.state, true);
  if (piecewise != whole || second.error != once.error) std::abort();
  return 0;
}
