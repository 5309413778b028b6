#include "topics/tensor.h"

#include <algorithm>
#include <cmath>

#include "runtime/input_error.h"
#include "runtime/sort.h"
#include "topics/refinement.h"

namespace lexitail::topics {
namespace {

// The norm of a note's phrase weights. That of its word weights is 1.
constexpr float kPhraseNorm = 0.5F;
// The prior share of a term's notes that repeat it, with the weight of one note.
constexpr double kPriorRepeatShare = 0.2;
constexpr size_t kRowsPerTask = 256;

struct Occurrence {
  uint64_t key;
  uint32_t sentence;                                    // within the note
  auto operator<=>(const Occurrence&) const = default;  // NOLINT(modernize-use-nullptr)
};

// Lists the terms of one mode.
class TermReader {
 public:
  struct Row {
    uint32_t note;
    size_t firstSentence, sentenceCount;
  };

  TermReader(const Corpus& corpus, std::span<const Row> rows, std::span<const uint8_t> isCandidate,
             bool readsPhrases)
      : corpus_(corpus), rows_(rows), isCandidate_(isCandidate), readsPhrases_(readsPhrases) {}

  size_t getRowCount() const { return rows_.size(); }
  size_t getSentenceCount(size_t row) const { return rows_[row].sentenceCount; }
  uint8_t getSource(size_t row) const { return corpus_.sources[rows_[row].note]; }

  // Calls `visit(occurrences)` for each distinct term of the row, with one occurrence for each sentence.
  template <class Visit>
  void forEachTerm(size_t row, const Visit& visit) const {
    std::vector<Occurrence> occurrences;
    const uint64_t* starts = &corpus_.sentenceStarts[rows_[row].firstSentence];
    for (uint32_t sentence = 0; sentence < rows_[row].sentenceCount; ++sentence) {
      const std::span<const uint32_t> words = corpus_.getWordRange(starts[sentence], starts[sentence + 1]);
      for (size_t i = 0; i < words.size(); ++i) {
        if (isCandidate_[words[i]] == 0) continue;
        if (!readsPhrases_) {
          occurrences.push_back({words[i], sentence});
        } else if (i > 0 && isCandidate_[words[i - 1]] != 0) {
          occurrences.push_back({uint64_t{words[i - 1]} << kWordBits | words[i], sentence});
        }
      }
    }
    std::sort(occurrences.begin(), occurrences.end());
    occurrences.erase(std::unique(occurrences.begin(), occurrences.end()), occurrences.end());
    for (size_t begin = 0, end = 0; begin < occurrences.size(); begin = end) {
      while (end < occurrences.size() && occurrences[end].key == occurrences[begin].key) ++end;
      visit(std::span(occurrences).subspan(begin, end - begin));
    }
  }

 private:
  const Corpus& corpus_;
  std::span<const Row> rows_;
  std::span<const uint8_t> isCandidate_;
  bool readsPhrases_;
};

// Calls `processRow(row, result)` for every row, and returns a result for each range of rows, in order.
template <class Result, class ProcessRow>
std::vector<Result> mapRows(size_t rowCount, unsigned threads, const JobContext& job,
                            const ProcessRow& processRow) {
  std::vector<Result> results(1 + rowCount / kRowsPerTask);
  parallelForSlices(rowCount, results.size(), threads, job, [&](size_t slice, size_t begin, size_t end) {
    for (size_t row = begin; row < end; ++row) processRow(row, results[slice]);
  });
  return results;
}

// Fills the keys and the support of `mode`, and returns each term's weight: its inverse document frequency,
// times the share of its notes that have it in several sentences. A note repeats the terms of its subject.
std::vector<float> selectTerms(const TermReader& reader, uint32_t minNoteCount, unsigned threads,
                               const JobContext& job, TermMode& mode) {
  // Each record has a key, a bit that is set if the note repeats the term, and 7 bits of the note's source.
  auto slices =
      mapRows<std::vector<uint64_t>>(reader.getRowCount(), threads, job, [&](size_t row, auto& records) {
        reader.forEachTerm(row, [&](std::span<const Occurrence> term) {
          records.push_back(term[0].key << 8 | uint64_t{term.size() > 1} << 7 | reader.getSource(row));
        });
      });
  UninitializedVector<uint64_t> records;
  for (std::vector<uint64_t>& slice : slices) {
    records.insert(records.end(), slice.begin(), slice.end());
    slice = std::vector<uint64_t>();
  }
  parallelSort(records, threads, job, std::less());
  std::vector<float> weights;
  for (size_t begin = 0, end = 0; begin < records.size(); begin = end) {
    job.throwIfStopped();
    uint64_t sourceMask = 0, repeatCount = 0;
    for (; end < records.size() && records[end] >> 8 == records[begin] >> 8; ++end) {
      sourceMask |= getSourceMask(records[end] & 0x7F);
      repeatCount += records[end] >> 7 & 1;
    }
    if (end - begin < minNoteCount) continue;
    const auto noteCount = static_cast<double>(end - begin);
    mode.keys.push_back(records[begin] >> 8);
    mode.support.noteCounts.push_back(static_cast<uint32_t>(end - begin));
    mode.support.sourceMasks.push_back(sourceMask);
    weights.push_back(static_cast<float>(std::log(static_cast<double>(reader.getRowCount() + 1) / noteCount) *
                                         (static_cast<double>(repeatCount) + kPriorRepeatShare) /
                                         (noteCount + 1)));
  }
  return weights;
}

// A term of n sentences of a note has its weight times ln(1 + n) there, divided equally among them.
TermMode buildMode(const TermReader& reader, bool hasPhrases, uint32_t minNoteCount, unsigned threads,
                   const JobContext& job) {
  TermMode mode;
  const std::vector<float> weights = selectTerms(reader, minNoteCount, threads, job, mode);
  const auto termCount = static_cast<uint32_t>(weights.size());
  auto slices =
      mapRows<SparseMatrix>(reader.getRowCount(), threads, job, [&](size_t row, SparseMatrix& matrix) {
        std::vector<std::vector<SparseMatrix::Entry>> sentences(reader.getSentenceCount(row));
        float squaredNorm = 0;
        reader.forEachTerm(row, [&](std::span<const Occurrence> term) {
          const auto key = std::lower_bound(mode.keys.begin(), mode.keys.end(), term[0].key);
          if (key == mode.keys.end() || *key != term[0].key) return;
          const auto column = static_cast<uint32_t>(key - mode.keys.begin());
          const auto count = static_cast<float>(term.size());
          const float weight = weights[column] * std::log1p(count);
          squaredNorm += weight * weight;
          for (const Occurrence& occurrence : term)
            sentences[occurrence.sentence].push_back({column, weight / count});
        });
        for (const auto& entries : sentences) {
          for (const auto [column, value] : entries)
            matrix.entries.push_back(
                {column, value * (hasPhrases ? kPhraseNorm : 1) / std::sqrt(squaredNorm)});
          if (hasPhrases) matrix.entries.push_back({termCount, 1});
          matrix.endRow();
        }
      });
  mode.matrix.columnCount = termCount + size_t{hasPhrases};
  for (SparseMatrix& slice : slices) {
    for (size_t row = 1; row < slice.starts.size(); ++row)
      mode.matrix.starts.push_back(mode.matrix.entries.size() + slice.starts[row]);
    mode.matrix.entries.insert(mode.matrix.entries.end(), slice.entries.begin(), slice.entries.end());
    slice = SparseMatrix();
  }
  return mode;
}

}  // namespace

Tensor buildTensor(const Corpus& corpus, std::span<const uint8_t> isCandidate, uint32_t minNoteCount,
                   unsigned threads, const JobContext& job) {
  if (isCandidate.size() != corpus.counts.size())
    throw std::length_error("isCandidate must have one entry for each word of the corpus");
  if (corpus.counts.size() >> kWordBits != 0 || corpus.sentenceStarts.size() >> 32 != 0)
    throw InputError("TOO_LARGE",
                     "the notes have over 2^28 distinct words or 2^32 sentences; cluster a sample");
  Tensor tensor;
  std::vector<TermReader::Row> rows;
  const std::vector<uint32_t> firstCopies = findFirstCopies(corpus, threads, job);
  const auto findSentence = [&starts = corpus.sentenceStarts](uint64_t position) {
    return static_cast<size_t>(std::lower_bound(starts.begin(), starts.end(), position) - starts.begin());
  };
  for (uint32_t note = 0; note < corpus.getNoteCount(); ++note) {
    job.throwIfStopped();
    const bool isCopy = firstCopies[note] != note;
    tensor.rowsByNote.push_back(isCopy ? tensor.rowsByNote[firstCopies[note]]
                                       : static_cast<uint32_t>(rows.size()));
    if (isCopy) continue;
    const size_t firstSentence = findSentence(corpus.noteStarts[note]);
    rows.push_back({note, firstSentence, findSentence(corpus.noteStarts[note + 1]) - firstSentence});
    for (size_t i = 0; i < rows.back().sentenceCount; ++i)
      tensor.notes.entries.push_back({static_cast<uint32_t>(tensor.notes.columnCount++), 1});
    tensor.notes.endRow();
  }
  tensor.phrases = buildMode(TermReader(corpus, rows, isCandidate, true), true, minNoteCount, threads, job);
  tensor.words = buildMode(TermReader(corpus, rows, isCandidate, false), false, minNoteCount, threads, job);
  weighNotes(tensor, job);
  return tensor;
}

}  // namespace lexitail::topics
