#pragma once

// A small de-identification model, whose type 0 is a name and type 1 any pattern.

#include "deid/finder.h"
#include "deid/train.h"

namespace lexitail::test {

inline deid::WordList createExampleWords() {
  using deid::Keyword;
  constexpr uint32_t kStateBit = 1 << 11, kPlaceBit = 1 << 7;
  const auto toBits = [](Keyword keyword) { return static_cast<uint32_t>(keyword) << 13; };
  const std::array classes{toBits(Keyword::kMonth),
                           toBits(Keyword::kAmbiguousMonth),
                           toBits(Keyword::kUnit),
                           toBits(Keyword::kIdLabel),
                           toBits(Keyword::kWeakIdLabel),
                           toBits(Keyword::kPhoneLabel),
                           toBits(Keyword::kTitle),
                           kStateBit,
                           kPlaceBit};
  return deid::parseWordList(
      deid::serializeWordList("july\nmay\nmg\nmrn\ncase\ntel\ndr\nny\nnew york", classes));
}

inline std::string trainExampleWeights(unsigned threads) {
  std::vector<deid::Example> examples;
  for (const std::string name : {"Ann Lee", "Bo Diaz", "Carl Moss", "Eve Tran", "Ida Wolf"})
    examples.push_back(
        {"Seen by Dr. " + name + " for pain.", {{12, static_cast<uint32_t>(12 + name.size()), 0}}});
  const deid::TrainOptions options{.typeCount = 1,
                                   .epochs = 20,
                                   .runs = 3,
                                   .missCost = 2,
                                   .maxFeatureCount = 1000,
                                   .seed = 1,
                                   .threads = threads};
  JobContext job;
  return deid::trainTagger(examples, createExampleWords(), options, job).weights;
}

inline deid::Model createExampleModel(std::string_view weights) {
  return {createExampleWords(),
          deid::Weights::parseBytes(weights),
          std::vector<uint8_t>(deid::kCertainPatternCount, 1),
          {deid::Propagation::kAllWords, deid::Propagation::kRareWords},
          0,
          1,
          true};
}

// A span may be empty only in invalid UTF-8, whose stray continuation bytes have no UTF-16 units.
inline bool areSpansValid(const std::vector<deid::Span>& spans, std::string_view text) {
  uint32_t previousEnd = 0;
  for (const auto& [start, end, type] : spans) {
    if (start < previousEnd || end < start || type > 1) return false;
    previousEnd = end;
  }
  return previousEnd <= deid::countUtf16Units(text);
}

}  // namespace lexitail::test
