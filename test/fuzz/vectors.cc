// Fuzzes the word2vec reader, and the code that assumes that its vectors are valid.

#include <cstdlib>
#include <sstream>

#include "embedding/vector_file.h"
#include "runtime/input_error.h"

using namespace lexitail;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const JobContext job;
  std::stringbuf file(std::string(reinterpret_cast<const char*>(data), size));
  try {
    const Vectors vectors = readVectors(file, 1 << 24, job);
    const std::vector<uint32_t> query{0, vectors.getTerms().size() - 1};
    for (const auto& [term, cosine] : vectors.findNearest(query, 3, job)) {
      if (!(cosine >= -1 && cosine <= 1)) std::abort();
    }
    serializeTermRange(vectors, 0, vectors.getTerms().size());
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
