#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ingest/fingerprint.h"
#include "ingest/near_duplicates.h"
#include "ingest/reservoir.h"
#include "ingest/sink.h"
#include "ingest/value_map.h"
#include "io/record_batch.h"
#include "scan/note_splitter.h"

namespace lexitail {

// The notes among which an identical text is dropped. No scope spans groups.
enum class DedupeScope : uint8_t { kNone, kPatient, kGroup };

struct SelectionOptions {
  std::vector<std::shared_ptr<ValueMap>> filters{};  // each maps a cell to 1 if its note passes, else 0
  std::shared_ptr<ValueMap> groups{};                // maps a cell to its group
  DedupeScope dedupeScope = DedupeScope::kNone;
  NearDuplicateMode nearDuplicateMode = NearDuplicateMode::kIgnore;  // `kDrop` needs `DedupeScope::kGroup`
  uint64_t sampleSize = 0;                                           // 0 keeps every note
  uint64_t seed = 0;
  bool keepsBlankNotes = false;
  bool countsDuplicates = true;  // must be true if `dedupeScope` drops any
  // The sinks get each note whole, with its passthrough cells and id.
  bool needsWholeNotes = false;
};

// The columns of one input's batches are: the text, the patient, one for each filter, the group, the
// passthrough columns, the id, and one for each tally.
struct ColumnLayout {
  uint32_t input = 0;
  bool hasPatient = false;
  size_t passthroughCount = 0;
  bool hasId = false;
  std::vector<std::shared_ptr<ValueMap>> tallies{};  // each counts the cells of all rows, selected or not
};

// `IngestStatistics` in lib/ingest/statistics.ts describes the counts.
struct SelectionStatistics {
  uint64_t read = 0, counted = 0, filtered = 0, empty = 0, dropped = 0, unsampled = 0, skipped = 0,
           duplicates = 0;
  std::vector<double> notesByGroup;
  // Identifies the matching notes with their patients, in any order and format.
  std::array<uint32_t, 2> digest{};
  double nearDuplicateShare = 0;
};

// Filters, deduplicates, samples and groups notes, in that order. Each batch goes through `prepareBatch`,
// `selectNotes` and `Selected::storeSample`. Only `selectNotes` must be called serially, in input order.
class Selection {
 public:
  struct PreparedRow {
    Fingerprint text;
    Fingerprint patient;  // without a patient column, that of the text
    bool passesFilters = true;
    std::unique_ptr<Sketch> sketch;  // only if the search for near-duplicates may need it
  };

  struct Selected {
    // Copies the notes that the reservoir drew, which then leave `block`.
    void storeSample();

    NoteBlock block;
    std::vector<std::shared_ptr<StoredNote>> sampleSlots;  // by note
    // What the notes of a long text file point to.
    std::deque<std::string> ownedTexts;
    std::deque<SectionState> ownedStates;
  };

  Selection(SelectionOptions options, const ScanOptions& scanOptions);

  std::vector<PreparedRow> prepareBatch(const RecordBatch& batch, const ColumnLayout& layout) const;
  void selectNotes(const RecordBatch& batch, const ColumnLayout& layout, std::span<const PreparedRow> rows,
                   Selected& selected);
  // After the last batch: the sample in input order, or nothing if notes are not sampled.
  std::vector<std::shared_ptr<StoredNote>> takeSample();

  const SelectionStatistics& getStatistics() const { return statistics_; }

 private:
  // A note that arrives in several batches.
  struct PartialNote {
    std::optional<Note> note;  // absent if it failed a filter
    std::vector<std::string> cells;
    Fingerprint fingerprint;
    std::string text;
  };

  bool admitNote(Fingerprint text, uint32_t source, uint32_t group);
  bool admitSimilarNote(const Sketch* sketch, size_t textSize, Fingerprint patient, uint32_t group);
  std::vector<uint32_t> mapGroups(const RecordBatch& batch, std::span<const PreparedRow> rows, size_t column);
  void appendRows(const RecordBatch& batch, const ColumnLayout& layout, std::span<const PreparedRow> rows,
                  NoteBlock& block);
  void appendPart(const RecordBatch& batch, const ColumnLayout& layout, std::span<const PreparedRow> rows,
                  Selected& selected);
  void countNote(uint32_t group);

  const SelectionOptions options_;
  const Simd simd_;
  SelectionStatistics statistics_;
  NearDuplicateFilter nearDuplicates_;
  // Texts by group, and, for `kPatient`, by group and patient.
  FingerprintSet seenTexts_, seenPatientTexts_;
  std::optional<Reservoir> reservoir_;
  std::optional<PartialNote> partialNote_;
  NoteSplitter splitter_;
};

}  // namespace lexitail
