// Both gzip decoders must agree with zlib. The input is either a gzip stream, or text that is compressed
// first and then perhaps damaged.

#include <cstdlib>

#include "../native/gzip_support.h"

using namespace lexitail;
using namespace lexitail::test;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  constexpr size_t kSettingsBytes = 6;
  if (size < kSettingsBytes) return 0;
  std::string compressed(data + kSettingsBytes, data + size);
  if (data[0] % 4 == 0) {
    compressed.insert(0, std::string_view("\x1F\x8B\x08\0\0\0\0\0\0\0", data[1] % 2 == 0 ? 10 : 3));
  } else {
    compressed = compressWithZlib(compressed, data[1] % 10, 1 + data[1] / 128, data[2] % 5);
    if (data[0] % 4 == 1) compressed += compressWithZlib(compressed, 0, 1) + compressed;
    if (data[0] >= 128) compressed[compressed.size() * data[3] / 256] ^= static_cast<char>(data[4]);
  }
  const size_t rangeSize = 100 + 8 * data[5];
  const InflateResult expected = inflateWithZlib(compressed);
  if (inflateSequentially(compressed, rangeSize, data[5] % 2 == 0 ? Simd::kBaseline : detectSimd()) !=
      expected)
    std::abort();
  if (inflateInParallel(compressed, rangeSize, 4) != expected) std::abort();
  return 0;
}
