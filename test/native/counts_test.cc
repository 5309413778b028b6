#include <map>

#include "check.h"
#include "counts/count_sink.h"
#include "counts/tally.h"
#include "pipeline_support.h"

namespace lexitail::test {
namespace {

const Test counts("counts: threads and instruction sets give what a map gives", [] {
  std::vector<std::string> notes(400);
  std::map<std::string, double> expected;
  for (size_t i = 0; i < 400'000; ++i) {
    // Some share their first sixteen bytes, and some are exactly that long.
    const std::string word =
        std::string(i % 7 == 0 ? 13 + i % 5 : 1, 'w') + std::to_string(i * i % (i % 3 == 0 ? 101 : 30'011));
    notes[i % notes.size()] += word + ' ';
    ++expected[word];
  }
  for (const Simd simd : {Simd::kBaseline, detectSimd()}) {
    const JobContext job;
    const auto scan = createScanOptions({}, simd);
    const auto sink = std::make_shared<CountSink>(scan, std::vector<uint8_t>(), 5);
    feedSink({5, scan, {}, {sink}}, notes);
    const WordCounts words =
        tallyWords(sink->takeNewChunks().lines, sink->takeOccurrences(job), {{0}}, 5, job)[0];

    std::vector<std::pair<std::string, double>> order(expected.begin(), expected.end());
    std::stable_sort(order.begin(), order.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    WordCounts sorted;
    for (const auto& [word, count] : order) {
      std::ranges::copy(word + '\n', std::back_inserter(sorted.words));
      sorted.counts.push_back(count);
    }
    check(words.words == sorted.words && words.counts == sorted.counts, "the words and their counts");
  }
});

const Test carriageReturn("counts: a note may end in a carriage return under a header", [] {
  const auto scan = createScanOptions({{std::string("plan")}});
  const auto sink = std::make_shared<CountSink>(scan, std::vector<uint8_t>{1}, 1);
  feedSink({1, scan, {}, {sink}}, {"PLAN:\r"});
  check(sink->getNoteCounts().at(1) == 1, "the note has the section");
});

}  // namespace
}  // namespace lexitail::test
