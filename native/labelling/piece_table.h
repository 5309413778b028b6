#pragma once

#include <memory>
#include <span>
#include <vector>

#include "annotate/scanned_block.h"
#include "labelling/rules.h"

namespace lexitail::labelling {

// The tokenizer's output for each distinct chunk, as an immutable snapshot that is cheap to copy.
class PieceTable {
 public:
  // Fields that are needed only for mentions.
  struct Details {
    uint32_t start, end;    // in the chunk, in UTF-16 units
    uint32_t prefixLength;  // the code units before the stem
    double value;
  };

  // Replaces `tokens` with the tokens of `note`, including the sentinel.
  void tokenizeNote(const ScannedNote& note, std::vector<Token>& tokens) const;

  const Details& getDetails(const Token& token) const { return details_[token.piece]; }

 private:
  friend class PieceTableBuilder;

  struct Chunk {
    uint32_t firstPiece = 0;
    uint32_t marksBefore = 0;  // the trailing marks of the chunk with the previous id
  };
  struct Piece {
    uint32_t word, stem, marks, classes;
  };
  // A builder appends only within the capacity, so the elements that a snapshot sees never move.
  struct Storage {
    LargeVector<Chunk> chunks{Chunk{}};
    LargeVector<Piece> pieces;
    LargeVector<Details> details;
  };

  explicit PieceTable(std::shared_ptr<const Storage> storage)
      : storage_(std::move(storage)),
        chunks_(storage_->chunks),
        pieces_(storage_->pieces),
        details_(storage_->details) {}

  std::shared_ptr<const Storage> storage_;
  std::span<const Chunk> chunks_;
  std::span<const Piece> pieces_;
  std::span<const Details> details_;
};

// Adds chunks, on one thread, while others use earlier snapshots.
class PieceTableBuilder {
 public:
  explicit PieceTableBuilder(const Rules& rules) : words(rules.words), rules_(rules) {}

  // Appends `chunks`, whose first id is `firstChunk`. If that is 0, they replace all the others.
  PieceTable defineChunks(uint32_t firstChunk, std::span<const Pieces> chunks);

  // The lexicon's words come first. Any other word is added if `acceptsNewWords`, and otherwise has kNoWord.
  Dictionary words;
  bool acceptsNewWords = false;

 private:
  using Storage = PieceTable::Storage;

  void reserveLines(size_t lineCount);
  void addPiece(std::string_view line, const Pieces::Details& details);

  const Rules& rules_;
  std::shared_ptr<Storage> storage_ = std::make_shared<Storage>();
};

}  // namespace lexitail::labelling
