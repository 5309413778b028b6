#pragma once

// zlib as the oracle for the gzip decoders, for the tests and the fuzzer.

#include <unistd.h>
#include <zlib.h>

#include <filesystem>
#include <fstream>
#include <mutex>
#include <string>

#include "io/byte_source.h"
#include "io/gzip_stream.h"
#include "runtime/parallel.h"
#include "runtime/sequencer.h"

namespace lexitail::test {

// The bytes before the first defect, and whether there was none.
struct InflateResult {
  bool operator==(const InflateResult&) const = default;

  std::string bytes;
  bool isValid = true;
};

// A file that holds `bytes` while this object lives. A process has one at a time.
class TemporaryFile {
 public:
  explicit TemporaryFile(std::string_view bytes) : size_(bytes.size()) {
    std::ofstream(path_, std::ios::binary) << bytes;
  }
  ~TemporaryFile() { std::filesystem::remove(path_); }

  std::unique_ptr<File> openFile() const { return std::make_unique<File>(path_, size_); }

 private:
  std::string path_ =
      std::filesystem::temp_directory_path() / ("lexitail-native-" + std::to_string(getpid()));
  size_t size_;
};

// A small `memoryLevel`, from 1 to 9, gives small blocks.
inline std::string compressWithZlib(std::string text, int level, int memoryLevel,
                                    int strategy = Z_DEFAULT_STRATEGY) {
  z_stream stream{};
  deflateInit2(&stream, level, Z_DEFLATED, 16 + MAX_WBITS, memoryLevel, strategy);
  std::string compressed(2 * text.size() + 256, '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(compressed.data());
  stream.avail_out = static_cast<uInt>(compressed.size());
  deflate(&stream, Z_FINISH);
  compressed.resize(stream.total_out);
  deflateEnd(&stream);
  return compressed;
}

inline InflateResult inflateWithZlib(std::string compressed) {
  InflateResult result;
  std::string buffer(size_t{1} << 16, '\0');
  for (size_t offset = 0;
       result.isValid && (offset = compressed.find_first_not_of('\0', offset)) != std::string::npos;) {
    z_stream stream{};
    inflateInit2(&stream, 16 + MAX_WBITS);
    stream.next_in = reinterpret_cast<Bytef*>(&compressed[offset]);
    stream.avail_in = static_cast<uInt>(compressed.size() - offset);
    int status = Z_OK;
    while (status == Z_OK) {
      stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
      stream.avail_out = static_cast<uInt>(buffer.size());
      status = inflate(&stream, Z_NO_FLUSH);
      result.bytes.append(buffer, 0, buffer.size() - stream.avail_out);
    }
    result.isValid = status == Z_STREAM_END;
    offset += stream.total_in;
    inflateEnd(&stream);
  }
  return result;
}

inline InflateResult inflateSequentially(std::string_view compressed, size_t pieceSize, Simd simd) {
  InflateResult result;
  GzipStream stream(simd);
  std::string buffer(2000, '\0');
  try {
    for (size_t offset = 0; offset < compressed.size(); offset += pieceSize) {
      stream.appendInput(compressed.substr(offset, pieceSize));
      while (const size_t size = stream.inflateInto(buffer)) result.bytes.append(buffer, 0, size);
    }
    stream.endInput();
  } catch (const ReadError&) {
    result.isValid = false;
  }
  return result;
}

inline InflateResult inflateInParallel(std::string_view compressed, size_t rangeSize, unsigned threads) {
  const TemporaryFile file(compressed);
  const std::unique_ptr<ByteSource> source = createGzipSource(file.openFile(), rangeSize, detectSimd());
  const JobContext job;
  InflateResult result;
  Sequencer sequencer;
  std::mutex mutex;
  bool hasEnded = false;
  parallelForEach(threads, threads, job, [&](size_t /*thread*/) {
    SourceBuffers buffers;
    for (std::unique_lock lock(mutex); !hasEnded; lock.lock()) {
      const ByteRange range = source->claimRange();
      hasEnded = range.isLast;
      lock.unlock();
      source->readRange(range, buffers, job, [&](DecodedBytes& decoded) {
        sequencer.runStep(range.index, job, [&] {
          decoded.verifyInOrder(decoded);
          if (result.isValid) result.bytes.append(decoded.bytes.data(), decoded.bytes.size());
          result.isValid = result.isValid && !decoded.error;
          return decoded.endsRange;
        });
      });
    }
  });
  return result;
}

}  // namespace lexitail::test
