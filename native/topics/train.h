#pragma once

#include <optional>
#include <vector>

#include "runtime/job_context.h"
#include "topics/model.h"
#include "topics/notes.h"

namespace lexitail::topics {

struct TrainOptions {
  uint32_t topicCount = 0;
  uint32_t sweepCount = 0;
  bool isBursty = false;
  // A prior without a value is fitted.
  std::optional<double> alpha{}, beta{}, discount{}, concentration{};
  uint64_t seed = 0;
  unsigned threads = 1;
};

struct TracePoint {
  uint32_t sweep;
  double logLikelihoodPerToken;
};

struct TrainingResult {
  Model model;                    // its topics are in descending order of size
  std::vector<TracePoint> trace;  // the last point is of the last sweep
};

// An upper estimate of the bytes that `trainModel` and an `Inference` of its result allocate.
double estimateTrainingMemory(const NoteList& notes, uint32_t topicCount);

// Runs collapsed Gibbs sampling on `notes`, which must have a word. Advances `job` by 1 for each sweep. The
// result depends on the seed and the thread count, never on timing.
TrainingResult trainModel(const NoteList& notes, const TrainOptions& options, JobContext& job);

}  // namespace lexitail::topics
