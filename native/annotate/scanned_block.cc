#include "annotate/scanned_block.h"

#include "runtime/input_error.h"

namespace lexitail {
namespace {

void markLineStarts(const Layout& layout, ChunkPosition* positions) {
  const std::span starts = layout.getChunkStarts();
  size_t chunk = 0;
  for (const uint32_t lineBreak : layout.getLineBreaks()) {
    if (layout.getText().substr(lineBreak).starts_with("\r\n")) continue;
    while (chunk < starts.size() && starts[chunk] < lineBreak) ++chunk;
    if (chunk == starts.size()) return;
    positions[chunk].startsParagraph |= positions[chunk].startsLine;
    positions[chunk].startsLine = 1;
  }
}

}  // namespace

size_t ScannedBlock::measureText(std::span<const Note> notes) {
  size_t textSize = 0;
  for (const Note& note : notes) {
    if (note.text.size() > kMaxNoteBytes) {
      throw InputError("TOO_LARGE", "a note has " + std::to_string(note.text.size()) +
                                        " bytes, and one to be labelled may have at most 16 MiB; split it, "
                                        "or read each line as a note");
    }
    textSize += note.text.size();
  }
  return textSize;
}

ScannedBlock::ScannedBlock(const NoteBlock& block) : cells_(block.cells.begin(), block.cells.end()) {
  text_.reserve(measureText(block.notes));
  ends_.reserve(block.notes.size() + 1);
  for (const Note& note : block.notes)
    ends_.push_back({text_.append(note.text).size(), 0, 0, note.patient, note.textHash});
}

ScannedBlock::ScannedBlock(const NoteBlock& block, Scanner& scanner, ChunkCache& cache)
    : ScannedBlock(block) {
  positions_.reserve(text_.size() / 5);
  for (size_t i = 0; i < size(); ++i) {
    scanNote(block.notes[i].text, scanner);
    cache.numberChunks(scanner.getLayout(), scanner.getLayout().getChunkStarts());
    ends_[i + 1].chunks = positions_.size();
    ends_[i + 1].sections = sections_.size();
  }
  chunks_ = cache.takeIds();
}

void ScannedBlock::scanNote(std::string_view text, Scanner& scanner) {
  const size_t first = positions_.size();
  SectionState state;
  // Passages alternate between text and top-level headers.
  bool isHeader = false;
  const auto addPassage = [&](const Passage& passage) {
    const size_t begin = positions_.size();
    positions_.resize(begin + passage.starts.size());
    for (size_t i = 0; i < passage.starts.size(); ++i) positions_[begin + i] = {passage.starts[i], 0, 0};
    if (isHeader && !passage.starts.empty()) positions_[begin].startsParagraph = 1;
    isHeader = !isHeader;
  };
  scanner.scanText(text, state, addPassage, &sections_);
  markLineStarts(scanner.getLayout(), positions_.data() + first);
}

ScannedNote ScannedBlock::operator[](size_t i) const {
  const NoteEnd from = ends_[i], to = ends_[i + 1];
  const size_t cellCount = cells_.size() / size();
  return {std::string_view(text_).substr(from.text, to.text - from.text),
          std::span(chunks_).subspan(from.chunks, to.chunks - from.chunks),
          std::span(positions_).subspan(from.chunks, to.chunks - from.chunks),
          std::span(sections_).subspan(from.sections, to.sections - from.sections),
          std::span(cells_).subspan(i * cellCount, cellCount),
          to.patient,
          to.textHash};
}

std::vector<double> describeStructure(const ScannedBlock& block, std::span<const uint32_t> tokenCounts) {
  std::vector<double> values;
  for (size_t i = 0; i < block.size(); ++i) {
    const ScannedNote note = block[i];
    uint64_t tokenCount = 0;
    for (const uint32_t chunk : note.chunks) tokenCount += tokenCounts[chunk];
    values.push_back(static_cast<double>(tokenCount));
    encodeSections(note.text, note.sections, values);
  }
  return values;
}

}  // namespace lexitail
