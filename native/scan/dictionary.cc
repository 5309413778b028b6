#include "scan/dictionary.h"

#include <utility>

#include "runtime/hash.h"
#include "runtime/simd.h"

namespace lexitail {

// The slot that holds `text`, or the empty one where it belongs.
size_t Dictionary::findSlot(std::string_view text, uint32_t hash) const {
  const size_t mask = slots_.size() - 1;
  for (size_t i = hash & mask;; i = (i + 1) & mask) {
    const Slot slot = slots_[i];
    if (slot.idPlusOne == 0 || (slot.hash == hash && (*this)[slot.idPlusOne - 1] == text)) return i;
  }
}

std::optional<uint32_t> Dictionary::find(std::string_view text) const {
  const Slot slot = slots_[findSlot(text, static_cast<uint32_t>(hashBytes(text)))];
  return slot.idPlusOne == 0 ? std::nullopt : std::optional(slot.idPlusOne - 1);
}

uint32_t Dictionary::internText(std::string_view text) {
  return internHashed(text, static_cast<uint32_t>(hashBytes(text)));
}

void Dictionary::internTexts(std::span<const std::string_view> texts, std::span<uint32_t> ids) {
  const std::span hashes = ids;
  for (size_t i = 0; i < texts.size(); ++i) {
    hashes[i] = static_cast<uint32_t>(hashBytes(texts[i]));
    prefetch(&slots_[hashes[i] & (slots_.size() - 1)]);
  }
  for (size_t i = 0; i < texts.size(); ++i) {
    const Slot slot = slots_[hashes[i] & (slots_.size() - 1)];
    prefetch(lines_.data() + starts_[slot.hash == hashes[i] && slot.idPlusOne != 0 ? slot.idPlusOne - 1 : 0]);
  }
  for (size_t i = 0; i < texts.size(); ++i) ids[i] = internHashed(texts[i], hashes[i]);
}

uint32_t Dictionary::internHashed(std::string_view text, uint32_t hash) {
  if (size() >= slots_.size() / 2) growTable();
  Slot& slot = slots_[findSlot(text, hash)];
  if (slot.idPlusOne == 0) {
    lines_.insert(lines_.end(), text.begin(), text.end());
    lines_.push_back('\n');
    starts_.push_back(lines_.size());
    slot = {hash, size()};
  }
  return slot.idPlusOne - 1;
}

void Dictionary::growTable() {
  const auto old = std::exchange(slots_, LargeVector<Slot>(slots_.size() * 2));
  const size_t mask = slots_.size() - 1;
  for (const Slot slot : old) {
    if (slot.idPlusOne == 0) continue;
    size_t i = slot.hash & mask;
    while (slots_[i].idPlusOne != 0) i = (i + 1) & mask;
    slots_[i] = slot;
  }
}

}  // namespace lexitail
