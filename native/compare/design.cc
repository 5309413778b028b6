#include "compare/design.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_map>

#include "runtime/hash.h"
#include "scan/source.h"

namespace lexitail {
namespace {

// Returns the notes of both sides, ordered by patient, then side, then input order.
std::vector<uint32_t> listNotesByPatient(const Corpus& corpus, const DesignOptions& options) {
  const auto forEachNote = [&](const auto& visit) {
    for (uint32_t note = 0; note < corpus.getNoteCount(); ++note) {
      const uint32_t group = corpus.groups[note];
      if (group == options.firstGroup || group == options.secondGroup.value_or(group))
        visit(note, size_t{2} * corpus.patients[note] + (group == options.firstGroup ? 0 : 1));
    }
  };
  std::vector<uint32_t> starts(size_t{2} * corpus.patientCount + 1);
  forEachNote([&](uint32_t, size_t bucket) { ++starts[bucket + 1]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<uint32_t> notes(starts.back());
  forEachNote([&](uint32_t note, size_t bucket) { notes[starts[bucket]++] = note; });
  return notes;
}

// Removes each note whose words an earlier one of `notes` has in another group.
void removeCrossGroupCopies(const Corpus& corpus, std::vector<uint32_t>& notes) {
  const auto isInOtherGroup = [&](uint32_t note) { return corpus.groups[note] != corpus.groups[notes[0]]; };
  if (std::none_of(notes.begin(), notes.end(), isInOtherGroup)) return;
  std::unordered_map<uint64_t, uint32_t> groupsByHash;
  size_t keptCount = 0;
  for (const uint32_t note : notes) {
    const std::span words = corpus.getNoteWords(note);
    const uint64_t hash = hashBytes({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
    if (groupsByHash.try_emplace(hash, corpus.groups[note]).first->second == corpus.groups[note])
      notes[keptCount++] = note;
  }
  notes.resize(keptCount);
}

// Appends the passages of `note`, and returns their token count.
size_t appendPassages(const Corpus& corpus, uint32_t note, std::optional<uint32_t> section, Design& design) {
  if (!section) return design.passages.emplace_back(corpus.getNoteWords(note)).size();
  size_t tokenCount = 0;
  auto passage = std::partition_point(corpus.sections.begin(), corpus.sections.end(),
                                      [&](const Corpus::Section& each) { return each.note < note; });
  for (; passage != corpus.sections.end() && passage->note == note; ++passage) {
    if (passage->section == *section)
      tokenCount += design.passages.emplace_back(corpus.getWordRange(passage->begin, passage->end)).size();
  }
  return tokenCount;
}

void appendUnit(const Corpus& corpus, std::span<const uint32_t> notes, const DesignOptions& options,
                Design& design) {
  const auto begin = static_cast<uint32_t>(design.getRowCount());
  Design::Unit unit{begin,
                    begin,
                    begin,
                    {},
                    corpus.sources[notes[0]] != kUnknownSource,
                    corpus.droppedCopyCounts[corpus.patients[notes[0]]]};
  for (const uint32_t note : notes) {
    const auto tokenCount = static_cast<uint32_t>(appendPassages(corpus, note, options.section, design));
    if (tokenCount == 0) continue;
    const uint8_t side = corpus.groups[note] == options.firstGroup ? 0 : 1;
    design.rowPassageStarts.push_back(design.passages.size());
    design.rowTokenCounts.push_back(tokenCount);
    design.rowSides.push_back(side);
    design.tokenCounts[side] += tokenCount;
    unit.tokenCounts[side] += tokenCount;
    unit.split += 1 - side;
    ++unit.end;
  }
  if (unit.end > begin) design.units.push_back(unit);
}

// If notes are assigned to sides at random, then of the smaller side's rows from patients with several notes,
// at least half are in shared units.
bool isAssignedByNote(const Design& design) {
  const bool isFirstSmaller = design.tokenCounts[0] < design.tokenCounts[1];
  size_t rowCount = 0, sharedRowCount = 0;
  for (const Design::Unit& unit : design.units) {
    if (unit.end - unit.begin + unit.droppedCopyCount == 1) continue;
    const size_t sideRowCount = isFirstSmaller ? unit.split - unit.begin : unit.end - unit.split;
    rowCount += sideRowCount;
    sharedRowCount += unit.isShared() ? sideRowCount : 0;
  }
  return 4 * sharedRowCount > rowCount;
}

// Note counts up to 4 have a stratum each, and larger ones a stratum for each doubling.
uint32_t getStratum(uint32_t noteCount) {
  return noteCount <= 4 ? noteCount - 1 : 1 + static_cast<uint32_t>(std::bit_width(noteCount - 1));
}

}  // namespace

Design buildDesign(const Corpus& corpus, const DesignOptions& options, const JobContext& job) {
  Design design;
  design.vocabularySize = corpus.counts.size();
  const std::vector<uint32_t> notes = listNotesByPatient(corpus, options);
  std::vector<uint32_t> patientNotes;
  for (auto begin = notes.begin(); begin != notes.end();) {
    job.throwIfStopped();
    const auto end = std::find_if(
        begin, notes.end(), [&](uint32_t note) { return corpus.patients[note] != corpus.patients[*begin]; });
    patientNotes.assign(begin, end);
    if (!options.secondGroup) removeCrossGroupCopies(corpus, patientNotes);
    appendUnit(corpus, patientNotes, options, design);
    begin = end;
  }
  design.isAssignedByNote = isAssignedByNote(design);
  if (design.isAssignedByNote) {
    for (Design::Unit& unit : design.units)
      unit.stratum = getStratum(unit.end - unit.begin + unit.droppedCopyCount);
  }
  return design;
}

}  // namespace lexitail
