// Runs whole features on several threads, so that ThreadSanitizer sees the code that no other test reaches.
// Note i has words of the theme i % 2 only, and every fourth note has the term "gout".

#include <cmath>
#include <numeric>

#include "annotate/annotation_sink.h"
#include "check.h"
#include "classify/cross_validation.h"
#include "classify/train.h"
#include "corpus/corpus_sink.h"
#include "corpus/note_words.h"
#include "fit/subsample.h"
#include "inspect/header_sink.h"
#include "pipeline_support.h"
#include "runtime/random.h"
#include "topics/evaluation.h"
#include "topics/factorization.h"
#include "topics/train.h"

namespace lexitail::test {
namespace {

constexpr unsigned kThreads = 4;
constexpr size_t kNoteCount = 600, kWordsPerNote = 60, kWordsPerTheme = 20;

std::vector<std::string> createThemedNotes() {
  Random random(1, 0, 0);
  std::vector<std::string> notes(kNoteCount);
  for (size_t i = 0; i < kNoteCount; ++i) {
    notes[i] = i % 4 == 0 ? "gout " : "";
    for (size_t word = i % 4 == 0 ? 1 : 0; word < kWordsPerNote; ++word)
      notes[i] += {i % 2 == 0 ? 'x' : 'y', static_cast<char>('a' + random.drawBits() % kWordsPerTheme), ' '};
  }
  return notes;
}

Corpus encodeThemedNotes() {
  const JobContext job;
  const auto scan = createScanOptions();
  const auto sink = std::make_shared<CorpusSink>(scan, CorpusSinkOptions{{}, true, ~uint64_t{0}, kThreads});
  feedSink({kThreads, scan, {}, {sink}}, createThemedNotes());
  return buildCorpus(sink->takeStream(job), sink->takeNewChunks().lines, kThreads, job);
}

// Each chunk is one word, without marks.
labelling::Pieces createWordPieces(std::string_view lines) {
  labelling::Pieces pieces;
  for (const char c : lines) {
    pieces.words += c == '\n' ? std::string("\n\n") : std::string{c};
    if (c == '\n') pieces.details.insert(pieces.details.end(), 2, {0, 0, 1, NAN});
  }
  return pieces;
}

const Test topicModel("threads: a topic model of two themes has the perplexity of one", [] {
  JobContext job;
  const Corpus corpus = encodeThemedNotes();
  const std::vector<uint8_t> isCandidate(corpus.vocabulary.size(), 1);
  const topics::SelectedNotes notes =
      topics::selectNotes(corpus, {isCandidate, 1, true, 0.2, 1, kThreads}, job);
  const topics::Model model =
      topics::trainModel(notes.training, {.topicCount = 2, .sweepCount = 40, .seed = 1, .threads = kThreads},
                         job)
          .model;
  const topics::Inference inference(model);
  checkNear(topics::computePerplexity(inference, notes.heldOut, kThreads, job), kWordsPerTheme, 2,
            "the perplexity");
  const std::vector<double> sums = topics::sumProportionsByGroup(inference, notes, 1, kThreads, job);
  checkNear(sums[0] + sums[1], static_cast<double>(notes.training.size()), 0.01,
            "the sum of the proportions");
  check(topics::computeCoherence(model, notes.training, kThreads, job)[0] > 0.5, "a theme's words co-occur");
  check(topics::countWordSupport(notes, kThreads, job).noteCounts ==
            topics::countWordSupport(notes, 1, job).noteCounts,
        "the note counts of the words");
});

const Test clustering("threads: the tensor's clusters are the themes", [] {
  JobContext job;
  const Corpus corpus = encodeThemedNotes();
  const topics::Tensor tensor =
      topics::buildTensor(corpus, std::vector<uint8_t>(corpus.vocabulary.size(), 1), 2, kThreads, job);
  const std::vector<float> scores = topics::factorizeTensor(tensor, {2, 3, 1, kThreads}, job).notes;
  const auto getCluster = [&](size_t note) {
    const size_t row = tensor.rowsByNote[note];
    return scores[2 * row] < scores[2 * row + 1];
  };
  for (size_t note = 1; note < kNoteCount; ++note)
    check(getCluster(note) != getCluster(note - 1), "the cluster of note " + std::to_string(note));
});

const Test bagsOfWords("threads: the bags of words and the subsamples have every token", [] {
  JobContext job;
  const Corpus corpus = encodeThemedNotes();
  const NoteWords matrix =
      buildNoteWords(corpus, std::vector<uint8_t>(corpus.vocabulary.size(), 1), kThreads, job);
  check(std::reduce(matrix.counts.begin(), matrix.counts.end()) == kNoteCount * kWordsPerNote,
        "the token count");
  const std::vector<uint32_t> frequencies = countDocumentFrequencies(corpus, kThreads, job);
  check(std::reduce(frequencies.begin(), frequencies.end()) == matrix.words.size(),
        "the document frequencies");
  std::vector<uint32_t> notes(kNoteCount);
  std::iota(notes.begin(), notes.end(), 0);
  double tokenCount = 0;
  for (const Spectrum& spectrum : subsampleSpectra(corpus, notes, std::array{100U}, 8, 1, kThreads, job))
    for (const Bin& bin : spectrum.bins) tokenCount += bin.value * bin.count;
  check(tokenCount == (size_t{8} * 100 + kNoteCount) * kWordsPerNote, "the tokens of the subsamples");
});

const Test unknownHeaders("threads: an unknown header is tallied once for each note", [] {
  std::vector<std::string> notes = createThemedNotes();
  for (std::string& note : notes) note.insert(0, "Diet Orders:\n");
  const auto scan = createScanOptions({{"plan"}});
  const auto sink = std::make_shared<HeaderSink>(scan, std::vector<uint8_t>(), kThreads);
  feedSink({kThreads, scan, {}, {sink}}, notes);
  const std::vector<HeaderTally> headers = sink->listHeaders(5);
  check(headers.size() == 1 && headers[0].title == "diet orders" && headers[0].noteCount == kNoteCount,
        "the tally");
});

const Test anchorLearner("threads: notes are labelled, and a classifier learns the term's theme", [] {
  using namespace labelling;
  using namespace learning;
  RuleTables tables{};
  tables.terms = {{Term::Kind::kName, 0, 0, 0}};
  tables.phraseWords = "gout \n";
  tables.phrases = {{0, 0, 0}};
  tables.categories = {{0, 1, 0, {}}};
  tables.grammarTables.resize(1);
  Labeller labeller(std::move(tables));
  labeller.pieces.acceptsNewWords = true;
  TrainingSet trainingSet(Censoring::kAnchors);
  const auto scan = createScanOptions();
  const auto sink =
      std::make_shared<AnnotationSink>(scan, AnnotationSinkOptions{true, false, 1000, kThreads});
  Pipeline pipeline({kThreads, scan, {.needsWholeNotes = true}, {sink}});
  addNotes(pipeline, createThemedNotes());
  TrainingNotes notes;
  notes.bins.resize(kFoldCount + 1);
  finishPipeline(pipeline, [&] {
    while (const auto chunks = sink->takeNewChunks()) {
      const PieceTable pieces =
          labeller.pieces.defineChunks(chunks->firstId, std::array{createWordPieces(chunks->lines)});
      sink->defineChunks({[&, pieces](const ScannedBlock& block, uint64_t sequence) {
        labeller.excerpts.addBlock(block, sequence);
        Matcher matcher(labeller.rules, pieces);
        return trainingSet.addBlock(matcher, block, sequence);
      }});
    }
    for (const AnnotatedBlock& block : sink->takeResults())
      for (size_t i = 0; i < block.values[0].size(); i += 4)
        notes.labels.push_back(static_cast<uint8_t>(block.values[0][i]));
  });
  for (size_t note = 0; note < kNoteCount; ++note) {
    check((notes.labels.at(note) == static_cast<uint8_t>(NoteLabel::kPositive)) == (note % 4 == 0),
          "the label");
    notes.sources.push_back(note % 64);
    notes.folds.push_back(note % kFoldCount);
  }

  JobContext job;
  TrainOptions options{};
  options.learner = Learner::kAnchor;
  options.penalties = {1};
  options.threads = kThreads;
  const std::vector<double> scores =
      trainClassifier(trainingSet.extractFeatures(labeller.pieces.words, 3, kThreads, job), {}, notes,
                      options, job)
          .heldOutScores;
  for (size_t note = 0; note < kNoteCount; note += 2)
    check(scores.at(note) > scores.at(note + 1), "the held-out score of note " + std::to_string(note));
});

}  // namespace
}  // namespace lexitail::test
