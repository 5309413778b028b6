// Any word list and weights must either throw InputError or give valid spans.

#include <cstdlib>

#include "../native/deid_support.h"
#include "runtime/input_error.h"

using namespace lexitail;
using namespace lexitail::deid;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 1) return 0;
  const std::string body(data + 1, data + size);
  const size_t wordBytes = std::min<size_t>(data[0], body.size());
  try {
    Model model = test::createExampleModel(body.substr(wordBytes));
    if (wordBytes > 0) model.words = parseWordList(body.substr(0, wordBytes));
    FinderPool pool(std::move(model));
    const std::string text = "Dr. Ann Lee, of New York, on May 3, 2020: MRN 1234567. Lee left.";
    if (!test::areSpansValid(pool.findIdentifiers(text, {}).spans, text)) std::abort();
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
