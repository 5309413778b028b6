#include "runtime/hash.h"

#include <algorithm>
#include <array>

namespace lexitail {

uint64_t hashBytes(std::string_view bytes) {
  uint64_t hash = bytes.size() * 0x9E3779B97F4A7C15;
  if (bytes.size() >= 64) {
    // Four independent chains hide the latency of the multiplications.
    std::array<uint64_t, 4> lanes{hash, ~hash, hash * 3, hash * 5};
    for (; bytes.size() >= 64; bytes.remove_prefix(64)) {
      for (size_t i = 0; i < lanes.size(); ++i) {
        lanes[i] = mixWords(loadWord(&bytes[16 * i]), loadWord(&bytes[16 * i + 8]) ^ lanes[i]);
      }
    }
    hash = mixWords(mixWords(lanes[0], lanes[1]), mixWords(lanes[2], lanes[3]));
  }
  for (; bytes.size() >= 16; bytes.remove_prefix(16)) {
    hash = mixWords(loadWord(bytes.data()), loadWord(&bytes[8]) ^ hash);
  }
  std::array<char, 16> rest{};
  std::copy(bytes.begin(), bytes.end(), rest.begin());
  return mixWords(mixWords(loadWord(rest.data()), loadWord(&rest[8]) ^ hash), hash);
}

}  // namespace lexitail
