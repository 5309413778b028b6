#pragma once

#include <vector>

#include "topics/tensor.h"

namespace lexitail::topics {

// Sets each note's weight in `tensor.notes` to the inverse square root of its similarity to all notes (Xu,
// Liu and Gong's normalized cut weighting, 2003). Without it, one component tends to take most of the notes.
void weighNotes(Tensor& tensor, const JobContext& job);

// `scores` is a row-major matrix of notes × `clusterCount`, and a note's cluster is the first column with its
// largest score. Repeatedly replaces the scores by the cosine of the note's words with those of each
// cluster's other notes, until few notes move. A note that shares no word with another gets scores of 0.
void refineClusters(const Tensor& tensor, size_t clusterCount, unsigned threads, const JobContext& job,
                    std::vector<float>& scores);

}  // namespace lexitail::topics
