#include "inspect/header_sink.h"

#include <algorithm>

#include "scan/ascii.h"
#include "scan/source.h"

namespace lexitail {
namespace {

// Parenthesized text is dropped, as in a lookup. It may be a date or a name.
std::string foldTitle(std::string_view title) {
  title = trimWhitespace(title.substr(0, title.find('(')));
  std::string folded;
  for (size_t i = 0; i < title.size(); ++i) {
    if (const size_t size = measureWhitespace(title.substr(i))) {
      if (!folded.ends_with(' ')) folded += ' ';
      i += size - 1;
    } else {
      const bool isLatin1Capital =
          folded.ends_with('\xC3') && static_cast<uint8_t>(title[i]) < 0x9F && title[i] != '\x97';
      folded += isLatin1Capital ? static_cast<char>(title[i] + 0x20) : toLower(title[i]);
    }
  }
  return folded;
}

}  // namespace

HeaderTally& HeaderSink::Tallies::getTally(std::string_view title) {
  const uint32_t id = titles.internText(title);
  if (id == tallies.size()) tallies.push_back({std::string(title)});
  return tallies[id];
}

void HeaderSink::consumeSections(const Note& piece, std::span<const Section> sections, size_t worker) {
  std::vector<std::string> titles;
  for (const Section& section : sections) {
    if (section.number == kNoSection && !section.isPart)
      titles.push_back(foldTitle(piece.text.substr(section.title, section.titleEnd - section.title)));
  }
  std::sort(titles.begin(), titles.end());
  titles.erase(std::unique(titles.begin(), titles.end()), titles.end());
  for (const std::string& title : titles) {
    HeaderTally& tally = workerTallies_.getOrCreate(worker).getTally(title);
    ++tally.noteCount;
    tally.sources |= getSourceMask(piece.source);
  }
}

void HeaderSink::flushWorker(size_t worker) {
  CountSink::flushWorker(worker);
  const std::unique_ptr<Tallies> state = workerTallies_.takeState(worker);
  if (!state) return;
  const std::lock_guard lock(totalsMutex_);
  for (const HeaderTally& tally : state->tallies) {
    HeaderTally& total = totals_.getTally(tally.title);
    total.noteCount += tally.noteCount;
    total.sources |= tally.sources;
  }
}

std::vector<HeaderTally> HeaderSink::listHeaders(size_t limit) const {
  std::vector<HeaderTally> headers(std::min(limit, totals_.tallies.size()));
  std::partial_sort_copy(totals_.tallies.begin(), totals_.tallies.end(), headers.begin(), headers.end(),
                         [](const HeaderTally& a, const HeaderTally& b) {
                           return a.noteCount != b.noteCount ? a.noteCount > b.noteCount : a.title < b.title;
                         });
  return headers;
}

}  // namespace lexitail
