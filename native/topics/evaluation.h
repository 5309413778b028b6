#pragma once

// Measures of a trained model. None depends on the thread count.

#include <span>
#include <vector>

#include "runtime/job_context.h"
#include "topics/inference.h"
#include "topics/selection.h"

namespace lexitail::topics {

// For each topic, up to `limit` of its words, the most frequent first. If `isListable` is not empty, it has
// a flag for each word, and the words without the flag are skipped.
std::vector<std::vector<uint32_t>> findTopWords(const Model& model, size_t limit,
                                                std::span<const uint8_t> isListable = {});

// For each topic, the mean normalized pointwise mutual information of the pairs of its top ten words, where
// words co-occur if one note has both. It is NaN for a topic with fewer than two words.
std::vector<double> computeCoherence(const Model& model, const NoteList& notes, unsigned threads,
                                     const JobContext& job);

size_t countScoredTokens(const NoteList& notes);

// Document completion: scores every fourth token of a note, given its other tokens. There must be a token to
// score. Advances `job` by 1 for each note.
double computePerplexity(const Inference& inference, const NoteList& notes, unsigned threads,
                         JobContext& job);

// The sum of the proportions of each group's notes, at group × topic count + topic. Advances `job` by 1 for
// each note.
std::vector<double> sumProportionsByGroup(const Inference& inference, const SelectedNotes& notes,
                                          size_t groupCount, unsigned threads, JobContext& job);

}  // namespace lexitail::topics
