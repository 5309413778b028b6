#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "ingest/sink.h"

namespace lexitail {

// A note that owns its bytes.
class StoredNote {
 public:
  void copyNote(const Note& note, std::span<const std::string_view> cells);
  // The views stay valid until the next `copyNote`.
  void appendTo(NoteBlock& block) const;
  size_t size() const { return text_.size(); }
  uint32_t getGroup() const { return note_.group; }

 private:
  Note note_;
  std::string text_;  // padded
  std::vector<std::string> cells_;
};

// A uniform sample of the notes offered to it, by Waterman's algorithm R.
class Reservoir {
 public:
  Reservoir(uint64_t capacity, uint64_t seed);

  // Offers the next note. Returns where to copy it, which any thread may do later, or null if it is not
  // drawn.
  std::shared_ptr<StoredNote> offerNote();
  uint64_t getUnsampledCount() const { return offeredCount_ - slots_.size(); }
  // Returns the sample in the order of the offers.
  std::vector<std::shared_ptr<StoredNote>> takeSample();

 private:
  double drawUniform();

  uint64_t capacity_;
  uint64_t offeredCount_ = 0;
  std::vector<std::pair<uint64_t, std::shared_ptr<StoredNote>>> slots_;
  uint32_t a_ = 0x9E3779B9, b_, c_, counter_ = 1;
};

}  // namespace lexitail
