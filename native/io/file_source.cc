#include <algorithm>

#include "io/byte_source.h"

namespace lexitail {
namespace {

class FileSource final : public ByteSource {
 public:
  FileSource(std::unique_ptr<File> file, size_t rangeSize) : file_(std::move(file)), rangeSize_(rangeSize) {}

  ByteRange claimRange() override {
    const uint64_t begin = nextIndex_ * rangeSize_;
    const uint64_t end = std::min(begin + rangeSize_, file_->size());
    return {nextIndex_++, begin, end, end == file_->size()};
  }

  void readRange(const ByteRange& range, SourceBuffers& buffers, const JobContext& /*job*/,
                 const EmitBytes& emitBytes) override {
    DecodedBytes decoded{buffers.decoded.allocateBytes(range.end - range.begin)};
    try {
      file_->readExactly(range.begin, decoded.bytes);
    } catch (const ReadError& error) {
      decoded = {.bytes = decoded.bytes.first(0), .error = error};
    }
    emitBytes(decoded);
  }

 private:
  std::unique_ptr<File> file_;
  uint64_t rangeSize_;
  uint64_t nextIndex_ = 0;
};

}  // namespace

std::unique_ptr<ByteSource> createFileSource(std::unique_ptr<File> file, size_t rangeSize) {
  return std::make_unique<FileSource>(std::move(file), rangeSize);
}

}  // namespace lexitail
