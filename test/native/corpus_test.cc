#include "corpus/corpus.h"

#include "check.h"
#include "corpus/corpus_sink.h"
#include "pipeline_support.h"

namespace lexitail::test {
namespace {

// Each chunk is its own word.
Corpus encodeNotes(const std::vector<std::string>& notes, unsigned threads) {
  const JobContext job;
  const auto scan = createScanOptions({{"hpi"}, {"plan"}});
  const auto sink = std::make_shared<CorpusSink>(scan, CorpusSinkOptions{{1}, true, ~uint64_t{0}, threads});
  feedSink({threads, scan, {}, {sink}}, notes);
  return buildCorpus(sink->takeStream(job), sink->takeNewChunks().lines, threads, job);
}

std::string joinWords(const Corpus& corpus, std::span<const uint32_t> words) {
  std::string text;
  for (const uint32_t word : words) text.append(corpus.vocabulary[word]).push_back(' ');
  return text;
}

const Test marks("corpus: notes, sections and paragraphs are marked", [] {
  const Corpus corpus = encodeNotes({"HPI: b a\r\n \r\nb\r\nc\nPlan: b", "[**x**]", "a"}, 1);
  check(corpus.getNoteCount() == 3 && corpus.getNoteWords(1).empty(),
        "three notes, the second without words");
  check(corpus.vocabulary[0] == "b" && corpus.counts[0] == 3, "the most frequent word is first");
  check(corpus.sections.size() == 1, "one marked section");
  check(
      joinWords(corpus, corpus.getWordRange(corpus.sections[0].begin, corpus.sections[0].end)) == "b a b c ",
      "its words");
  check(corpus.sentenceStarts == std::vector<uint64_t>{0, 1, 3, 5, 6, 7, 8}, "the sentences");
});

const Test order("corpus: many threads keep the notes in order, and long notes whole", [] {
  std::vector<std::string> notes(3000);
  for (size_t i = 0; i < notes.size(); ++i) {
    for (size_t word = 0; word < (i % 1000 == 7 ? 150'000 : 50); ++word)
      notes[i] += "w" + std::to_string((i + word) % 5000) + " ";
  }
  const Corpus corpus = encodeNotes(notes, 7);
  check(corpus.getNoteCount() == notes.size(), "every note is there");
  for (size_t i = 0; i < notes.size(); ++i)
    check(joinWords(corpus, corpus.getNoteWords(i)) == notes[i], "a note's words");
});

}  // namespace
}  // namespace lexitail::test
