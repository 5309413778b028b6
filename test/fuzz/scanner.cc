// Both instruction sets must find the same chunks, and none may hold white space or lie in two passages.
// The offsets of the sections must be in order.

#include "scan/scanner.h"

#include <cstdlib>
#include <string>

#include "scan/chunk_cache.h"

namespace {

using namespace lexitail;

void checkSections(std::string_view text, const std::vector<Section>& sections) {
  uint32_t previousBody = 0;
  for (const Section& section : sections) {
    const std::array offsets{previousBody,     section.header, section.title,
                             section.titleEnd, section.body,   section.end};
    if (!std::is_sorted(offsets.begin(), offsets.end()) || section.end > text.size()) std::abort();
    previousBody = section.body;
  }
  std::vector<double> values;
  encodeSections(text, sections, values);
}

std::string listChunks(std::string_view text, Folding folding, Simd simd) {
  static const SectionFinder sections(
      {{"hpi", "___ history"}, {"a", "plan", "___ history"}, {"vital signs", "Vs:"}},
      {{.nesting = {Nesting::kNever, Nesting::kNever, Nesting::kIfInterrupting, Nesting::kIfEnclosed},
        .parts = {"eye"},
        .customTitles = {},
        .templateTitles = {}}});
  const ScanOptions options{folding, simd, sections};
  // A vector of the exact size lets ASan see a read past the padding.
  std::vector<char> padded(text.size() + kPadding, ' ');
  std::copy(text.begin(), text.end(), padded.begin());
  Scanner scanner(options);
  ChunkIndex index(1);
  ChunkCache cache(index);
  SectionState state;
  std::string found;
  uint64_t chunks = 0;
  const auto visitPassage = [&](const Passage& passage) {
    cache.countChunks(scanner.getLayout(), passage.starts, passage.section, 0);
    chunks += passage.starts.size();
    for (const std::span starts : {passage.afterColon, passage.starts}) {
      for (const uint32_t start : starts) {
        const std::string_view chunk = scanner.getLayout().getChunks().getChunk(start);
        const auto isSpace = [](char c) { return static_cast<uint8_t>(c) <= ' '; };
        if (chunk.empty() || start + chunk.size() > text.size() || std::ranges::any_of(chunk, isSpace))
          std::abort();
        found.append(chunk).push_back(static_cast<char>(passage.section));
      }
    }
  };
  std::vector<Section> noteSections;
  scanner.scanText({padded.data(), text.size()}, state, visitPassage, &noteSections);
  checkSections(text, noteSections);
  if (chunks != scanner.getLayout().getChunkStarts().size()) std::abort();
  cache.flushCounts();
  for (const Occurrence& occurrence : index.takeOccurrences(1, JobContext()))
    chunks -= static_cast<uint64_t>(occurrence.count);
  if (chunks != 0) std::abort();
  return found;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const auto folding = static_cast<Folding>(data[0] % 4);
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  if (listChunks(text, folding, detectSimd()) != listChunks(text, folding, Simd::kBaseline)) std::abort();
  return 0;
}
