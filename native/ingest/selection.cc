#include "ingest/selection.h"

#include "scan/source.h"

namespace lexitail {
namespace {

constexpr size_t kMaxWholeNoteBytes = size_t{1} << 30;
constexpr size_t kPrefetchDistance = 8;

std::vector<uint32_t> mapColumn(ValueMap& map, const RecordBatch& batch, size_t column) {
  std::vector<std::string_view> cells(batch.getRowCount());
  for (size_t row = 0; row < cells.size(); ++row) cells[row] = batch.getRow(row)[column];
  return map.mapCells(cells);
}

// A fingerprint of `text` together with `key`. It is `text` for a key of 0.
Fingerprint combineKey(Fingerprint text, uint32_t key, uint32_t multiplier) {
  return {text.low, text.high ^ (key * (multiplier | 1))};
}

Fingerprint combineGroup(Fingerprint text, uint32_t group) { return combineKey(text, group, 0x9E3779B1); }

Fingerprint combineSource(Fingerprint text, uint32_t source) { return combineKey(text, source, text.low); }

}  // namespace

Selection::Selection(SelectionOptions options, const ScanOptions& scanOptions)
    : options_(std::move(options)),
      simd_(scanOptions.simd),
      nearDuplicates_(options_.nearDuplicateMode),
      splitter_(scanOptions) {
  if (options_.sampleSize > 0) reservoir_.emplace(options_.sampleSize, options_.seed);
}

std::vector<Selection::PreparedRow> Selection::prepareBatch(const RecordBatch& batch,
                                                            const ColumnLayout& layout) const {
  std::vector<PreparedRow> rows(batch.getRowCount());
  size_t column = layout.hasPatient ? 2 : 1;
  // Every filter sees every row, so that each can list its column's values.
  for (const auto& filter : options_.filters) {
    const std::vector<uint32_t> results = mapColumn(*filter, batch, column++);
    for (size_t row = 0; row < rows.size(); ++row) rows[row].passesFilters &= results[row] != 0;
  }
  column = batch.columnCount - layout.tallies.size();
  for (const auto& tally : layout.tallies) mapColumn(*tally, batch, column++);
  WordHasher hasher(simd_);
  for (size_t row = 0; row < rows.size(); ++row) {
    if (!rows[row].passesFilters) continue;
    rows[row].text = Fingerprint::fromText(batch.getRow(row)[0]);
    rows[row].patient = layout.hasPatient ? Fingerprint::fromText(batch.getRow(row)[1]) : rows[row].text;
    if (nearDuplicates_.needsSketch(layout.hasPatient ? rows[row].patient : Fingerprint()))
      rows[row].sketch = std::make_unique<Sketch>(Sketch::fromWords(hasher.hashWords(batch.getRow(row)[0])));
  }
  return rows;
}

// Whether a note that passed the filters is kept.
bool Selection::admitNote(Fingerprint text, uint32_t source, uint32_t group) {
  if (text.isBlank()) {
    statistics_.empty += options_.keepsBlankNotes ? 0 : 1;
    return options_.keepsBlankNotes;
  }
  statistics_.digest[0] += text.low;
  statistics_.digest[1] += text.high * (source | 1);
  if (!options_.countsDuplicates) return true;
  const Fingerprint groupText = combineGroup(text, group);
  const bool isDropped = options_.dedupeScope == DedupeScope::kPatient
                             ? !seenPatientTexts_.insert(combineSource(groupText, source))
                             : options_.dedupeScope == DedupeScope::kGroup;
  if (seenTexts_.insert(groupText)) return true;
  ++statistics_.duplicates;
  statistics_.dropped += isDropped ? 1 : 0;
  return !isDropped;
}

// Whether a note that `admitNote` kept is still kept. `patient` is blank if unknown.
bool Selection::admitSimilarNote(const Sketch* sketch, size_t textSize, Fingerprint patient, uint32_t group) {
  if (sketch == nullptr || !nearDuplicates_.needsSketch(patient)) return true;
  const bool isKept = nearDuplicates_.admitNote(*sketch, textSize, patient, group);
  statistics_.nearDuplicateShare = nearDuplicates_.getEstimatedShare();
  statistics_.duplicates += isKept ? 0 : 1;
  statistics_.dropped += isKept ? 0 : 1;
  return isKept;
}

// Returns the group of each row. A row that is filtered out or blank gets 0, so that it creates no group.
std::vector<uint32_t> Selection::mapGroups(const RecordBatch& batch, std::span<const PreparedRow> rows,
                                           size_t column) {
  std::vector<uint32_t> groups(rows.size());
  if (!options_.groups) return groups;
  std::vector<size_t> groupedRows;
  std::vector<std::string_view> cells;
  for (size_t row = 0; row < rows.size(); ++row) {
    const bool isEmpty = rows[row].text.isBlank() && !batch.isPartial && !options_.keepsBlankNotes;
    if (!rows[row].passesFilters || isEmpty) continue;
    groupedRows.push_back(row);
    cells.push_back(batch.getRow(row)[column]);
  }
  const std::vector<uint32_t> results = options_.groups->mapCells(cells);
  for (size_t i = 0; i < results.size(); ++i) groups[groupedRows[i]] = results[i];
  return groups;
}

void Selection::appendRows(const RecordBatch& batch, const ColumnLayout& layout,
                           std::span<const PreparedRow> rows, NoteBlock& block) {
  const size_t groupColumn = (layout.hasPatient ? 2 : 1) + options_.filters.size();
  const size_t passthroughColumn = groupColumn + (options_.groups ? 1 : 0);
  const std::vector<uint32_t> groups = mapGroups(batch, rows, groupColumn);
  block.notes.reserve(rows.size());
  for (size_t row = 0; row < rows.size(); ++row) {
    if (const size_t ahead = row + kPrefetchDistance; ahead < rows.size())
      seenTexts_.prefetchSlot(combineGroup(rows[ahead].text, groups[ahead]));
    const auto& [text, patient, passesFilters, sketch] = rows[row];
    const uint32_t source = patient.low;
    ++statistics_.read;
    statistics_.filtered += passesFilters ? 0 : 1;
    const uint64_t copyCount = statistics_.duplicates;
    if (!passesFilters) continue;
    if (!batch.isPartial && !admitNote(text, source, groups[row])) {
      if (!text.isBlank() && !reservoir_) block.copyPatients.push_back(patient.toInteger());
      continue;
    }
    const std::span cells = batch.getRow(row);
    const bool isNewText = !batch.isPartial && statistics_.duplicates == copyCount;
    if (isNewText && !admitSimilarNote(sketch.get(), cells[0].size(),
                                       layout.hasPatient ? patient : Fingerprint(), groups[row]))
      continue;
    block.notes.push_back(
        {cells[0], groups[row], source == 0 ? kUnknownSource : static_cast<uint8_t>(source % 64),
         layout.hasId ? 0 : statistics_.read, nullptr, patient.toInteger(), text.toInteger()});
    if (!options_.needsWholeNotes) continue;
    const std::span passthrough = cells.subspan(passthroughColumn, layout.passthroughCount);
    block.cells.insert(block.cells.end(), passthrough.begin(), passthrough.end());
    block.cells.push_back(layout.hasId ? cells[passthroughColumn + layout.passthroughCount] : "");
    block.cells.push_back(layout.hasPatient ? cells[1] : "");
  }
}

// Gives the sinks pieces of the note as it arrives or, if its fate or they depend on all of it, the whole.
void Selection::appendPart(const RecordBatch& batch, const ColumnLayout& layout,
                           std::span<const PreparedRow> rows, Selected& selected) {
  if (!partialNote_) {
    NoteBlock first;
    appendRows(batch, layout, rows, first);
    partialNote_.emplace().cells.assign(first.cells.begin(), first.cells.end());
    if (!first.notes.empty()) partialNote_->note = first.notes[0];
  }
  auto& [note, cells, fingerprint, text] = *partialNote_;
  const std::string_view part = batch.cells.at(0);
  fingerprint = {fingerprint.low * 31 + rows[0].text.low, fingerprint.high * 31 + rows[0].text.high};
  const bool isAdmitted =
      note && (batch.isPartial ? !fingerprint.isBlank() : admitNote(fingerprint, 0, note->group));
  const auto appendNote = [&selected, &note = note](std::string bytes, const SectionState* state) {
    const size_t size = bytes.size();
    note->text = {selected.ownedTexts.emplace_back(std::move(bytes)).append(kPadding, ' ').data(), size};
    note->state = state;
    selected.block.notes.push_back(*note);
  };

  if (note && (options_.dedupeScope != DedupeScope::kNone || reservoir_ || options_.needsWholeNotes)) {
    if (text.append(part).size() > kMaxWholeNoteBytes) throw ReadError("note too large");
    if (isAdmitted && !batch.isPartial) {
      appendNote(std::move(text), nullptr);
      for (std::string& cell : cells)
        selected.block.cells.emplace_back(selected.ownedTexts.emplace_back(std::move(cell)));
      if (options_.nearDuplicateMode == NearDuplicateMode::kDrop) {
        const Sketch sketch = Sketch::fromWords(WordHasher(simd_).hashWords(note->text));
        if (!admitSimilarNote(&sketch, note->text.size(), {}, note->group)) selected = {};
      }
    }
  } else if (isAdmitted) {
    splitter_.appendText(part, !batch.isPartial, [&](std::string_view piece, const SectionState& state) {
      appendNote(std::string(piece), &selected.ownedStates.emplace_back(state));
    });
  }
  if (!batch.isPartial) partialNote_.reset();
}

void Selection::countNote(uint32_t group) {
  if (statistics_.notesByGroup.size() <= group) statistics_.notesByGroup.resize(group + 1);
  ++statistics_.notesByGroup[group];
  ++statistics_.counted;
}

void Selection::selectNotes(const RecordBatch& batch, const ColumnLayout& layout,
                            std::span<const PreparedRow> rows, Selected& selected) {
  statistics_.read += batch.skippedCount;
  statistics_.skipped += batch.skippedCount;
  selected.block.input = layout.input;
  if (batch.isPartial || partialNote_) {
    appendPart(batch, layout, rows, selected);
  } else {
    appendRows(batch, layout, rows, selected.block);
  }
  for (const Note& note : selected.block.notes) {
    if (reservoir_) {
      selected.sampleSlots.push_back(reservoir_->offerNote());
    } else if (note.state == nullptr || !note.state->isResumed) {
      countNote(note.group);
    }
  }
}

void Selection::Selected::storeSample() {
  if (sampleSlots.empty()) return;
  const size_t cellCount = block.cells.size() / block.notes.size();
  for (size_t i = 0; i < sampleSlots.size(); ++i) {
    if (sampleSlots[i])
      sampleSlots[i]->copyNote(block.notes[i], std::span(block.cells).subspan(i * cellCount, cellCount));
  }
  block = {};
}

std::vector<std::shared_ptr<StoredNote>> Selection::takeSample() {
  if (!reservoir_) return {};
  statistics_.unsampled = reservoir_->getUnsampledCount();
  std::vector<std::shared_ptr<StoredNote>> sample = reservoir_->takeSample();
  for (const auto& note : sample) countNote(note->getGroup());
  return sample;
}

}  // namespace lexitail
