// Any features and parameters must either throw InputError or give probabilities in [0, 1], or finite
// log-odds.

#include <cmath>
#include <cstdlib>

#include "classify/predictor.h"
#include "runtime/input_error.h"

using namespace lexitail;
using namespace lexitail::learning;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 3) return 0;
  const std::string body(data + 3, data + size);
  const size_t middle = std::min<size_t>(data[1] + 256 * data[2], body.size());
  const StoredModel model{static_cast<Learner>(data[0] % 3), body.substr(0, middle), body.substr(middle),
                          1U + data[0] / 128U};
  try {
    Dictionary words;
    const Predictor predictor(model, words);
    FeatureSet features(predictor.getIndex());
    for (uint32_t word = 0; word < 2 * words.size() + 2; ++word) {
      features.addRun(std::array{word, word + 2});
      std::vector<float> denseFeatures;
      if (const auto& denseIndex = predictor.getDenseIndex()) {
        denseFeatures.resize(denseIndex->size());
        DenseExtractor(*denseIndex).computeFeatures(std::array{word, word + 2}, 2, denseFeatures);
      }
      const double score = predictor.computeScore(features, denseFeatures);
      if (!(model.learner == Learner::kSvm ? std::isfinite(score) : score >= 0 && score <= 1)) std::abort();
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
