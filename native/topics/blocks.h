#pragma once

// The tokens, cut so that threads never share a note or a word (Yan, Xu and Qi, 2009). Notes and words are
// each split into P parts. In round r of a sweep, note part p samples its tokens of word part (p + r) mod P.

#include <vector>

#include "runtime/job_context.h"
#include "topics/notes.h"

namespace lexitail::topics {

// The topic of a token that repeats another token of its note, and so was not drawn from a topic.
inline constexpr uint16_t kRepeat = 0xFFFF;

struct Block {
  // The tokens of one note.
  struct Segment {
    size_t begin;
    uint32_t length, note;
  };

  std::vector<Segment> segments;
  // By token. `rows` has two extra elements, so that the rows after any token can be prefetched.
  std::vector<uint32_t> rows;
  std::vector<uint16_t> topics;
};

struct BlockGrid {
  // With `formsRuns`, a segment is sorted by row. Otherwise it is in the order of the text, in which LDA
  // converges slightly faster.
  BlockGrid(const NoteList& notes, size_t partCount, bool formsRuns, const JobContext& job);

  Block& getBlock(size_t notePart, size_t round) {
    return blocks[notePart * partCount + (notePart + round) % partCount];
  }

  size_t partCount;
  // Words are renumbered as rows, so that the counts of each part are contiguous.
  std::vector<uint32_t> rowsByWord;
  std::vector<uint64_t> tokenCountsByRow;
  std::vector<Block> blocks;
};

// The number of parts, at most `threads`, for which a block still outweighs the barrier after it.
size_t choosePartCount(size_t tokenCount, unsigned threads);

// The end of the run that starts at token `begin`, in a segment that ends at `end`.
size_t findRunEnd(const uint32_t* rows, size_t begin, size_t end);

}  // namespace lexitail::topics
