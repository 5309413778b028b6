#include "ngram/arpa_reader.h"

#include <numeric>
#include <utility>

#include "ngram/blocks.h"
#include "runtime/input_error.h"

namespace lexitail::ngram {
namespace {

constexpr size_t kSegmentBytes = 1 << 17;
constexpr size_t kMaxLineBytes = 64 << 20;
constexpr size_t kParseBlockSize = 1 << 15;
constexpr size_t kNoPosition = std::string_view::npos;
// The unknown word of some toolkits.
constexpr std::string_view kUpperCaseUnknown = "<UNK>";

[[noreturn]] void throwFormatError(const std::string& message) { throw InputError("BAD_FORMAT", message); }

std::string formatOrderName(size_t order) { return std::to_string(order) + "-grams"; }

// Removes and returns the shortest prefix of complete lines that is longer than `bytes`. `text` must end in a
// line feed.
std::string_view consumeLines(std::string_view& text, size_t bytes = 0) {
  const std::string_view lines = text.substr(0, text.find('\n', std::min(bytes, text.size() - 1)) + 1);
  text.remove_prefix(lines.size());
  return lines;
}

// Returns the offset of the first line that starts with a backslash, or `text.size()`.
size_t findHeading(std::string_view text) {
  size_t index = text.find('\\');
  while (index != kNoPosition && index > 0 && text[index - 1] != '\n') index = text.find('\\', index + 1);
  return std::min(index, text.size());
}

// LanguageModel::findExtensions, in place. In a sorted file each result is at or just after the previous one,
// so a linear scan replaces the binary search.
void extendInPlace(const LanguageModel& model, size_t level, std::span<uint32_t> grams,
                   const uint32_t* words) {
  const auto getKey = [&](size_t i) { return uint64_t{grams[i]} << 32 | words[i]; };
  bool sorted = true;
  for (size_t i = 1; i < grams.size(); ++i) sorted &= getKey(i - 1) <= getKey(i);
  uint32_t index = sorted ? model.findExtension(level, grams[0], words[0]) : kNotFound;
  if (index == kNotFound) return model.findExtensions(level, grams, words, grams.data());

  const auto& childOffsets = model.levels[level].childOffsets;
  const auto& lastWords = model.levels[level + 1].words;
  for (size_t i = 0; i < grams.size(); ++i) {
    const uint32_t end = childOffsets[grams[i] + 1];
    index = std::max(index, childOffsets[grams[i]]);
    // The first step is branchless, and is nearly always the only one.
    if (index < end) index += lastWords[index] < words[i];
    while (index < end && lastWords[index] < words[i]) ++index;
    grams[i] = index < end && lastWords[index] == words[i] ? index : kNotFound;
  }
}

}  // namespace

ArpaReader::ArpaReader(std::vector<uint32_t> declaredCounts, uint64_t firstLineNumber, unsigned threads)
    : declaredCounts_(std::move(declaredCounts)), lineNumber_(firstLineNumber), threads_(threads) {
  assertValidOrder(declaredCounts_.size());
}

void ArpaReader::throwLineError(const std::string& message) const {
  throwFormatError("line " + std::to_string(lineNumber_) + " " + message);
}

void ArpaReader::readBytes(std::string_view bytes, const JobContext& job) {
  const size_t completeBytes = bytes.rfind('\n') + 1;
  if (std::string_view lines = bytes.substr(0, completeBytes); !lines.empty()) {
    readLines(std::exchange(partialLine_, {}).append(consumeLines(lines)), job);
    readLines(lines, job);
  }
  partialLine_.append(bytes.substr(completeBytes));
  if (partialLine_.size() > kMaxLineBytes) throwLineError("is longer than 64 MiB");
}

LanguageModel ArpaReader::finishModel(const JobContext& job) {
  if (partialLine_.starts_with("\\end\\") || order_ > declaredCounts_.size()) readBytes("\n", job);
  if (order_ <= declaredCounts_.size())
    throwFormatError("the file is truncated, at line " + std::to_string(lineNumber_) +
                     ": \\end\\ is missing");
  return std::move(model_);
}

void ArpaReader::readLines(std::string_view text, const JobContext& job) {
  while (!text.empty()) {
    const size_t heading = findHeading(text);
    readGrams(text.substr(0, heading), job);
    text.remove_prefix(heading);
    if (!text.empty()) readHeading(consumeLines(text), job);
  }
}

void ArpaReader::readHeading(std::string_view heading, const JobContext& job) {
  if (order_ > declaredCounts_.size()) throwLineError("comes after \\end\\");
  const std::string expected = order_ == declaredCounts_.size()
                                   ? "\\end\\"
                                   : std::string("\\").append(formatOrderName(order_ + 1)).append(":");
  if (heading.substr(0, heading.find_last_not_of(" \t\r\n") + 1) != expected)
    throwLineError("should be " + expected);
  if (order_ > 0) {
    if (entries_.size() != declaredCounts_[order_ - 1]) {
      throwFormatError("the file has " + std::to_string(entries_.size()) + " " + formatOrderName(order_) +
                       " where its header says " + std::to_string(declaredCounts_[order_ - 1]));
    }
    order_ == 1 ? finishUnigrams() : finishOrder(job);
    addLevel(job);
  }
  entries_.clear();
  if (order_ < declaredCounts_.size()) entries_.reserve(declaredCounts_[order_]);
  ++order_;
  ++lineNumber_;
}

void ArpaReader::readGrams(std::string_view text, const JobContext& job) {
  if (order_ == 0 || order_ > declaredCounts_.size()) {
    const std::string_view blank = text.substr(0, text.find_first_not_of(" \t\r\n"));
    lineNumber_ += std::count(blank.begin(), blank.end(), '\n');
    if (blank.size() < text.size())
      throwLineError(order_ == 0 ? "should be \\1-grams:" : "comes after \\end\\");
    return;
  }
  size_t segmentCount = 0;
  for (; !text.empty(); ++segmentCount) {
    if (segmentCount == segments_.size()) segments_.emplace_back();
    segments_[segmentCount].text = consumeLines(text, kSegmentBytes);
  }
  // Unigrams are parsed on one thread, because they assign word ids in order.
  parallelForEach(segmentCount, order_ == 1 ? 1 : threads_, job,
                  [&](size_t i) { parseSegment(segments_[i]); });
  for (size_t i = 0; i < segmentCount; ++i) {
    const Segment& segment = segments_[i];
    lineNumber_ += segment.error ? segment.error->lineIndex : segment.parser.getLineCount();
    if (segment.error) throwLineError(segment.error->message);
    if (entries_.size() + segment.entries.size() > declaredCounts_[order_ - 1])
      throwFormatError("the file has more " + formatOrderName(order_) + " than its header says (" +
                       std::to_string(declaredCounts_[order_ - 1]) + ")");
    entries_.insert(entries_.end(), segment.entries.begin(), segment.entries.end());
  }
}

void ArpaReader::parseSegment(Segment& segment) {
  segment.entries.clear();
  segment.parser.resetInput(segment.text, order_);
  try {
    for (std::span lines = segment.parser.parseNextBatch(); !lines.empty();
         lines = segment.parser.parseNextBatch()) {
      order_ == 1 ? addUnigrams(lines, segment.entries) : addGrams(lines, segment.entries);
    }
  } catch (LineError& error) {
    segment.error = std::move(error);
  }
}

void ArpaReader::addUnigrams(std::span<const ArpaLine> lines, std::vector<Entry>& entries) {
  for (const ArpaLine& line : lines)
    entries.push_back({0, model_.vocabulary.internText(line.words[0]), line.logProbability, line.logBackoff});
}

// Descends the trie for all `lines` together, one word position at a time.
void ArpaReader::addGrams(std::span<const ArpaLine> lines, std::vector<Entry>& entries) const {
  std::array<uint32_t, kBatchSize> contexts{}, words{};
  std::array<std::string_view, kBatchSize> column;
  const auto assertAllFound = [&](const auto& found, const char* message, size_t order) {
    const size_t i = std::find(found.begin(), found.begin() + lines.size(), kNotFound) - found.begin();
    if (i < lines.size()) throw LineError{lines[i].lineIndex, message + formatOrderName(order)};
  };
  for (size_t k = 0; k < order_; ++k) {
    if (k == 1) contexts = words;
    if (k > 1) extendInPlace(model_, k - 2, std::span(contexts).first(lines.size()), words.data());
    assertAllFound(contexts, "has a context that is not among the ", k);
    for (size_t i = 0; i < lines.size(); ++i) column[i] = lines[i].words[k];
    wordIndex_->findIds(std::span(column).first(lines.size()), words.data());
    for (size_t i = 0; i < lines.size(); ++i) {
      if (words[i] == kNotFound && column[i] == kUpperCaseUnknown) words[i] = kUnknownId;
    }
    assertAllFound(words, "has a word that is not among the ", 1);
  }
  for (size_t i = 0; i < lines.size(); ++i)
    entries.push_back({contexts[i], words[i], lines[i].logProbability, lines[i].logBackoff});
}

// If the unigrams have <UNK> and no <unk>, gives it the id of <unk>. Beside <unk> it is an ordinary word, as
// in a model that was trained on text that contains it.
void ArpaReader::renameUpperCaseUnknown() {
  const auto id = model_.vocabulary.find(kUpperCaseUnknown);
  if (!id || std::ranges::find(entries_, kUnknownId, &Entry::word) != entries_.end()) return;
  LanguageModel renamed;
  for (Entry& entry : entries_)
    entry.word =
        entry.word == *id ? kUnknownId : renamed.vocabulary.internText(model_.vocabulary[entry.word]);
  model_.vocabulary = std::move(renamed.vocabulary);
}

// Indexes the unigrams by word id. If the file has no <unk>, it gets probability zero.
void ArpaReader::finishUnigrams() {
  renameUpperCaseUnknown();
  UninitializedVector<Entry> byWord(model_.vocabulary.size(), {0, kNotFound, kLogZero, 0});
  for (const Entry& entry : entries_) {
    if (std::exchange(byWord[entry.word], entry).word != kNotFound)
      throwFormatError("one of its 1-grams is there twice");
  }
  if (byWord[kBosId].word == kNotFound || byWord[kEosId].word == kNotFound)
    throwFormatError("its 1-grams lack <s> or </s>");
  byWord[kUnknownId].word = kUnknownId;
  entries_.swap(byWord);
  wordIndex_ = std::make_unique<WordIndex>(model_.vocabulary);
}

// Sorts the entries by context and word, and sets the previous level's `childOffsets`.
void ArpaReader::finishOrder(const JobContext& job) {
  auto& childOffsets = model_.levels.back().childOffsets;
  std::fill(childOffsets.begin(), childOffsets.end(), 0);
  for (const Entry& entry : entries_) ++childOffsets[entry.context + 1];
  std::partial_sum(childOffsets.begin(), childOffsets.end(), childOffsets.begin());
  const auto isOutOfOrder = [](const Entry& a, const Entry& b) {
    return (uint64_t{a.context} << 32 | a.word) >= (uint64_t{b.context} << 32 | b.word);
  };
  if (std::adjacent_find(entries_.begin(), entries_.end(), isOutOfOrder) == entries_.end()) return;

  UninitializedVector<Entry> sorted(entries_.size());
  UninitializedVector<uint32_t> writeOffsets = childOffsets;
  forEachBlock(entries_.size(), kParseBlockSize, 1, job, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) sorted[writeOffsets[entries_[i].context]++] = entries_[i];
  });
  entries_.swap(sorted);
  forEachBlock(childOffsets.size() - 1, kParseBlockSize / 16, threads_, job, [&](size_t begin, size_t end) {
    for (size_t context = begin; context < end; ++context) {
      const auto first = entries_.begin() + childOffsets[context];
      const auto last = entries_.begin() + childOffsets[context + 1];
      std::sort(first, last, [](const Entry& a, const Entry& b) { return a.word < b.word; });
      if (std::adjacent_find(first, last, isOutOfOrder) != last)
        throwFormatError("one of its " + formatOrderName(order_) + " is there twice");
    }
  });
}

void ArpaReader::addLevel(const JobContext& job) {
  const bool isHighestOrder = order_ == declaredCounts_.size();
  Level& level = model_.levels.emplace_back(entries_.size(), isHighestOrder);
  forEachBlock(level.size(), kParseBlockSize, threads_, job, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      level.words[i] = entries_[i].word;
      level.logProbabilities[i] = entries_[i].logProbability;
      if (!isHighestOrder) level.logBackoffs[i] = entries_[i].logBackoff;
    }
  });
}

}  // namespace lexitail::ngram
