#include "annotate/annotation_sink.h"
#include "check.h"
#include "counts/count_sink.h"
#include "duplicates/duplicate_sink.h"
#include "gzip_support.h"
#include "pipeline_support.h"

namespace lexitail::test {
namespace {

constexpr unsigned kThreads = 7;
constexpr size_t kRowCount = 3000;

// Row i has the ward i % 3 and a note of i % 7 + 1 chunks, with quotes and line breaks.
std::string createCsv() {
  std::string csv;
  for (size_t i = 0; i < kRowCount; ++i) {
    csv += std::to_string(i % 3) + ",\"n\"\"" + std::to_string(i);
    for (size_t chunk = 0; chunk < i % 7; ++chunk) csv += "\n,w" + std::to_string(i * chunk);
    csv += "\"\r\n";
  }
  return csv;
}

// Returns the number of chunks in each selected note, in order. The sink restarts its numbering many times.
std::vector<double> countChunks(const std::string& csv, bool isGzip, SelectionOptions selection,
                                uint64_t& errorRecord) {
  const auto scan = createScanOptions();
  const auto sink = std::make_shared<AnnotationSink>(scan, AnnotationSinkOptions{true, false, 500, kThreads});
  const auto countBlockChunks = [](const ScannedBlock& block, uint64_t /*sequence*/) {
    std::vector<double> counts;
    counts.reserve(block.size());
    for (size_t i = 0; i < block.size(); ++i) counts.push_back(static_cast<double>(block[i].chunks.size()));
    return counts;
  };
  std::vector<ColumnSource> columns{{1}};
  if (!selection.filters.empty()) columns.push_back({0});
  selection.needsWholeNotes = true;
  const TemporaryFile file(isGzip ? compressWithZlib(csv, 6, 1) : csv);
  Pipeline pipeline({kThreads,
                     scan,
                     std::move(selection),
                     {sink, std::make_shared<CountSink>(scan, std::vector<uint8_t>(), kThreads)}});
  pipeline.addSource(std::make_shared<Pipeline::Table>(createCsvFormat(columns, {.header = {"ward", "text"}}),
                                                       0, ColumnLayout()),
                     isGzip ? createGzipSource(file.openFile(), 1000, detectSimd())
                            : createFileSource(file.openFile(), 333));
  std::vector<double> counts;
  try {
    finishPipeline(pipeline, [&] {
      while (sink->takeNewChunks()) sink->defineChunks({countBlockChunks});
      for (const AnnotatedBlock& block : sink->takeResults())
        counts.insert(counts.end(), block.values[0].begin(), block.values[0].end());
    });
  } catch (const ReadError& error) {
    errorRecord = error.record;
  }
  return counts;
}

const Test order("pipeline: filtered rows reach an ordered sink in input order", [] {
  const auto acceptWards = [](std::span<const std::string_view> values) {
    std::vector<uint32_t> results;
    for (const std::string_view value : values) results.push_back(value == "1" ? 0 : 1);
    return results;
  };
  std::vector<double> expected;
  for (size_t i = 0; i < kRowCount; ++i) {
    if (i % 3 != 1) expected.push_back(static_cast<double>(i % 7 + 1));
  }
  for (const bool isGzip : {false, true}) {
    uint64_t errorRecord = 0;
    check(countChunks(createCsv(), isGzip, {.filters = {std::make_shared<ValueMap>(acceptWards)}},
                      errorRecord) == expected,
          "the chunk counts");
  }
});

const Test sample("pipeline: a sample of distinct notes is the same from plain and gzip ranges", [] {
  uint64_t errorRecord = 0;
  const SelectionOptions selection{.dedupeScope = DedupeScope::kGroup, .sampleSize = 100, .seed = 5};
  const std::vector<double> plain = countChunks(createCsv(), false, selection, errorRecord);
  check(plain.size() == 100 && plain == countChunks(createCsv() + createCsv(), true, selection, errorRecord),
        "the sample");
});

const Test firstError("pipeline: the rows before the first error are delivered, and no others", [] {
  for (const bool isGzip : {false, true}) {
    uint64_t errorRecord = 0;
    const size_t rowCount =
        countChunks(createCsv() + "1,a,b\n" + createCsv() + "1,\"", isGzip, {}, errorRecord).size();
    check(rowCount == kRowCount && errorRecord == kRowCount, "the row count and the error's record");
  }
});

const Test nearDuplicates("pipeline: near-duplicates are clustered or dropped on many threads", [] {
  constexpr uint32_t kTextCount = 100;
  std::vector<std::string> notes(5 * size_t{kTextCount});
  std::vector<uint32_t> expectedRoots;
  for (uint32_t i = 0; i < notes.size(); ++i) {
    for (uint32_t word = 0; word < 50; ++word) notes[i] += std::to_string(50 * (i % kTextCount) + word) + ' ';
    notes[i] += "day" + std::to_string(i / kTextCount);
    expectedRoots.push_back(i % kTextCount);
  }
  const auto sink = std::make_shared<DuplicateSink>(kDefaultSimilarity, detectSimd(), kThreads);
  feedSink({kThreads, createScanOptions(), {.nearDuplicateMode = NearDuplicateMode::kEstimate}, {sink}},
           notes);
  check(sink->listClusterRoots() == expectedRoots, "the clusters");
  Pipeline pipeline({kThreads,
                     createScanOptions(),
                     {.dedupeScope = DedupeScope::kGroup, .nearDuplicateMode = NearDuplicateMode::kDrop}});
  addNotes(pipeline, notes);
  check(finishPipeline(pipeline, [] {}).counted == kTextCount, "the kept notes");
});

const Test abandoned("pipeline: one that is destroyed halfway releases its sink", [] {
  const auto scan = createScanOptions();
  const auto sink = std::make_shared<CountSink>(scan, std::vector<uint8_t>(), kThreads);
  {
    Pipeline pipeline({kThreads, scan, {}, {sink}});
    addNotes(pipeline, std::vector<std::string>(500, std::string(10'000, 'a')));
  }
  check(sink.use_count() == 1, "no thread holds the sink");
});

const Test nested("thread pool: nested and concurrent loops run every task once", [] {
  const JobContext job;
  std::vector<int> runCounts(size_t{40} * 40);
  parallelForEach(40, 8, job, [&](size_t outer) {
    parallelForEach(40, 8, job, [&](size_t inner) { ++runCounts[40 * outer + inner]; });
  });
  check(runCounts == std::vector<int>(runCounts.size(), 1), "the run counts");
});

}  // namespace
}  // namespace lexitail::test
