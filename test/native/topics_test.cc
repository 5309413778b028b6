#include <algorithm>
#include <map>
#include <numbers>
#include <numeric>

#include "check.h"
#include "math/special.h"
#include "runtime/input_error.h"
#include "runtime/random.h"
#include "topics/inference.h"
#include "topics/priors.h"

namespace lexitail::test {
namespace {

using namespace topics;

// The number of draws at (note × vocabulary size + word) × topic count + topic.
using State = std::vector<uint8_t>;

NoteList createNotes(uint32_t vocabularySize, const std::vector<std::vector<uint32_t>>& lists) {
  NoteList notes;
  notes.vocabularySize = vocabularySize;
  for (const auto& words : lists) {
    notes.words.insert(notes.words.end(), words.begin(), words.end());
    notes.endNote();
  }
  return notes;
}

// The joint probability of the words and each state, by following every path of the generative process: a
// token joins a table of its note's Chinese restaurant, or opens one and draws a topic and a word for it.
class Enumeration {
 public:
  Enumeration(const NoteList& notes, const Priors& priors) : notes_(notes), priors_(priors) {
    extendPath(0, 0, 1);
  }

  std::map<State, double> probabilities;

 private:
  struct Table {
    size_t note, word, topic, size;
  };

  template <class Predicate>
  double countTables(const Predicate& predicate) const {
    return static_cast<double>(std::count_if(tables_.begin(), tables_.end(), predicate));
  }

  void extendPath(size_t note, size_t position, double probability) {
    const size_t topicCount = priors_.alpha.size();
    if (note == notes_.size()) {
      State state(notes_.size() * notes_.vocabularySize * topicCount);
      for (const Table& table : tables_)
        ++state[(table.note * notes_.vocabularySize + table.word) * topicCount + table.topic];
      probabilities[state] += probability;
      return;
    }
    if (position == notes_[note].size()) return extendPath(note + 1, 0, probability);
    const size_t word = notes_[note][position];
    const double tableCount = countTables([&](const Table& t) { return t.note == note; });
    if (priors_.isBursty) {
      probability /= priors_.concentration + static_cast<double>(position);
      // By index, because the recursion appends to `tables_`.
      for (size_t i = tables_.size(); i-- > 0;) {
        if (tables_[i].note != note || tables_[i].word != word) continue;
        extendPath(note, position + 1,
                   probability * (static_cast<double>(tables_[i].size++) - priors_.discount));
        --tables_[i].size;
      }
      probability *= priors_.concentration + priors_.discount * tableCount;
    }
    for (size_t topic = 0; topic < topicCount; ++topic) {
      const double theta = (countTables([&](const Table& t) { return t.note == note && t.topic == topic; }) +
                            priors_.alpha[topic]) /
                           std::accumulate(priors_.alpha.begin(), priors_.alpha.end(), tableCount);
      const double phi =
          (countTables([&](const Table& t) { return t.word == word && t.topic == topic; }) + priors_.beta) /
          (countTables([&](const Table& t) { return t.topic == topic; }) +
           priors_.beta * notes_.vocabularySize);
      tables_.push_back({note, word, topic, 1});
      extendPath(note, position + 1, probability * theta * phi);
      tables_.pop_back();
    }
  }

  const NoteList& notes_;
  const Priors& priors_;
  std::vector<Table> tables_;
};

template <class Visit>
void forEachDraw(const Sampler& sampler, const Visit& visit) {
  for (const Block& block : sampler.grid.blocks) {
    for (const Block::Segment& segment : block.segments) {
      for (size_t token = segment.begin; token < segment.begin + segment.length; ++token) {
        if (block.topics[token] != kRepeat) visit(segment.note, block.rows[token], block.topics[token]);
      }
    }
  }
}

State readState(const Sampler& sampler) {
  const std::vector<uint32_t>& rows = sampler.grid.rowsByWord;
  const size_t topicCount = sampler.topicTotals.size();
  State state(sampler.drawCounts.size() * rows.size() * topicCount);
  forEachDraw(sampler, [&](size_t note, uint32_t row, size_t topic) {
    ++state[(note * rows.size() + (std::find(rows.begin(), rows.end(), row) - rows.begin())) * topicCount +
            topic];
  });
  return state;
}

std::vector<SamplerLayout> listLayouts(size_t partCount, size_t interleavedNoteCount) {
  std::vector<SamplerLayout> layouts;
  for (const Lanes lanes : {Lanes::k4, Lanes::k8, Lanes::k16}) {
    if (lanes > detectFloatLanes()) continue;
    for (const bool isSparse : {false, true})
      layouts.push_back({lanes, isSparse, partCount, interleavedNoteCount});
  }
  return layouts;
}

void checkPosterior(const NoteList& notes, const Priors& priors) {
  constexpr int kSweepCount = 20'000;
  const JobContext job;
  const auto joint = Enumeration(notes, priors).probabilities;
  double evidence = 0;
  for (const auto& entry : joint) evidence += entry.second;
  for (const SamplerLayout& layout : listLayouts(1, 1)) {
    Sampler sampler(notes, priors, layout, 1, job);
    std::map<State, double> frequencies;
    for (int sweep = 0; sweep < kSweepCount; ++sweep) {
      sampler.runSweep(job);
      frequencies[readState(sampler)] += 1. / kSweepCount;
    }
    // The total variation distance, and its expectation for as many independent draws from the posterior.
    double distance = 0, expectedDistance = 0;
    for (const auto& [state, probability] : joint) {
      distance += std::abs(frequencies[state] - probability / evidence) / 2;
      expectedDistance += std::sqrt(probability / evidence / (2 * std::numbers::pi * kSweepCount));
    }
    check(frequencies.size() == joint.size(), "every sampled state must be possible");
    checkNear(distance, 0, 1.6 * expectedDistance, "the distance from the exact posterior");
  }
}

const Test dirichletPosterior("topics: LDA samples the exact posterior", [] {
  checkPosterior(createNotes(3, {{0, 0, 1}, {1, 2}, {0}}), {.alpha = {0.4, 0.9}, .beta = 0.3});
});

const Test burstyPosterior("topics: the Pitman-Yor sampler samples the exact posterior", [] {
  checkPosterior(createNotes(2, {{0, 0, 1, 0, 0}, {1, 1}}), {{0.4, 0.9}, 0.3, true, 0.4, 1.5});
});

const Test widePosterior("topics: the posterior is exact when the topics fill several registers", [] {
  Priors priors{.alpha = {}, .beta = 0.2};
  for (int topic = 0; topic < 19; ++topic) priors.alpha.push_back(0.05 * (1 + topic * 7 % 19));
  checkPosterior(createNotes(2, {{0, 0}}), priors);
});

const Test likelihood("topics: the log-likelihood is that of the generative process", [] {
  const JobContext job;
  const NoteList notes = createNotes(2, {{0, 0, 1, 0, 0}, {}, {1, 1}});
  for (const Priors& priors : {Priors{{0.4, 0.9}, 0.3}, Priors{{0.4, 0.9}, 0.3, true, 0.4, 1.5},
                               Priors{{0.4, 0.9}, 0.3, true, 0, 2}}) {
    const auto joint = Enumeration(notes, priors).probabilities;
    Sampler sampler(notes, priors, chooseLayout(notes.words.size(), 2, 1), 1, job);
    for (int sweep = 0; sweep < 20; ++sweep) {
      sampler.runSweep(job);
      const State state = readState(sampler);
      // A state stands for every order of the topics among the draws of each word of a note.
      double logOrderCount = 0;
      for (size_t i = 0; i < state.size(); i += 2)
        logOrderCount += computeLogGamma(1 + state[i] + state[i + 1]) - computeLogGamma(1 + state[i]) -
                         computeLogGamma(1 + state[i + 1]);
      checkNear(computeLogLikelihood(StateStatistics(sampler, notes, job), priors) + logOrderCount,
                std::log(joint.at(state)), 1e-9, "the log-likelihood");
    }
  }
});

const Test consistency("topics: counts match the assignments, with threads and interleaved notes", [] {
  constexpr size_t kTopicCount = 37, kWordCount = 50;
  const JobContext job;
  Random random(1, 0, 0);
  // The first note has a run of more than kMaxRunLength tokens.
  std::vector<std::vector<uint32_t>> lists{std::vector<uint32_t>(400, 3)};
  for (int note = 0; note < 60; ++note) {
    lists.emplace_back(random.drawBits() % 40);
    for (uint32_t& word : lists.back())
      word = static_cast<uint32_t>(std::pow(kWordCount, random.drawUniform())) - 1;
  }
  const NoteList notes = createNotes(kWordCount, lists);
  for (const SamplerLayout& layout : listLayouts(3, kMaxInterleavedNotes)) {
    for (const bool isBursty : {false, true}) {
      Sampler sampler(notes, {std::vector(kTopicCount, 0.5), 0.1, isBursty, 0.5, 5}, layout, 1, job);
      for (int sweep = 0; sweep < 5; ++sweep) sampler.runSweep(job);
      std::vector<int32_t> wordCounts(kWordCount * kTopicCount), drawCounts(notes.size());
      LargeVector<int32_t> noteCounts(sampler.noteCounts.size());
      std::vector<int64_t> totals(kTopicCount);
      forEachDraw(sampler, [&](size_t note, size_t row, size_t topic) {
        ++wordCounts[row * kTopicCount + topic];
        ++noteCounts[note * sampler.stride + topic];
        ++drawCounts[note];
        ++totals[topic];
      });
      std::vector<int32_t> storedCounts(wordCounts.size());
      for (uint32_t row = 0; row < kWordCount; ++row) {
        const auto storeCount = [&](uint32_t topic, int32_t count) {
          storedCounts[row * kTopicCount + topic] = count;
        };
        std::visit([&](const auto& words) { words.forEachCount(row, storeCount); }, sampler.wordCounts);
      }
      check(storedCounts == wordCounts && noteCounts == sampler.noteCounts &&
                drawCounts == sampler.drawCounts && totals == sampler.topicTotals,
            "the counts must be those of the assignments");
      check(
          isBursty != (std::accumulate(totals.begin(), totals.end(), int64_t{0}) == std::ssize(notes.words)),
          "only the Pitman-Yor prior has repeats");
    }
  }
});

const Test prediction("topics: a note's predictive probabilities sum to 1", [] {
  JobContext job;
  const NoteList notes = createNotes(4, {{0, 0, 1, 0}, {2, 3, 3}, {0, 1}, {3, 2}});
  for (const bool isBursty : {false, true}) {
    const Inference inference(
        trainModel(notes, {.topicCount = 2, .sweepCount = 30, .isBursty = isBursty}, job).model);
    NoteEstimator estimator(inference);
    for (const auto& words : {std::vector<uint32_t>{}, {1}, {0, 3, 0, 0, 1}, std::vector<uint32_t>(500, 2)}) {
      estimator.inferProportions(words);
      double sum = 0;
      for (uint32_t word = 0; word < 4; ++word) sum += estimator.predictWord(word);
      checkNear(sum, 1, 1e-5, "the sum");
    }
  }
});

const Test truncation("topics: every truncation of a stored model is refused", [] {
  const std::string bytes =
      serializeModel({{{0.1, 0.2}, 0.01, true, 0.5, 10}, {0, 2, 3}, {{0, 5}, {1, 2}, {1, 7}}});
  check(serializeModel(parseModel(bytes)) == bytes, "a model must survive a round trip");
  for (size_t size = 0; size < bytes.size(); ++size) {
    try {
      parseModel(bytes.substr(0, size));
    } catch (const InputError&) {
      continue;
    }
    check(false, "a prefix of " + std::to_string(size) + " bytes was accepted");
  }
});

}  // namespace
}  // namespace lexitail::test
