#include "labelling/piece_table.h"

#include <cmath>
#include <stdexcept>
#include <utility>

namespace lexitail::labelling {

void PieceTableBuilder::addPiece(std::string_view line, const Pieces::Details& details) {
  const std::string_view word = line.substr(0, line.find('\t'));
  const uint32_t id = acceptsNewWords ? words.internText(word) : words.find(word).value_or(kNoWord);
  auto& piece =
      storage_->pieces.emplace_back(PieceTable::Piece{id, kNoWord, static_cast<uint32_t>(details.marks), 0});
  auto& stored = storage_->details.emplace_back(PieceTable::Details{
      static_cast<uint32_t>(details.start), static_cast<uint32_t>(details.end), 0, details.value});
  if (word.size() < line.size()) {
    piece.stem = rules_.words.find(line.substr(word.size() + 1)).value_or(kNoWord);
    stored.prefixLength = static_cast<uint32_t>(std::exchange(stored.value, NAN));
  }
  piece.classes = rules_.grammars[0].getClasses(id, piece.stem) | (std::isnan(stored.value) ? 0U : kNumber);
  if (piece.stem != kNoWord || static_cast<uint8_t>(word[0]) < 0x80) return;
  for (const std::string& prefix : rules_.prefixes) {
    const auto stem = word.starts_with(prefix) ? rules_.words.find(word.substr(prefix.size())) : std::nullopt;
    if (!stem) continue;
    piece.stem = *stem;
    stored.prefixLength = static_cast<uint32_t>(prefix.size() / 2);  // Hebrew letters take two bytes
    return;
  }
}

void PieceTableBuilder::reserveLines(size_t lineCount) {
  const auto hasCapacity = [&](const auto& vector) { return vector.size() + lineCount <= vector.capacity(); };
  if (hasCapacity(storage_->chunks) && hasCapacity(storage_->pieces) && hasCapacity(storage_->details))
    return;
  const auto copyWithCapacity = [&]<class Vector>(const Vector& vector) {
    Vector copy;
    copy.reserve(4 * (vector.size() + lineCount));
    copy.assign(vector.begin(), vector.end());
    return copy;
  };
  storage_ = std::make_shared<Storage>(Storage{copyWithCapacity(storage_->chunks),
                                               copyWithCapacity(storage_->pieces),
                                               copyWithCapacity(storage_->details)});
}

PieceTable PieceTableBuilder::defineChunks(uint32_t firstChunk, std::span<const Pieces> chunks) {
  if (firstChunk == 0) storage_ = std::make_shared<Storage>();
  if (firstChunk != storage_->chunks.size() - 1) {
    throw std::logic_error("firstChunk (" + std::to_string(firstChunk) +
                           ") must equal the number of defined chunks (" +
                           std::to_string(storage_->chunks.size() - 1) + ")");
  }
  for (const Pieces& part : chunks) {
    reserveLines(part.details.size());
    part.forEachLine([&](std::string_view word, const Pieces::Details& details) {
      if (!word.empty()) return addPiece(word, details);
      storage_->chunks.push_back(
          {static_cast<uint32_t>(storage_->pieces.size()), static_cast<uint32_t>(details.marks)});
    });
  }
  return PieceTable(storage_);
}

void PieceTable::tokenizeNote(const ScannedNote& note, std::vector<Token>& tokens) const {
  constexpr size_t kPrefetchDistance = 8;
  // Counting first lets the second loop write without checks, and loads each chunk while nothing waits for
  // it.
  size_t tokenCount = 1;
  for (const uint32_t chunk : note.chunks) {
    if (chunk + 1 >= chunks_.size()) throw std::out_of_range("a note has a chunk that is not defined");
    tokenCount += chunks_[chunk + 1].firstPiece - chunks_[chunk].firstPiece;
  }
  tokens.resize(tokenCount);
  Token* token = tokens.data();
  uint32_t marks = kLineBreak | kParagraph;
  for (size_t i = 0; i < note.chunks.size(); ++i) {
    prefetch(pieces_.data() +
             chunks_[note.chunks[std::min(i + kPrefetchDistance, note.chunks.size() - 1)]].firstPiece);
    const ChunkPosition position = note.positions[i];
    const uint32_t firstPiece = chunks_[note.chunks[i]].firstPiece;
    const Chunk next = chunks_[note.chunks[i] + 1];
    const uint32_t lineMask = 0U - position.startsLine;
    marks =
        (marks & ~(kBullet & lineMask)) | ((kLineBreak | position.startsParagraph * kParagraph) & lineMask);
    for (uint32_t piece = firstPiece; piece < next.firstPiece; ++piece) {
      const auto [word, stem, pieceMarks, classes] = pieces_[piece];
      *token++ = {word, stem, marks | pieceMarks, piece, position.offset, classes};
      marks = 0;
    }
    marks |= next.marksBefore;
  }
  const auto size = static_cast<uint32_t>(note.text.size());
  *token = {kNoWord, kNoWord, (marks & ~kBullet) | kLineBreak | kParagraph, 0, size, 0};
}

}  // namespace lexitail::labelling
