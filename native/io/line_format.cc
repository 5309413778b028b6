#include "io/record_format.h"
#include "io/utf8.h"

namespace lexitail {
namespace {

class LineFormat final : public RecordFormat {
 public:
  LineFormat(std::vector<ColumnSource> columns, char lineEnd)
      : RecordFormat(std::move(columns)), lineEnd_(lineEnd) {}

  size_t findSyncPoint(std::string_view /*text*/) const override { return 0; }

  LexerTransition scanBytes(LexerState /*state*/, std::string_view text) const override {
    return {.boundary = text.rfind(lineEnd_) + 1};
  }

  void parseRecords(const RecordRegion& region, ByteBuffer& /*scratch*/, RecordBatch& batch) override {
    std::string_view text(region.bytes.data(), region.bytes.size());
    for (const bool isValid = isValidUtf8(text); !text.empty(); ++batch.recordCount) {
      std::string_view line = text.substr(0, text.find(lineEnd_));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      if (!isValid && !isValidUtf8(line)) {
        batch.error = ReadError("invalid encoding");
        return;
      }
      if (line.ends_with('\r')) line.remove_suffix(1);
      appendRow(batch, [&](size_t /*field*/) { return line; });
    }
  }

 private:
  char lineEnd_;
};

}  // namespace

std::unique_ptr<RecordFormat> createLineFormat(std::vector<ColumnSource> columns, char lineEnd) {
  return std::make_unique<LineFormat>(std::move(columns), lineEnd);
}

}  // namespace lexitail
