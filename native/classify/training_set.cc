#include "classify/training_set.h"

#include <algorithm>
#include <utility>

#include "embedding/phrases.h"
#include "runtime/input_error.h"
#include "runtime/parallel.h"

namespace lexitail::learning {
namespace {

constexpr double kPhraseThreshold = 100;
constexpr size_t kNotesPerTask = 64;

SparseMatrix buildFeatureMatrix(const Corpus& corpus, const FeatureIndex& index, unsigned threads,
                                const JobContext& job) {
  std::vector<SparseMatrix> parts((corpus.getNoteCount() + kNotesPerTask - 1) / kNotesPerTask);
  parallelFor(parts.size(), threads, job, [&] {
    return [&, set = FeatureSet(index)](size_t part) mutable {
      const size_t first = part * kNotesPerTask;
      const std::vector<uint64_t>& runs = corpus.sentenceStarts;
      auto run = std::lower_bound(runs.begin(), runs.end(), corpus.noteStarts[first]);
      for (size_t note = first; note < std::min(first + kNotesPerTask, corpus.getNoteCount()); ++note) {
        for (; *run < corpus.noteStarts[note + 1]; ++run) set.addRun(corpus.getWordRange(run[0], run[1]));
        parts[part].addRow(set.getFeatureIds());
        set.clear();
      }
    };
  });
  SparseMatrix matrix{index.size(), {0}, {}};
  size_t size = 0;
  for (const SparseMatrix& part : parts) size += part.entries.size();
  matrix.entries.reserve(size);
  for (SparseMatrix& part : parts) {
    job.throwIfStopped();
    for (size_t row = 0; row < part.getRowCount(); ++row) matrix.addRow(part[row]);
    part = {};
  }
  return matrix;
}

void dropRareFeatures(FeatureTable& featureTable, uint32_t minNotes, const JobContext& job) {
  auto& [names, notes] = featureTable;
  std::vector<uint32_t> counts(names.size()), newIds(names.size());
  for (size_t row = 0; row < notes.getRowCount(); ++row) {
    job.throwIfStopped();
    for (const uint32_t feature : notes[row]) ++counts[feature];
  }
  notes.columnCount = 0;
  for (uint32_t feature = 0; feature < names.size(); ++feature) {
    if (counts[feature] < minNotes) continue;
    newIds[feature] = notes.columnCount;
    std::swap(names[notes.columnCount++], names[feature]);
  }
  names.resize(notes.columnCount);
  size_t readIndex = 0, writeIndex = 0;
  for (size_t& end : std::span(notes.starts).subspan(1)) {
    job.throwIfStopped();
    for (; readIndex < end; ++readIndex) {
      const uint32_t feature = notes.entries[readIndex];
      if (counts[feature] >= minNotes) notes.entries[writeIndex++] = newIds[feature];
    }
    end = writeIndex;
  }
  notes.entries.resize(writeIndex);
}

}  // namespace

std::vector<double> TrainingSet::addBlock(labelling::Matcher& matcher, const ScannedBlock& block,
                                          uint64_t sequence) {
  RunWriter writer(censoring_);
  Block added;
  std::vector<double> result;
  for (size_t note = 0; note < block.size(); ++note) {
    matcher.matchNote(block[note]);
    const NoteLabel label = writer.appendRuns(matcher, added.runs);
    added.wordCounts.push_back(static_cast<uint32_t>(countWords(matcher)));
    result.insert(result.end(), {static_cast<double>(label), static_cast<double>(added.wordCounts.back()),
                                 static_cast<double>(block[note].patient >> 11),
                                 static_cast<double>(block[note].textHash >> 11)});
    added.noteEnds.push_back(static_cast<uint32_t>(added.runs.words.size()));
  }
  added.runs.words.shrink_to_fit();
  const std::lock_guard lock(mutex_);
  blocks_.emplace(sequence, std::move(added));
  return result;
}

void TrainingSet::concatenateBlocks(const JobContext& job) {
  size_t wordCount = 0;
  for (const auto& [sequence, block] : blocks_) wordCount += block.runs.words.size();
  corpus_.words.reserve(wordCount);
  for (; !blocks_.empty(); blocks_.erase(blocks_.begin())) {
    job.throwIfStopped();
    const auto& [runs, noteEnds, wordCounts] = blocks_.begin()->second;
    wordCounts_.insert(wordCounts_.end(), wordCounts.begin(), wordCounts.end());
    const size_t base = corpus_.words.size();
    corpus_.words.insert(corpus_.words.end(), runs.words.begin(), runs.words.end());
    for (const uint32_t end : runs.ends) corpus_.sentenceStarts.push_back(base + end);
    for (const uint32_t end : noteEnds) corpus_.noteStarts.push_back(base + end);
  }
  corpus_.groups.resize(corpus_.noteStarts.size() - 1);
}

// Sorted in byte order, because word ids depend on thread scheduling.
std::vector<std::string> TrainingSet::listCandidates(const Dictionary& words, uint32_t minNotes,
                                                     unsigned threads, JobContext& job) {
  for (uint32_t id = 0; id < words.size(); ++id) {
    job.throwIfStopped();
    corpus_.vocabulary.internText(words[id]);
    corpus_.vocabulary.internText(kNegatedMark + std::string(words[id]));
  }
  corpus_.counts.resize(corpus_.vocabulary.size());
  for (size_t note = 0; note < corpus_.getNoteCount(); ++note) {
    job.throwIfStopped();
    for (const uint32_t word : corpus_.getNoteWords(note)) ++corpus_.counts[word];
  }
  std::vector<std::string> names;
  for (uint32_t word = 0; word < corpus_.counts.size(); ++word) {
    if (corpus_.counts[word] >= minNotes) names.emplace_back(corpus_.vocabulary[word]);
  }
  const std::string phrases = findPhrases(corpus_, {1, kPhraseThreshold, threads}, job).joinedPairs[0];
  for (size_t begin = 0; begin < phrases.size(); begin += names.back().size() + 1)
    names.push_back(phrases.substr(begin, phrases.find('\n', begin) - begin));
  std::sort(names.begin(), names.end());
  return names;
}

FeatureTable TrainingSet::extractFeatures(Dictionary words, uint32_t minNotes, unsigned threads,
                                          JobContext& job) {
  concatenateBlocks(job);
  FeatureTable featureTable{listCandidates(words, minNotes, threads, job), {}};
  featureTable.notes = buildFeatureMatrix(std::exchange(corpus_, {}),
                                          FeatureIndex(joinLines(featureTable.names), words), threads, job);
  dropRareFeatures(featureTable, minNotes, job);
  if (featureTable.names.empty()) {
    throw InputError("TOO_FEW_VALUES", "no feature occurs in the minimum number of the " +
                                           std::to_string(wordCounts_.size()) +
                                           " notes; use more notes, or a lower minimum count");
  }
  return featureTable;
}

// A negated word counts as the word: a note that denies a subject is still about it.
void TrainingSet::trainTopics(const Dictionary& words, const DenseOptions& options,
                              DenseDefinition& definition, JobContext& job) const {
  std::vector<uint64_t> counts(words.size());
  for (size_t note = 0; note < corpus_.getNoteCount(); ++note) {
    job.throwIfStopped();
    for (const uint32_t word : corpus_.getNoteWords(note)) ++counts[word / 2];
  }
  forEachLine(options.stopWords, [&](std::string_view text) {
    if (const auto id = words.find(text)) counts[*id] = 0;
  });
  std::vector<uint32_t> vocabulary;
  for (uint32_t id = 0; id < words.size(); ++id) {
    const bool hasLetter = std::ranges::any_of(words[id], [](unsigned char byte) { return byte >= 'A'; });
    if (counts[id] >= options.minCount && hasLetter) vocabulary.push_back(id);
  }
  if (vocabulary.empty())
    throw InputError(
        "TOO_FEW_VALUES",
        "no word of the notes is frequent enough for topics; use more notes, or a lower minimum count");
  // Word ids depend on thread scheduling.
  std::ranges::sort(vocabulary, {}, [&](uint32_t id) { return words[id]; });
  std::vector<uint32_t> topicWordsPlusOne(words.size());
  topics::NoteList notes;
  for (const uint32_t id : vocabulary) {
    topicWordsPlusOne[id] = ++notes.vocabularySize;
    definition.topicWords.append(words[id]).push_back('\n');
  }
  for (size_t note = 0; note < corpus_.getNoteCount(); ++note) {
    job.throwIfStopped();
    for (const uint32_t word : corpus_.getNoteWords(note)) {
      if (topicWordsPlusOne[word / 2] != 0) notes.words.push_back(topicWordsPlusOne[word / 2] - 1);
    }
    notes.endNote();
  }
  const double bytes = topics::estimateTrainingMemory(notes, options.topics.topicCount) +
                       static_cast<double>(sizeof(float) * notes.size() * options.topics.topicCount);
  if (bytes > options.memoryBudget) {
    throw InputError("TOO_LARGE",
                     "the topics need about " + std::to_string(static_cast<uint64_t>(bytes) >> 20) +
                         " MiB of memory, which is not available; use fewer topics or fewer notes");
  }
  definition.topicModel = topics::serializeModel(topics::trainModel(notes, options.topics, job).model);
}

DenseTable TrainingSet::extractDenseFeatures(Dictionary words, const DenseOptions& options, JobContext& job) {
  concatenateBlocks(job);
  DenseTable table{{{}, {}, options.positiveWords, options.negativeWords}, {}};
  if (options.topics.topicCount > 0) trainTopics(words, options, table.definition, job);
  const DenseIndex index(table.definition, words);
  table.notes = {index.size(), std::vector<float>(index.size() * corpus_.getNoteCount())};
  parallelFor(corpus_.getNoteCount(), options.topics.threads, job, [&] {
    return [&, extractor = DenseExtractor(index)](size_t note) mutable {
      extractor.computeFeatures(corpus_.getNoteWords(note), wordCounts_[note],
                                std::span(table.notes.values).subspan(note * index.size(), index.size()));
    };
  });
  return table;
}

std::string joinLines(std::span<const std::string> names) {
  std::string lines;
  for (const std::string& name : names) lines.append(name).push_back('\n');
  return lines;
}

}  // namespace lexitail::learning
