// A table that threads read in small ranges must give the rows and the error of one range. Its notes then go
// through the code that reads a note without the scanner's tables: markup detection and sketching.

#include <cstdlib>

#include "ingest/markup.h"
#include "ingest/sketch.h"
#include "io/table_reader.h"
#include "io/utf8.h"
#include "runtime/parallel.h"

namespace {

using namespace lexitail;

struct Rows {
  bool operator==(const Rows&) const = default;

  std::vector<std::string> cells;
  uint64_t recordCount = 0;
  std::string error;
};

std::unique_ptr<RecordFormat> createFormat(uint8_t kind) {
  if (kind < 5) return createCsvFormat({{1}, {0}}, {',', static_cast<CsvDialect>(kind), {"id", "text"}, 1});
  if (kind < 7)
    return createJsonFormat({{1}, {0}}, {"id", "text"}, kind == 6, std::make_shared<FoundKeys>(2));
  return createLineFormat({{0}}, '\n');
}

void processNotes(RecordBatch batch) {
  const MarkupOptions options{
      [](std::span<const std::string_view> texts) { return DecodedTexts(texts.size()); },
      [](uint32_t /*input*/, std::span<const std::string_view> /*texts*/) {}};
  const size_t rowCount = batch.getRowCount();
  const DecodedTexts decoded = decodeMarkup(batch, 0, options);
  if (batch.getRowCount() + decoded.size() != rowCount) std::abort();
  WordHasher hasher(detectSimd());
  SketchIndex index(kDefaultSimilarity);
  for (size_t row = 0; row < batch.getRowCount(); ++row) {
    const Sketch sketch = Sketch::fromWords(hasher.hashWords(batch.getRow(row)[0]));
    for (const uint32_t note : index.findSimilarNotes(sketch, 0))
      if (note >= row) std::abort();
    index.addNote(sketch, 0);
  }
}

Rows readRows(std::string_view text, uint8_t kind, size_t rangeCount) {
  const JobContext job;
  TableReader reader(createFormat(kind), 0);
  std::vector<Rows> rowsByRange(rangeCount);
  parallelForSlices(text.size(), rangeCount, 3, job, [&](size_t range, size_t begin, size_t end) {
    ByteBuffer buffer;
    TableReader::Buffers buffers;
    DecodedBytes decoded{buffer.allocateBytes(end - begin)};
    text.copy(decoded.bytes.data(), end - begin, begin);
    const RecordBatch batch =
        reader.readBatch({range, begin, end, range + 1 == rangeCount}, decoded, buffers, job);
    rowsByRange[range] = {
        {batch.cells.begin(), batch.cells.end()}, batch.recordCount, batch.error ? batch.error->kind : ""};
    if (rangeCount == 1) processNotes(batch);
  });
  Rows rows;
  for (size_t range = 0; range < rangeCount && rows.error.empty(); ++range) {
    rows.cells.insert(rows.cells.end(), rowsByRange[range].cells.begin(), rowsByRange[range].cells.end());
    rows.recordCount += rowsByRange[range].recordCount;
    rows.error = rowsByRange[range].error;
  }
  return rows;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const PoolLease lease;
  if (size < 2) return 0;
  const std::string_view text(reinterpret_cast<const char*>(data) + 2, size - 2);
  const Rows rows = readRows(text, data[0] % 8, 1);
  if (!std::ranges::all_of(rows.cells, isValidUtf8)) std::abort();
  if (readRows(text, data[0] % 8, 2 + data[1] % 6) != rows) std::abort();
  return 0;
}
