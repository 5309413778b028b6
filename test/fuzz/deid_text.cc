// Any text and known value must give ordered, disjoint spans inside the text.

#include <cstdlib>

#include "../native/deid_support.h"

using namespace lexitail;
using namespace lexitail::deid;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const std::string weights = test::trainExampleWeights(1);
  static FinderPool pool(test::createExampleModel(weights));
  if (size < 1) return 0;
  const std::string body(data + 1, data + size);
  const std::vector knownValues{body.substr(0, data[0] % 32)};
  const std::string text = body.substr(knownValues[0].size());
  if (!test::areSpansValid(pool.findIdentifiers(text, knownValues).spans, text)) std::abort();
  return 0;
}
