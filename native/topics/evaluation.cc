#include "topics/evaluation.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <mutex>
#include <numeric>

#include "runtime/parallel.h"

namespace lexitail::topics {
namespace {

constexpr size_t kCoherenceWordCount = 10;
constexpr size_t kScoringInterval = 4;
constexpr size_t kNotesPerTask = 256;

// At [i][j] for j ≤ i: the number of notes that have a topic's words of ranks i and j.
using PairCounts = std::array<std::array<uint32_t, kCoherenceWordCount>, kCoherenceWordCount>;

std::vector<PairCounts> countPairs(const std::vector<std::vector<uint32_t>>& topWords, const NoteList& notes,
                                   unsigned threads, const JobContext& job) {
  struct Membership {
    uint32_t topic, rankBit;
  };
  std::vector<std::vector<Membership>> memberships(notes.vocabularySize);
  for (uint32_t topic = 0; topic < topWords.size(); ++topic) {
    for (size_t rank = 0; rank < topWords[topic].size(); ++rank)
      memberships[topWords[topic][rank]].push_back({topic, 1U << rank});
  }
  std::vector<PairCounts> merged(topWords.size());
  std::mutex mutex;
  const size_t sliceCount = notes.chooseSliceCount(threads);
  parallelForSlices(notes.size(), sliceCount, threads, job, [&](size_t /*slice*/, size_t begin, size_t end) {
    std::vector<PairCounts> counts(topWords.size());
    std::vector<uint32_t> rankMasks(topWords.size());
    // By word: 1 + the last note that had it. Other words than the top ones never count as new.
    std::vector<uint32_t> lastNotes(notes.vocabularySize, UINT32_MAX), newWords(notes.vocabularySize + 1);
    for (const std::vector<uint32_t>& words : topWords)
      for (const uint32_t word : words) lastNotes[word] = 0;
    for (auto note = static_cast<uint32_t>(begin); note < end; ++note) {
      job.throwIfStopped();
      size_t newCount = 0;
      for (const uint32_t word : notes[note]) {
        newWords[newCount] = word;
        newCount += static_cast<size_t>(lastNotes[word] <= note);
        lastNotes[word] = std::max(lastNotes[word], note + 1);
      }
      for (const uint32_t word : std::span(newWords).first(newCount)) {
        for (const auto [topic, rankBit] : memberships[word]) rankMasks[topic] |= rankBit;
      }
      for (size_t topic = 0; topic < topWords.size(); ++topic) {
        for (uint32_t mask = std::exchange(rankMasks[topic], 0); mask != 0; mask &= mask - 1) {
          for (uint32_t rest = mask; rest != 0; rest &= rest - 1)
            ++counts[topic][std::countr_zero(rest)][std::countr_zero(mask)];
        }
      }
    }
    const std::lock_guard lock(mutex);
    for (size_t topic = 0; topic < topWords.size(); ++topic) {
      for (size_t i = 0; i < kCoherenceWordCount; ++i) {
        for (size_t j = 0; j <= i; ++j) merged[topic][i][j] += counts[topic][i][j];
      }
    }
  });
  return merged;
}

double computeNpmi(double jointCount, double firstCount, double secondCount, double noteCount) {
  if (jointCount == 0) return -1;
  if (jointCount == noteCount) return 1;
  return std::log(jointCount * noteCount / (firstCount * secondCount)) / std::log(noteCount / jointCount);
}

}  // namespace

std::vector<std::vector<uint32_t>> findTopWords(const Model& model, size_t limit,
                                                std::span<const uint8_t> isListable) {
  // The negated count and the word, so that ties go to the lower id.
  std::vector<std::vector<std::pair<int64_t, uint32_t>>> candidates(model.getTopicCount());
  for (uint32_t word = 0; word < model.getVocabularySize(); ++word) {
    if (!isListable.empty() && isListable[word] == 0) continue;
    for (const auto [topic, count] : model.getEntries(word))
      candidates[topic].emplace_back(-int64_t{count}, word);
  }
  std::vector<std::vector<uint32_t>> topWords;
  for (auto& words : candidates) {
    const auto end = words.begin() + static_cast<ptrdiff_t>(std::min(limit, words.size()));
    std::partial_sort(words.begin(), end, words.end());
    topWords.emplace_back();
    for (auto word = words.begin(); word != end; ++word) topWords.back().push_back(word->second);
  }
  return topWords;
}

std::vector<double> computeCoherence(const Model& model, const NoteList& notes, unsigned threads,
                                     const JobContext& job) {
  const auto topWords = findTopWords(model, kCoherenceWordCount);
  std::vector<double> coherence;
  for (const PairCounts& counts : countPairs(topWords, notes, threads, job)) {
    double sum = 0, pairCount = 0;
    for (size_t i = 0; i < topWords[coherence.size()].size(); ++i) {
      for (size_t j = 0; j < i; ++j, ++pairCount)
        sum += computeNpmi(counts[i][j], counts[i][i], counts[j][j], static_cast<double>(notes.size()));
    }
    coherence.push_back(pairCount == 0 ? NAN : sum / pairCount);
  }
  return coherence;
}

size_t countScoredTokens(const NoteList& notes) {
  size_t count = 0;
  for (size_t note = 0; note < notes.size(); ++note) count += notes[note].size() / kScoringInterval;
  return count;
}

double computePerplexity(const Inference& inference, const NoteList& notes, unsigned threads,
                         JobContext& job) {
  std::vector<double> logProbabilities(notes.size());
  parallelFor(notes.size(), threads, job, [&] {
    return
        [&, estimator = NoteEstimator(inference), observed = std::vector<uint32_t>()](size_t note) mutable {
          const std::span<const uint32_t> words = notes[note];
          observed.clear();
          for (size_t i = 0; i < words.size(); ++i) {
            if (i % kScoringInterval != kScoringInterval - 1) observed.push_back(words[i]);
          }
          estimator.inferProportions(observed);
          double sum = 0;
          for (size_t i = kScoringInterval - 1; i < words.size(); i += kScoringInterval)
            sum += std::log(estimator.predictWord(words[i]));
          logProbabilities[note] = sum;
          job.advance();
        };
  });
  return std::exp(-std::accumulate(logProbabilities.begin(), logProbabilities.end(), 0.) /
                  static_cast<double>(countScoredTokens(notes)));
}

std::vector<double> sumProportionsByGroup(const Inference& inference, const SelectedNotes& notes,
                                          size_t groupCount, unsigned threads, JobContext& job) {
  std::vector<std::vector<uint32_t>> members(groupCount);
  for (const GroupMember& member : notes.members) members[member.group].push_back(member.trainingNote);
  // The tasks and the order of the additions are fixed, so that rounding does not depend on the threads.
  std::vector<std::span<const uint32_t>> tasks;
  std::vector<size_t> taskGroups;
  for (size_t group = 0; group < groupCount; ++group) {
    for (size_t i = 0; i < members[group].size(); i += kNotesPerTask) {
      tasks.emplace_back(&members[group][i], std::min(kNotesPerTask, members[group].size() - i));
      taskGroups.push_back(group);
    }
  }
  const size_t topicCount = inference.priors.alpha.size();
  std::vector<double> taskSums(tasks.size() * topicCount), sums(groupCount * topicCount);
  parallelForEach(tasks.size(), threads, job, [&](size_t task) {
    NoteEstimator estimator(inference);
    for (const uint32_t note : tasks[task]) {
      job.throwIfStopped();
      const std::span<const double> proportions = estimator.inferProportions(notes.training[note]);
      for (size_t topic = 0; topic < topicCount; ++topic)
        taskSums[task * topicCount + topic] += proportions[topic];
    }
    job.advance(tasks[task].size());
  });
  for (size_t i = 0; i < taskSums.size(); ++i)
    sums[taskGroups[i / topicCount] * topicCount + i % topicCount] += taskSums[i];
  return sums;
}

}  // namespace lexitail::topics
