#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "classify/dense_features.h"
#include "classify/features.h"
#include "classify/matrix.h"
#include "corpus/corpus.h"
#include "labelling/labeller.h"
#include "topics/train.h"

namespace lexitail::learning {

struct FeatureTable {
  std::vector<std::string> names;  // the feature names, in byte order
  SparseMatrix notes;
};

struct DenseTable {
  DenseDefinition definition;
  DenseMatrix notes;
};

struct DenseOptions {
  topics::TrainOptions topics;                          // no topics are trained if its `topicCount` is 0
  uint32_t minCount;                                    // of a topic's word
  double memoryBudget;                                  // in bytes
  std::string stopWords, positiveWords, negativeWords;  // one on each line
};

std::string joinLines(std::span<const std::string> names);

// Accumulates the words of the training notes.
class TrainingSet {
 public:
  explicit TrainingSet(Censoring censoring) : censoring_(censoring) {
    corpus_.noteStarts = corpus_.sentenceStarts = {0};
  }

  // Returns four numbers for each note: its NoteLabel, its word count, and 53 bits each of the fingerprints
  // of its patient and its text. Threads may add the blocks in any order; `sequence` gives their order in the
  // set.
  std::vector<double> addBlock(labelling::Matcher& matcher, const ScannedBlock& block, uint64_t sequence);

  // Trains the topics, and computes each note's dense features. Advances `job` by one for each sweep.
  DenseTable extractDenseFeatures(Dictionary words, const DenseOptions& options, JobContext& job);

  // Returns the words and phrases that occur in at least `minNotes` notes. Consumes the set.
  FeatureTable extractFeatures(Dictionary words, uint32_t minNotes, unsigned threads, JobContext& job);

 private:
  struct Block {
    WordRuns runs;
    std::vector<uint32_t> noteEnds, wordCounts;
  };

  void concatenateBlocks(const JobContext& job);
  void trainTopics(const Dictionary& words, const DenseOptions& options, DenseDefinition& definition,
                   JobContext& job) const;
  std::vector<std::string> listCandidates(const Dictionary& words, uint32_t minNotes, unsigned threads,
                                          JobContext& job);

  Censoring censoring_;
  std::mutex mutex_;
  std::map<uint64_t, Block> blocks_;
  Corpus corpus_;                     // each sentence is one run of WordRuns
  std::vector<uint32_t> wordCounts_;  // by note
};

}  // namespace lexitail::learning
