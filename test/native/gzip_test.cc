#include "check.h"
#include "gzip_support.h"
#include "io/crc32.h"
#include "runtime/random.h"

namespace lexitail::test {
namespace {

// Words of skewed frequencies, with runs and stretches of noise, which give long codes and short distances.
std::string createText(Random& random, size_t size) {
  std::string text;
  while (text.size() < size) {
    text += "w" + std::to_string(static_cast<int>(std::pow(random.drawUniform(), -2.0)) % 100'000) + ' ';
    if (random.drawBits() % 500 == 0) text.append(random.drawBits() % 700, 'x');
    if (random.drawBits() % 50 == 0) text += static_cast<char>(random.drawBits());
  }
  return text;
}

void checkDecoders(const std::string& compressed, size_t rangeSize, const std::string& name) {
  const InflateResult expected = inflateWithZlib(compressed);
  check(inflateSequentially(compressed, rangeSize, Simd::kBaseline) == expected, name + ", sequentially");
  check(inflateInParallel(compressed, rangeSize, 5) == expected, name + ", in parallel");
}

const Test checksums("gzip: CRC-32 equals zlib's, whole and combined", [] {
  Random random(1, 0, 0);
  const std::string text = createText(random, 700);
  for (size_t size = 0; size < 700; ++size) {
    const std::string_view bytes(text.data(), size);
    const auto expected = crc32(0, reinterpret_cast<const Bytef*>(text.data()), static_cast<uInt>(size));
    check(computeCrc32(bytes, detectSimd()) == expected, "whole");
    check(combineCrc32(computeCrc32(bytes.substr(0, size / 3), Simd::kBaseline),
                       computeCrc32(bytes.substr(size / 3), Simd::kBaseline), size - size / 3) == expected,
          "combined");
  }
});

const Test levels("gzip: every level and strategy inflates to the input", [] {
  Random random(2, 0, 0);
  const std::string text = createText(random, 120'000);
  for (int level = 0; level <= 9; ++level) {
    const std::string compressed = compressWithZlib(text, level, 1 + level % 4, level % 5);
    check(inflateWithZlib(compressed).bytes == text, "zlib's own result");
    checkDecoders(compressed, 3000, "level " + std::to_string(level));
  }
});

const Test falseStarts("gzip: gzip data stored inside gzip, between members and padding, is not decoded", [] {
  Random random(3, 0, 0);
  const std::string inner = compressWithZlib(createText(random, 60'000), 6, 1);
  checkDecoders(
      inner + std::string(5000, '\0') + compressWithZlib(inner, 0, 1) + compressWithZlib("", 6, 8) + inner,
      2000, "nested");
});

const Test expansion("gzip: a range that exceeds its output limit is emitted in parts", [] {
  checkDecoders(compressWithZlib(std::string(2'000'000, 'x'), 9, 1), 20'000, "one byte repeated");
});

const Test damage("gzip: damaged and truncated data gives the bytes that zlib gives, and an error", [] {
  Random random(4, 0, 0);
  const std::string intact = compressWithZlib(createText(random, 20'000), 6, 1);
  for (int i = 0; i < 30; ++i) {
    std::string damaged = intact;
    const size_t offset = 10 + random.drawBits() % (intact.size() - 10);
    damaged[offset] = static_cast<char>(damaged[offset] ^ 1 << i % 8);
    checkDecoders(damaged, 1500, "a flipped bit at " + std::to_string(offset));
    checkDecoders(intact.substr(0, offset), 1500, "truncated at " + std::to_string(offset));
  }
});

}  // namespace
}  // namespace lexitail::test
