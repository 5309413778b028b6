#include "ingest/markup.h"

#include "scan/layout.h"

namespace lexitail {
namespace {

// A necessary condition for `getDeclaredFormat` in lib/io/markup/text-formats.ts.
bool mayDeclareMarkup(std::string_view text) {
  while (const size_t length = text.starts_with("\xEF\xBB\xBF") ? 3 : measureWhitespace(text))
    text.remove_prefix(length);
  return text.starts_with("{\\") || (text.size() > 1 && text[0] == '<' &&
                                     std::string_view("!?hH").find(text[1]) != std::string_view::npos);
}

// A necessary condition for the `marker` patterns in lib/io/markup/text-formats.ts.
bool mayContainMarkup(std::string_view text) {
  for (const char opener : {'\\', '<', '&'}) {
    for (size_t i = text.find(opener); i < text.size() - 1; i = text.find(opener, i + 1)) {
      const char next = text[i + 1];
      if (next == '.' || next == '#' || ((next | 0x20) >= 'a' && (next | 0x20) <= 'z')) return true;
    }
  }
  return false;
}

// The sizes are those of `assertNoLateMarkup` in lib/io/markup/detector.ts.
void sampleBatch(const RecordBatch& batch, uint32_t input, const MarkupOptions& options) {
  std::vector<std::string_view> texts(std::min<size_t>(batch.getRowCount(), 16));
  size_t markedCount = 0;
  for (size_t row = 0; row < texts.size(); ++row) {
    texts[row] = batch.getRow(row)[0].substr(0, 1024);
    markedCount += !texts[row].empty() && mayContainMarkup(texts[row]) ? 1 : 0;
  }
  if (2 * markedCount > texts.size()) options.inspectSample(input, texts);
}

}  // namespace

DecodedTexts decodeMarkup(RecordBatch& batch, uint32_t input, const MarkupOptions& options) {
  if (!options.decodeTexts) return {};
  if (!options.decodesAllNotes) sampleBatch(batch, input, options);
  std::vector<size_t> rows;
  std::vector<std::string_view> texts;
  for (size_t row = 0; row < batch.getRowCount(); ++row) {
    if (!options.decodesAllNotes && !mayDeclareMarkup(batch.getRow(row)[0])) continue;
    rows.push_back(row);
    texts.push_back(batch.getRow(row)[0]);
  }
  if (rows.empty()) return {};

  DecodedTexts decoded = options.decodeTexts(texts);
  for (size_t i = rows.size(); i-- > 0;) {
    const auto firstCell = batch.cells.begin() + static_cast<ptrdiff_t>(rows[i] * batch.columnCount);
    if (std::optional<std::string>& text = decoded.at(i)) {
      const size_t size = text->size();
      *firstCell = {text->append(kPadding, ' ').data(), size};
    } else {
      batch.cells.erase(firstCell, firstCell + static_cast<ptrdiff_t>(batch.columnCount));
      ++batch.skippedCount;
    }
  }
  return decoded;
}

}  // namespace lexitail
