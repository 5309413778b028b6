#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "runtime/hash.h"
#include "runtime/large_vector.h"
#include "scan/layout.h"

namespace lexitail {

// Identifies a note or a patient. Counts files store values derived from it, so it must not change.
struct Fingerprint {
  // `low` is 0 for blank text, and for nothing else.
  static Fingerprint fromText(std::string_view text) {
    std::string_view rest = text;
    while (const size_t length = measureWhitespace(rest)) rest.remove_prefix(length);
    if (rest.empty()) return {};
    const uint64_t hash = hashBytes(text);
    return {static_cast<uint32_t>(hash) | 1U << 31, static_cast<uint32_t>(hash >> 32)};
  }

  uint64_t toInteger() const { return uint64_t{high} << 32 | low; }
  bool isBlank() const { return low == 0; }
  bool operator==(const Fingerprint&) const = default;

  uint32_t low = 0, high = 0;
};

// A set of fingerprints that are not blank, by open addressing.
class FingerprintSet {
 public:
  void prefetchSlot(Fingerprint fingerprint) const { prefetch(&slots_[getHomeSlot(fingerprint)]); }

  // Returns whether `fingerprint` is new.
  bool insert(Fingerprint fingerprint) {
    Fingerprint& slot = findSlot(fingerprint);
    if (!slot.isBlank()) return false;
    slot = fingerprint;
    if (++size_ * 3 > slots_.size() * 2) {
      for (const Fingerprint each : std::exchange(slots_, LargeVector<Fingerprint>(2 * slots_.size()))) {
        if (!each.isBlank()) findSlot(each) = each;
      }
    }
    return true;
  }

 private:
  // Scaling the hash to the table keeps entries in order when it doubles, so growing writes sequentially.
  size_t getHomeSlot(Fingerprint fingerprint) const {
    return uint64_t{fingerprint.high} * slots_.size() >> 32;
  }

  Fingerprint& findSlot(Fingerprint fingerprint) {
    size_t i = getHomeSlot(fingerprint);
    while (!slots_[i].isBlank() && slots_[i] != fingerprint) i = (i + 1) & (slots_.size() - 1);
    return slots_[i];
  }

  LargeVector<Fingerprint> slots_ = LargeVector<Fingerprint>(64);
  size_t size_ = 0;
};

}  // namespace lexitail
