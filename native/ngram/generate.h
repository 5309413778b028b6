#pragma once

#include <string>

#include "ngram/model.h"
#include "runtime/job_context.h"

namespace lexitail::ngram {

struct GenerateOptions {
  std::vector<std::string> prompt;  // the first words of every note
  uint32_t noteCount, maxWords;
  uint64_t seed;
  unsigned threads;
};

// Draws each note's words until </s> or `maxWords`, excluding <unk>. Returns one line per note, and advances
// `job` by one per note.
std::string generateNotes(const LanguageModel& model, const GenerateOptions& options, JobContext& job);

}  // namespace lexitail::ngram
