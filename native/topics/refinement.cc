#include "topics/refinement.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/parallel.h"

namespace lexitail::topics {
namespace {

constexpr int kMaxRefinementCount = 30;
// Refinement ends when a pass moves at most this share of the notes.
constexpr double kMovedShare = 1e-3;
// As a share of the mean similarity. It limits a note's weight to 10 times that of an average note.
constexpr double kSimilarityFloor = 0.01;
constexpr size_t kRefinedNotesPerTask = 256;

// The values of a note, summed by word, have the norm 1.
template <class Visit>
void forEachWord(const Tensor& tensor, size_t row, const Visit& visit) {
  for (const SparseMatrix::Entry& sentence : tensor.notes.getRow(row)) {
    for (const auto [word, value] : tensor.words.matrix.getRow(sentence.column)) visit(word, double{value});
  }
}

}  // namespace

void weighNotes(Tensor& tensor, const JobContext& job) {
  std::vector<double> wordSums(tensor.words.matrix.columnCount), similarities(tensor.notes.getRowCount());
  for (const auto [word, value] : tensor.words.matrix.entries) wordSums[word] += value;
  for (size_t row = 0; row < similarities.size(); ++row) {
    job.throwIfStopped();
    forEachWord(tensor, row, [&](size_t word, double value) { similarities[row] += value * wordSums[word]; });
  }
  const double mean = std::accumulate(similarities.begin(), similarities.end(), 0.) /
                      static_cast<double>(similarities.size());
  if (mean == 0) return;
  for (size_t row = 0; row < similarities.size(); ++row) {
    for (size_t i = tensor.notes.starts[row]; i < tensor.notes.starts[row + 1]; ++i)
      tensor.notes.entries[i].value =
          static_cast<float>(1 / std::sqrt(similarities[row] / mean + kSimilarityFloor));
  }
}

void refineClusters(const Tensor& tensor, size_t clusterCount, unsigned threads, const JobContext& job,
                    std::vector<float>& scores) {
  const size_t rowCount = tensor.notes.getRowCount();
  std::vector<size_t> clusters(rowCount, clusterCount), sizes(clusterCount);
  std::vector<double> sums(tensor.words.matrix.columnCount *
                           clusterCount);  // at word × clusterCount + cluster
  const auto addNote = [&](size_t row, int sign) {
    if (clusters[row] == clusterCount) return;
    sizes[clusters[row]] += sign;
    forEachWord(tensor, row, [&](size_t word, double value) {
      sums[word * clusterCount + clusters[row]] += sign * value;
    });
  };
  for (int pass = 0; pass < kMaxRefinementCount; ++pass) {
    double movedCount = 0;
    for (size_t row = 0; row < rowCount; ++row) {
      job.throwIfStopped();
      const float* rowScores = &scores[row * clusterCount];
      const auto cluster =
          static_cast<size_t>(std::max_element(rowScores, rowScores + clusterCount) - rowScores);
      if (cluster == clusters[row]) continue;
      addNote(row, -1);
      clusters[row] = cluster;
      addNote(row, 1);
      ++movedCount;
    }
    if (movedCount <= kMovedShare * static_cast<double>(rowCount)) return;
    std::vector<double> squaredNorms(clusterCount);
    for (size_t i = 0; i < sums.size(); ++i) squaredNorms[i % clusterCount] += sums[i] * sums[i];
    parallelForSlices(
        rowCount, 1 + rowCount / kRefinedNotesPerTask, threads, job,
        [&](size_t /*slice*/, size_t begin, size_t end) {
          for (size_t row = begin; row < end; ++row) {
            std::vector<double> products(clusterCount);
            forEachWord(tensor, row, [&](size_t word, double value) {
              for (size_t i = 0; i < clusterCount; ++i) products[i] += value * sums[word * clusterCount + i];
            });
            // A cluster's only note stays in it.
            if (sizes[clusters[row]] > 1) --products[clusters[row]];
            for (size_t i = 0; i < clusterCount; ++i)
              scores[row * clusterCount + i] =
                  products[i] < 1e-5 ? 0 : static_cast<float>(products[i] / std::sqrt(squaredNorms[i]));
          }
        });
  }
}

}  // namespace lexitail::topics
