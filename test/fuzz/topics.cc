// Any bytes must either throw InputError, or be a model that serializes to them and gives proportions that
// sum to 1.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "runtime/input_error.h"
#include "topics/inference.h"

using namespace lexitail;
using namespace lexitail::topics;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string bytes(data, data + size);
  try {
    const Model model = parseModel(bytes);
    if (serializeModel(model) != bytes) std::abort();
    const Inference inference(model);
    NoteEstimator estimator(inference);
    std::vector<uint32_t> words;
    for (const uint8_t byte : std::span(data, size)) words.push_back(byte % model.getVocabularySize());
    const std::span<const double> proportions = estimator.inferProportions(words);
    if (!(std::abs(std::accumulate(proportions.begin(), proportions.end(), 0.) - 1) < 1e-6)) std::abort();
    if (!(*std::min_element(proportions.begin(), proportions.end()) > 0 && estimator.predictWord(0) > 0))
      std::abort();
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
