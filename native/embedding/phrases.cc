#include "embedding/phrases.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <numeric>

#include "embedding/pair_table.h"
#include "runtime/parallel.h"

namespace lexitail {
namespace {

constexpr double kDiscount = 5;
// Pairs are partitioned by hash. One partition's table fits in a core's cache and needs no lock.
constexpr unsigned kPartitionBits = 8;
using Partitions = std::array<std::vector<uint64_t>, size_t{1} << kPartitionBits>;

class PhrasePass {
 public:
  PhrasePass(const Corpus& corpus, TermStream& stream, const PhraseOptions& options, JobContext& job)
      : sentenceStarts_(corpus.sentenceStarts),
        stream_(stream),
        job_(job),
        threads_(options.threads),
        blockCount_(std::min<size_t>(size_t{4} * threads_, 1 + stream.ids.size() / 100'000)),
        threshold_(options.threshold),
        counts_(stream.counts.begin(), stream.counts.end()),
        tokenCount_(std::reduce(counts_.begin(), counts_.end())) {}

  void mergePhrases() {
    const std::vector<uint64_t> pairs = selectPairs(partitionPairs());
    std::vector<uint32_t> phrases;
    phrases.reserve(pairs.size());
    for (const uint64_t pair : pairs) phrases.push_back(stream_.terms.internText(formatPair(pair, '_')));
    stream_.counts.resize(stream_.terms.size());

    const std::vector<uint64_t> replacementCounts = replacePairs(pairs, phrases);
    std::string& joinedPairs = stream_.joinedPairs.emplace_back();
    for (size_t i = 0; i < pairs.size(); ++i) {
      stream_.counts[phrases[i]] += replacementCounts[i];
      stream_.counts[PairTable::getLeftId(pairs[i])] -= replacementCounts[i];
      stream_.counts[PairTable::getRightId(pairs[i])] -= replacementCounts[i];
      if (replacementCounts[i] > 0) joinedPairs += formatPair(pairs[i], ' ') + '\n';
    }
  }

 private:
  bool exceedsThreshold(double pairCount, double left, double right) const {
    return (pairCount - kDiscount) * tokenCount_ > threshold_ * left * right;
  }

  std::string formatPair(uint64_t pair, char separator) const {
    return (std::string(stream_.terms[PairTable::getLeftId(pair)]) + separator)
        .append(stream_.terms[PairTable::getRightId(pair)]);
  }

  // Calls `visit(left, right)` on the ids of each adjacent pair. If it returns true, both terms are consumed.
  template <class Visit>
  void forEachAdjacentPair(size_t block, const Visit& visit) {
    const size_t sentenceCount = sentenceStarts_.size() - 1;
    const size_t first = block * sentenceCount / blockCount_;
    const size_t last = (block + 1) * sentenceCount / blockCount_;
    uint32_t* const ids = stream_.ids.data();
    for (size_t sentence = first; sentence < last; ++sentence) {
      uint32_t* const end = ids + sentenceStarts_[sentence + 1];
      uint32_t* left = nullptr;
      for (uint32_t* right = ids + sentenceStarts_[sentence]; right < end; ++right) {
        job_.throwIfStopped();
        if (*right != TermStream::kGap) left = left != nullptr && visit(*left, *right) ? nullptr : right;
      }
    }
    job_.advance(sentenceStarts_[last] - sentenceStarts_[first]);
  }

  // Returns each block's partitions. A pair's count is at most that of its rarer term, which excludes about
  // half of the pairs before counting.
  std::vector<Partitions> partitionPairs() {
    std::vector<Partitions> blockPartitions(blockCount_);
    parallelFor(blockCount_, threads_, job_, [&] {
      return [&](size_t block) {
        forEachAdjacentPair(block, [&](uint32_t left, uint32_t right) {
          if (!exceedsThreshold(std::min(counts_[left], counts_[right]), counts_[left], counts_[right]))
            return false;
          const uint64_t pair = PairTable::packPair(left, right);
          blockPartitions[block][PairTable::hashPair(pair) >> (64 - kPartitionBits)].push_back(pair);
          return false;
        });
      };
    });
    return blockPartitions;
  }

  // Returns the pairs whose score exceeds the threshold, sorted.
  std::vector<uint64_t> selectPairs(std::vector<Partitions> blockPartitions) const {
    Partitions selected;
    parallelFor(selected.size(), threads_, job_, [&] {
      return [&, table = PairTable()](size_t partition) mutable {
        for (Partitions& partitions : blockPartitions) {
          for (const uint64_t pair : std::exchange(partitions[partition], {})) table.incrementValue(pair, 1);
        }
        table.drainEntries([&](uint64_t pair, uint64_t count) {
          const auto pairCount = static_cast<double>(count);
          if (pairCount > kDiscount && exceedsThreshold(pairCount, counts_[PairTable::getLeftId(pair)],
                                                        counts_[PairTable::getRightId(pair)]))
            selected[partition].push_back(pair);
        });
      };
    });
    std::vector<uint64_t> pairs;
    for (const auto& partition : selected) pairs.insert(pairs.end(), partition.begin(), partition.end());
    std::sort(pairs.begin(), pairs.end());
    return pairs;
  }

  // Replaces each occurrence of `pairs[i]` with `phrases[i]`, and returns the replacement counts.
  std::vector<uint64_t> replacePairs(std::span<const uint64_t> pairs, std::span<const uint32_t> phrases) {
    PairTable pairIndices;
    for (size_t i = 0; i < pairs.size(); ++i) pairIndices.incrementValue(pairs[i], i + 1);
    std::vector<uint64_t> replacementCounts(pairs.size());
    std::mutex mutex;
    parallelFor(blockCount_, threads_, job_, [&] {
      return [&](size_t block) {
        std::vector<uint64_t> blockCounts(pairs.size());
        forEachAdjacentPair(block, [&](uint32_t& left, uint32_t& right) {
          const uint64_t indexPlusOne = pairIndices[PairTable::packPair(left, right)];
          if (indexPlusOne == 0) return false;
          ++blockCounts[indexPlusOne - 1];
          left = phrases[indexPlusOne - 1];
          right = TermStream::kGap;
          return true;
        });
        const std::lock_guard lock(mutex);
        std::transform(blockCounts.begin(), blockCounts.end(), replacementCounts.begin(),
                       replacementCounts.begin(), std::plus());
      };
    });
    return replacementCounts;
  }

  std::span<const uint64_t> sentenceStarts_;
  TermStream& stream_;
  JobContext& job_;
  unsigned threads_;
  size_t blockCount_;
  double threshold_;
  std::vector<double> counts_;  // before this pass
  double tokenCount_;
};

}  // namespace

TermStream findPhrases(const Corpus& corpus, const PhraseOptions& options, JobContext& job) {
  TermStream stream{
      corpus.vocabulary, {corpus.counts.begin(), corpus.counts.end()}, {}, corpus.noteStarts, {}};
  stream.ids.reserve(corpus.words.size());
  for (size_t note = 0; note < corpus.getNoteCount(); ++note) {
    job.throwIfStopped();
    stream.ids.insert(stream.ids.end(), corpus.getNoteWords(note).begin(), corpus.getNoteWords(note).end());
  }
  for (unsigned pass = 0; pass < options.passes; ++pass)
    PhrasePass(corpus, stream, options, job).mergePhrases();
  return stream;
}

}  // namespace lexitail
