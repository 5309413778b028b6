#include "topics/factorization.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "runtime/parallel.h"
#include "runtime/random.h"
#include "runtime/simd.h"
#include "topics/refinement.h"

namespace lexitail::topics {
namespace {

constexpr int kMinIterationCount = 10, kMaxIterationCount = 100;
// A start ends when an iteration raises the explained squares by less than this share.
constexpr double kFactorizationTolerance = 1e-4;
// The least value of a factor, so that a component that vanishes can grow again.
constexpr float kFloor = 1e-9F;
// Fixed, so that sums are rounded alike at any thread count.
constexpr size_t kSliceCount = 128;

constexpr size_t kMaxBlockWidth = 12;
constexpr size_t kRowPrefetchDistance = 24;

using Matrix = std::vector<float>;

SparseMatrix transposeMatrix(const SparseMatrix& matrix, const JobContext& job) {
  SparseMatrix result{matrix.getRowCount(), std::vector<uint64_t>(matrix.columnCount + 1),
                      std::vector<SparseMatrix::Entry>(matrix.entries.size())};
  for (const SparseMatrix::Entry& entry : matrix.entries) ++result.starts[entry.column + 1];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  std::vector<uint64_t> ends = result.starts;
  for (uint32_t row = 0; row < matrix.getRowCount(); ++row) {
    job.throwIfStopped();
    for (const auto [column, value] : matrix.getRow(row)) result.entries[ends[column]++] = {row, value};
  }
  return result;
}

// One of the tensor's three axes.
struct Mode {
  const SparseMatrix &bySentence, &byIndex;
  Matrix factor{};
  Matrix projection{};         // bySentence × factor
  std::vector<double> gram{};  // factorᵀ × factor
};

class Factorizer {
 public:
  Factorizer(size_t rank, unsigned threads, const JobContext& job)
      : rank_(rank), threads_(threads), job_(job) {}

  // Gives the factor of `mode` random columns of norm 1.
  void randomizeMode(Mode& mode, Random& random) const {
    mode.factor.resize(mode.byIndex.getRowCount() * rank_);
    for (float& value : mode.factor) value = static_cast<float>(random.drawUniform());
    computeGram(mode);
    normalizeFactor(mode);
    refreshMode(mode);
  }

  // Multiplies the factor of `mode` by the number that fits best. From another scale, the first update would
  // give everything to the first component, or set it to 0.
  void scaleFactor(Mode& mode, const Mode& second, const Mode& third) const {
    double product = 0, squaredNorm = 0;
    for (size_t i = 0; i < mode.projection.size(); ++i)
      product += double{mode.projection[i]} * second.projection[i] * third.projection[i];
    for (size_t i = 0; i < mode.gram.size(); ++i)
      squaredNorm += mode.gram[i] * second.gram[i] * third.gram[i];
    for (float& value : mode.factor) value *= static_cast<float>(product / squaredNorm);
    refreshMode(mode);
  }

  // Improves the factor of `mode` with the other two fixed. Returns the explained squares.
  double updateMode(Mode& mode, const Mode& second, const Mode& third) const {
    Matrix gram(rank_ * rank_);
    for (size_t i = 0; i < gram.size(); ++i) gram[i] = static_cast<float>(second.gram[i] * third.gram[i]);
    // The projection is about to be stale, so it serves as the buffer of the product.
    forEachSlice(mode.projection.size(), [&](size_t /*slice*/, size_t begin, size_t end) {
      for (size_t i = begin; i < end; ++i) mode.projection[i] = second.projection[i] * third.projection[i];
    });
    std::vector<double> sliceSums(kSliceCount);
    forEachSlice(mode.byIndex.getRowCount(), [&](size_t slice, size_t begin, size_t end) {
      Matrix target(rank_);
      double sum = 0;
      for (size_t index = begin; index < end; ++index) {
        multiplyRow(mode.byIndex, index, mode.projection, target.data());
        float* row = &mode.factor[index * rank_];
        for (size_t r = 0; r < rank_; ++r) {
          const float fitted = std::inner_product(row, row + rank_, &gram[r * rank_], 0.F);
          row[r] = std::max(kFloor, row[r] + (target[r] - fitted) / std::max(kFloor, gram[r * rank_ + r]));
        }
        sum += std::inner_product(row, row + rank_, target.begin(), 0.);
      }
      sliceSums[slice] = sum;
    });
    refreshMode(mode);
    return 2 * std::accumulate(sliceSums.begin(), sliceSums.end(), 0.) -
           std::inner_product(mode.gram.begin(), mode.gram.end(), gram.begin(), 0.);
  }

  // Scales the columns of the factor of `mode` to the norm 1, and returns their earlier norms.
  Matrix normalizeFactor(Mode& mode) const {
    Matrix norms(rank_);
    for (size_t r = 0; r < rank_; ++r) norms[r] = static_cast<float>(std::sqrt(mode.gram[r * rank_ + r]));
    for (size_t i = 0; i < mode.factor.size(); ++i) mode.factor[i] /= norms[i % rank_];
    return norms;
  }

  // Must follow a change to the factor of `mode`.
  void refreshMode(Mode& mode) const {
    computeGram(mode);
    mode.projection.resize(mode.bySentence.getRowCount() * rank_);
    forEachSlice(mode.bySentence.getRowCount(), [&](size_t /*slice*/, size_t begin, size_t end) {
      for (size_t sentence = begin; sentence < end; ++sentence)
        multiplyRow(mode.bySentence, sentence, mode.factor, &mode.projection[sentence * rank_]);
    });
  }

 private:
  template <class RunSlice>
  void forEachSlice(size_t count, const RunSlice& runSlice) const {
    parallelForSlices(count, kSliceCount, threads_, job_, runSlice);
  }

  // Multiplies a row of `sparse` by `matrix`, from `firstColumn` on. Each step takes kWidth columns, a
  // constant so that their sums stay in registers.
  template <size_t kWidth = kMaxBlockWidth>
  void multiplyRow(const SparseMatrix& sparse, size_t rowIndex, const Matrix& matrix, float* result,
                   size_t firstColumn = 0) const {
    for (; firstColumn + kWidth <= rank_; firstColumn += kWidth) {
      const float* const columns = matrix.data() + firstColumn;
      std::array<float, kWidth> sums{};
      for (size_t i = sparse.starts[rowIndex]; i < sparse.starts[rowIndex + 1]; ++i) {
        const size_t aheadRow =
            sparse.entries[std::min(i + kRowPrefetchDistance, sparse.entries.size() - 1)].column;
        prefetch(columns + aheadRow * rank_);
        prefetch(columns + aheadRow * rank_ + kWidth - 1);
        const auto [column, value] = sparse.entries[i];
        for (size_t r = 0; r < kWidth; ++r) sums[r] += value * columns[column * rank_ + r];
      }
      std::ranges::copy(sums, result + firstColumn);
    }
    if constexpr (kWidth > 1) {
      if (firstColumn < rank_) multiplyRow<kWidth - 1>(sparse, rowIndex, matrix, result, firstColumn);
    }
  }

  void computeGram(Mode& mode) const {
    std::vector<std::vector<double>> sliceGrams(kSliceCount);
    forEachSlice(mode.byIndex.getRowCount(), [&](size_t slice, size_t begin, size_t end) {
      std::vector<double> gram(rank_ * rank_);
      for (size_t index = begin; index < end; ++index) {
        const float* row = &mode.factor[index * rank_];
        for (size_t r = 0; r < rank_; ++r) {
          for (size_t s = 0; s < rank_; ++s) gram[r * rank_ + s] += double{row[r]} * row[s];
        }
      }
      sliceGrams[slice] = std::move(gram);
    });
    mode.gram.assign(rank_ * rank_, 0);
    for (const std::vector<double>& gram : sliceGrams) {
      for (size_t i = 0; i < gram.size(); ++i) mode.gram[i] += gram[i];
    }
  }

  const size_t rank_;
  const unsigned threads_;
  const JobContext& job_;
};

// Returns the explained squares: the squared norm of the tensor, minus that of the residual.
double fitModes(const Factorizer& factorizer, Mode& notes, Mode& phrases, Mode& words) {
  factorizer.scaleFactor(notes, phrases, words);
  double explainedSquares = 0;
  for (int iteration = 0; iteration < kMaxIterationCount; ++iteration) {
    factorizer.updateMode(words, notes, phrases);
    factorizer.updateMode(phrases, notes, words);
    const double previous = std::exchange(explainedSquares, factorizer.updateMode(notes, phrases, words));
    if (iteration >= kMinIterationCount &&
        explainedSquares - previous < kFactorizationTolerance * explainedSquares)
      break;
  }
  return explainedSquares;
}

}  // namespace

Factors factorizeTensor(const Tensor& tensor, const FactorizationOptions& options, JobContext& job) {
  const PoolLease lease;
  const SparseMatrix sentenceNotes = transposeMatrix(tensor.notes, job);
  const SparseMatrix phraseSentences = transposeMatrix(tensor.phrases.matrix, job);
  const SparseMatrix wordSentences = transposeMatrix(tensor.words.matrix, job);
  const Factorizer factorizer(options.rank, limitThreads(options.threads, wordSentences.entries.size() / 4),
                              job);
  Mode notes{sentenceNotes, tensor.notes};
  Mode phrases{tensor.phrases.matrix, phraseSentences};
  Mode words{tensor.words.matrix, wordSentences};
  const size_t rank = options.rank;
  Matrix scores;
  double bestExplainedSquares = 0;
  for (uint32_t start = 0; start < options.startCount; ++start) {
    Random random(options.seed, 0, start);
    for (Mode* mode : {&notes, &phrases, &words}) factorizer.randomizeMode(*mode, random);
    const double explainedSquares = fitModes(factorizer, notes, phrases, words);
    job.advance();
    if (start > 0 && explainedSquares <= bestExplainedSquares) continue;
    bestExplainedSquares = explainedSquares;
    const Matrix phraseNorms = factorizer.normalizeFactor(phrases),
                 wordNorms = factorizer.normalizeFactor(words);
    scores = notes.factor;
    for (size_t i = 0; i < scores.size(); ++i) scores[i] *= phraseNorms[i % rank] * wordNorms[i % rank];
  }

  refineClusters(tensor, rank, options.threads, job, scores);
  std::fill(notes.factor.begin(), notes.factor.end(), 0);
  for (auto row = scores.begin(); row != scores.end(); row += options.rank) {
    const auto largest = std::max_element(row, row + options.rank);
    notes.factor[largest - scores.begin()] = *largest;
  }
  factorizer.refreshMode(notes);
  Random random(options.seed, 1, 0);
  factorizer.randomizeMode(phrases, random);
  for (int iteration = 0; iteration < kMinIterationCount; ++iteration) {
    factorizer.updateMode(words, notes, phrases);
    factorizer.updateMode(phrases, notes, words);
  }
  factorizer.normalizeFactor(phrases);
  factorizer.normalizeFactor(words);
  return {std::move(scores), std::move(phrases.factor), std::move(words.factor)};
}

}  // namespace lexitail::topics
