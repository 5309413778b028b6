#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/job_context.h"
#include "runtime/uninitialized_vector.h"
#include "scan/dictionary.h"

namespace lexitail {

struct ChunkStream;

// The selected notes as word ids, in input order. It is the same at any thread count, and never changes once
// built.
struct Corpus {
  // The words under one header of a marked section. A note may have several of one section.
  struct Section {
    uint64_t begin, end;  // in `words`
    uint32_t note;
    uint32_t section;  // its index among the marked sections, from 0
  };

  size_t getNoteCount() const { return groups.size(); }
  std::span<const uint32_t> getNoteWords(size_t i) const {
    return getWordRange(noteStarts[i], noteStarts[i + 1]);
  }
  std::span<const uint32_t> getWordRange(uint64_t begin, uint64_t end) const {
    return std::span(words).subspan(begin, end - begin);
  }

  Dictionary vocabulary;       // the most frequent word has id 0, and ties are in byte order
  std::vector<double> counts;  // by word id
  UninitializedVector<uint32_t> words;

  std::vector<uint64_t> noteStarts;  // in `words`, and then its size
  std::vector<uint32_t> groups;      // by note
  std::vector<uint8_t> sources;      // by note; see scan/source.h
  // By note: the index of its patient, numbered in order of first appearance. Without a patient column, each
  // distinct text is a patient. A note whose patient is blank is a patient of its own.
  std::vector<uint32_t> patients;
  uint32_t patientCount = 0;
  std::vector<uint32_t> droppedCopyCounts;  // by patient
  std::vector<Section> sections;            // in order
  // If they were asked for: in `words`, and then its size. No sentence is empty or lies in two notes.
  std::vector<uint64_t> sentenceStarts;
};

// Line i of `words` holds the words of chunk i, separated by tabs. The word "\r" ends a sentence.
Corpus buildCorpus(ChunkStream stream, std::string_view words, unsigned threads, const JobContext& job);

}  // namespace lexitail
