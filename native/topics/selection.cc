#include "topics/selection.h"

#include <mutex>
#include <numeric>
#include <unordered_set>

#include "runtime/hash.h"
#include "runtime/parallel.h"
#include "runtime/random.h"

namespace lexitail::topics {
namespace {

constexpr uint32_t kExcluded = ~uint32_t{0};
// Distinct from the sampler's streams.
constexpr uint64_t kHoldoutStream = 2;

// Returns a flag for each patient.
std::vector<uint8_t> drawHeldOutPatients(const Corpus& corpus, const SelectionOptions& options) {
  std::vector<uint32_t> noteCounts(corpus.patientCount), order(corpus.patientCount);
  for (const uint32_t patient : corpus.patients) ++noteCounts[patient];
  std::iota(order.begin(), order.end(), 0);
  std::vector<uint8_t> isHeldOut(corpus.patientCount);
  Random random(options.seed, kHoldoutStream, 0);
  double remainingNotes = options.holdoutShare * static_cast<double>(corpus.getNoteCount());
  for (size_t i = order.size(); i > 1 && remainingNotes > 0; --i) {
    std::swap(order[i - 1], order[random.drawBits() % i]);
    isHeldOut[order[i - 1]] = 1;
    remainingNotes -= noteCounts[order[i - 1]];
  }
  return isHeldOut;
}

template <class Visit>
void forEachNote(const Corpus& corpus, unsigned threads, const JobContext& job, const Visit& visit) {
  constexpr size_t kNotesPerTask = 64;
  parallelForSlices(corpus.getNoteCount(), 1 + corpus.getNoteCount() / kNotesPerTask, threads, job,
                    [&](size_t /*slice*/, size_t begin, size_t end) {
                      for (size_t note = begin; note < end; ++note) visit(note);
                    });
}

// Fills `destination`, which must have the size of the number of `words` that are in the model.
void copyModelWords(std::span<const uint32_t> words, const std::vector<uint32_t>& modelWords,
                    std::span<uint32_t> destination) {
  for (size_t i = 0, count = 0; count < destination.size(); ++i) {
    destination[count] = modelWords[words[i]];
    count += static_cast<size_t>(modelWords[words[i]] != kExcluded);
  }
}

Support createSupport(size_t size) { return {std::vector<uint32_t>(size), std::vector<uint64_t>(size)}; }

}  // namespace

std::vector<uint32_t> findFirstCopies(const Corpus& corpus, unsigned threads, const JobContext& job) {
  std::vector<uint64_t> hashes(corpus.getNoteCount());
  forEachNote(corpus, threads, job, [&](size_t note) {
    const std::span<const uint32_t> words = corpus.getNoteWords(note);
    hashes[note] = hashBytes({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
  });
  const auto getHash = [&](uint32_t note) { return hashes[note]; };
  const auto areEqual = [&](uint32_t a, uint32_t b) {
    return std::ranges::equal(corpus.getNoteWords(a), corpus.getNoteWords(b));
  };
  std::unordered_set<uint32_t, decltype(getHash), decltype(areEqual)> distinctNotes(hashes.size(), getHash,
                                                                                    areEqual);
  std::vector<uint32_t> firstCopies;
  for (uint32_t note = 0; note < corpus.getNoteCount(); ++note) {
    job.throwIfStopped();
    firstCopies.push_back(*distinctNotes.insert(note).first);
  }
  return firstCopies;
}

SelectedNotes selectNotes(const Corpus& corpus, const SelectionOptions& options, const JobContext& job) {
  if (options.isCandidate.size() != corpus.counts.size())
    throw std::length_error("isCandidate must have one entry for each word of the corpus");
  const std::vector<uint8_t> isHeldOut = drawHeldOutPatients(corpus, options);
  const std::vector<uint32_t> firstCopies =
      options.dropsCopies ? findFirstCopies(corpus, options.threads, job) : std::vector<uint32_t>();
  const auto isCopy = [&](size_t note) { return options.dropsCopies && firstCopies[note] != note; };
  std::vector<double> counts = corpus.counts;
  for (size_t note = 0; note < corpus.getNoteCount(); ++note) {
    job.throwIfStopped();
    if (isHeldOut[corpus.patients[note]] == 0 && !isCopy(note)) continue;
    for (const uint32_t word : corpus.getNoteWords(note)) --counts[word];
  }

  SelectedNotes selected;
  std::vector<uint32_t> modelWords(counts.size(), kExcluded);
  for (uint32_t word = 0; word < counts.size(); ++word) {
    if (options.isCandidate[word] == 0 || counts[word] < static_cast<double>(options.minCount)) continue;
    modelWords[word] = static_cast<uint32_t>(selected.corpusWords.size());
    selected.corpusWords.push_back(word);
  }
  selected.training.vocabularySize = static_cast<uint32_t>(selected.corpusWords.size());
  selected.heldOut.vocabularySize = selected.training.vocabularySize;

  std::vector<uint64_t> lengths(corpus.getNoteCount()), offsets(corpus.getNoteCount());
  forEachNote(corpus, options.threads, job, [&](size_t note) {
    const auto isInModel = [&](uint32_t word) { return modelWords[word] != kExcluded; };
    lengths[note] = isCopy(note) ? 0 : std::ranges::count_if(corpus.getNoteWords(note), isInModel);
  });
  const auto getList = [&](size_t note) -> NoteList& {
    return isHeldOut[corpus.patients[note]] != 0 ? selected.heldOut : selected.training;
  };
  std::vector<uint32_t> trainingNotes(corpus.getNoteCount(), kExcluded);
  for (size_t note = 0; note < corpus.getNoteCount(); ++note) {
    if (isCopy(note)) trainingNotes[note] = trainingNotes[firstCopies[note]];
    if (NoteList& list = getList(note); lengths[note] > 0) {
      offsets[note] = list.starts.back();
      list.starts.push_back(offsets[note] + lengths[note]);
      if (&list == &selected.heldOut) continue;
      trainingNotes[note] = static_cast<uint32_t>(selected.sources.size());
      selected.sources.push_back(corpus.sources[note]);
    }
    if (trainingNotes[note] != kExcluded)
      selected.members.push_back({trainingNotes[note], corpus.groups[note], corpus.sources[note]});
  }
  for (NoteList* list : {&selected.training, &selected.heldOut}) list->words.resize(list->starts.back());
  forEachNote(corpus, options.threads, job, [&](size_t note) {
    copyModelWords(corpus.getNoteWords(note), modelWords,
                   std::span(getList(note).words).subspan(offsets[note], lengths[note]));
  });
  return selected;
}

Support countWordSupport(const SelectedNotes& notes, unsigned threads, const JobContext& job) {
  const NoteList& training = notes.training;
  Support merged = createSupport(training.vocabularySize);
  std::mutex mutex;
  const size_t sliceCount = training.chooseSliceCount(threads);
  parallelForSlices(training.size(), sliceCount, threads, job,
                    [&](size_t /*slice*/, size_t begin, size_t end) {
                      Support support = createSupport(training.vocabularySize);
                      std::vector<size_t> lastNotes(training.vocabularySize, end);
                      for (size_t note = begin; note < end; ++note) {
                        job.throwIfStopped();
                        for (const uint32_t word : training[note]) {
                          if (std::exchange(lastNotes[word], note) != note)
                            support.addNote(word, notes.sources[note]);
                        }
                      }
                      const std::lock_guard lock(mutex);
                      for (size_t word = 0; word < training.vocabularySize; ++word) {
                        merged.noteCounts[word] += support.noteCounts[word];
                        merged.sourceMasks[word] |= support.sourceMasks[word];
                      }
                    });
  return merged;
}

Support countGroupSupport(const SelectedNotes& notes, size_t groupCount) {
  Support support = createSupport(groupCount);
  if (groupCount == 0) return support;
  for (const GroupMember& member : notes.members) support.addNote(member.group, member.source);
  return support;
}

}  // namespace lexitail::topics
