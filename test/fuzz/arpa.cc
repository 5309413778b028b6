// Fuzzes the ARPA reader, and the code that assumes that its model is valid.

#include <cmath>
#include <cstdlib>
#include <memory>

#include "ngram/arpa_reader.h"
#include "ngram/arpa_writer.h"
#include "ngram/generate.h"
#include "ngram/score.h"
#include "runtime/input_error.h"

using namespace lexitail;

namespace {

// Returns the counts of a consistent header: the non-empty lines under each heading except the last.
std::vector<uint32_t> countDeclaredGrams(std::string_view text) {
  std::vector<uint32_t> counts;
  for (size_t offset = 0; offset < text.size(); offset = std::min(text.find('\n', offset), text.size()) + 1) {
    if (text[offset] == '\\') counts.push_back(0);
    if (text[offset] != '\\' && text[offset] != '\n' && !counts.empty()) ++counts.back();
  }
  counts.resize(std::clamp<size_t>(counts.size(), 2, ngram::kMaxOrder + 1) - 1);
  return counts;
}

void exerciseModel(const std::shared_ptr<const ngram::LanguageModel>& model) {
  JobContext job;
  Corpus corpus;
  for (uint32_t i = 0; i < 40; ++i)
    corpus.words.push_back(
        corpus.vocabulary.internText(model->vocabulary[i * i / 3 % model->vocabulary.size()]));
  corpus.noteStarts = {0, corpus.words.size()};
  corpus.groups = {0};
  if (!std::isfinite(ngram::scoreCorpus(*model, corpus, 1, 0, 1, job)[0].knownLogProbability)) std::abort();
  ngram::generateNotes(*model, {.prompt = {}, .noteCount = 1, .maxWords = 2, .seed = 1, .threads = 1}, job);
  ngram::ArpaWriter(model, 1).formatNextBatch(job);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    ngram::ArpaReader reader(countDeclaredGrams(text), 1, 1);
    reader.readBytes(text.substr(0, size / 2), {});
    reader.readBytes(text.substr(size / 2), {});
    exerciseModel(std::make_shared<const ngram::LanguageModel>(reader.finishModel({})));
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
