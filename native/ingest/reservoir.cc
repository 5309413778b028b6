#include "ingest/reservoir.h"

#include <algorithm>
#include <bit>

namespace lexitail {

void StoredNote::copyNote(const Note& note, std::span<const std::string_view> cells) {
  note_ = note;
  text_.reserve(note.text.size() + kPadding);
  text_.assign(note.text).append(kPadding, ' ');
  cells_.assign(cells.begin(), cells.end());
}

void StoredNote::appendTo(NoteBlock& block) const {
  block.notes.push_back(note_);
  block.notes.back().text = {text_.data(), text_.size() - kPadding};
  block.cells.insert(block.cells.end(), cells_.begin(), cells_.end());
}

Reservoir::Reservoir(uint64_t capacity, uint64_t seed)
    : capacity_(capacity), b_(static_cast<uint32_t>(seed)), c_(static_cast<uint32_t>(seed >> 32)) {
  // Discards 20 outputs to decorrelate adjacent seeds.
  for (int i = 0; i < 20; ++i) drawUniform();
}

// Doty-Humphrey's sfc32. A seed must select the same notes in every release, so this cannot be `Random`.
double Reservoir::drawUniform() {
  const uint32_t result = a_ + b_ + counter_++;
  a_ = b_ ^ (b_ >> 9);
  b_ = c_ + (c_ << 3);
  c_ = std::rotl(c_, 21) + result;
  return result * 0x1p-32;
}

std::shared_ptr<StoredNote> Reservoir::offerNote() {
  const uint64_t position = offeredCount_++;
  if (position < capacity_) return slots_.emplace_back(position, std::make_shared<StoredNote>()).second;
  const auto slot = static_cast<uint64_t>(drawUniform() * static_cast<double>(offeredCount_));
  if (slot >= capacity_) return nullptr;
  slots_[slot] = {position, std::make_shared<StoredNote>()};
  return slots_[slot].second;
}

std::vector<std::shared_ptr<StoredNote>> Reservoir::takeSample() {
  std::sort(slots_.begin(), slots_.end());
  std::vector<std::shared_ptr<StoredNote>> sample;
  sample.reserve(slots_.size());
  for (auto& [position, note] : slots_) sample.push_back(std::move(note));
  return sample;
}

}  // namespace lexitail
