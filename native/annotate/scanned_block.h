#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/sink.h"
#include "scan/chunk_cache.h"
#include "scan/scanner.h"

namespace lexitail {

// Where a chunk starts in its note, and what precedes it.
struct ChunkPosition {
  uint32_t offset : 30;
  uint32_t startsLine : 1;
  uint32_t startsParagraph : 1;  // it follows a blank line, or opens a header
};

struct ScannedNote {
  std::string_view text;
  std::span<const uint32_t> chunks;
  std::span<const ChunkPosition> positions;
  std::span<const Section> sections;
  std::span<const std::string> cells;  // as in `NoteBlock`
  uint64_t patient = 0, textHash = 0;  // as in `Note`
};

// A copy of some whole notes, with their chunks and sections.
class ScannedBlock {
 public:
  // A note is annotated whole, at about 20 bytes of memory for each of its own.
  static constexpr size_t kMaxNoteBytes = size_t{16} << 20;

  // Returns the total size. Throws InputError for a note of over kMaxNoteBytes.
  static size_t measureText(std::span<const Note> notes);

  // Without chunks or sections.
  explicit ScannedBlock(const NoteBlock& block);
  ScannedBlock(const NoteBlock& block, Scanner& scanner, ChunkCache& cache);

  size_t size() const { return ends_.size() - 1; }
  ScannedNote operator[](size_t i) const;

 private:
  struct NoteEnd {
    size_t text = 0, chunks = 0, sections = 0;
    uint64_t patient = 0, textHash = 0;
  };

  void scanNote(std::string_view text, Scanner& scanner);

  std::string text_;
  std::vector<std::string> cells_;
  std::vector<NoteEnd> ends_{NoteEnd{}};
  std::vector<uint32_t> chunks_;
  std::vector<ChunkPosition> positions_;
  std::vector<Section> sections_;
};

// Returns each note's token count, followed by its encoded sections. `tokenCounts` is indexed by chunk.
std::vector<double> describeStructure(const ScannedBlock& block, std::span<const uint32_t> tokenCounts);

}  // namespace lexitail
