#include "ngram/arpa_writer.h"

#include <cmath>
#include <cstring>
#include <string>

#include "runtime/parallel.h"

namespace lexitail::ngram {
namespace {

constexpr size_t kLinesPerSegment = 1 << 13;
// An upper bound on the size of a heading, or of a line of inline words.
constexpr size_t kLineReserveBytes = 256;

// Returns the eight ASCII digits of `number` < 10^8, the first in the lowest byte. Each step splits every
// lane in two, with division done by multiplication.
uint64_t encodeEightDigits(uint32_t number) {
  const uint64_t fourDigitLanes = number / 10'000 | uint64_t{number % 10'000} << 32;
  const uint64_t hundreds = (fourDigitLanes * 10'486 >> 20) & 0x0000007F'0000007F;
  const uint64_t twoDigitLanes = hundreds | (fourDigitLanes - 100 * hundreds) << 16;
  const uint64_t tens = (twoDigitLanes * 103 >> 10) & 0x000F000F'000F000F;
  return (tens | (twoDigitLanes - 10 * tens) << 8) | 0x30303030'30303030;
}

// Writes seven decimals, the precision of a float. Clamps to ±99, beyond which all logarithms are equivalent.
char* writeLogValue(char* out, float value) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is non-negative, and lround is not inlined
  auto scaled = static_cast<uint32_t>(std::min(std::abs(value), -kLogZero) * 1e7 + 0.5);
  *out = '-';
  out += value < 0;
  if (scaled >= 100'000'000) [[unlikely]] {
    *out++ = static_cast<char>('0' + scaled / 100'000'000);
    scaled %= 100'000'000;
  }
  const uint64_t digits = encodeEightDigits(scaled);
  std::memcpy(out + 1, &digits, sizeof digits);
  out[0] = static_cast<char>(digits);
  out[1] = '.';
  return out + 9;
}

char* writeText(char* out, std::string_view text) { return std::copy(text.begin(), text.end(), out); }

}  // namespace

ArpaWriter::ArpaWriter(std::shared_ptr<const LanguageModel> model, unsigned threads)
    : model_(std::move(model)), threads_(threads), segments_(std::clamp(2 * threads, 8U, 64U)) {}

void ArpaWriter::buildInlineWords() {
  inlineWords_.assign(model_->vocabulary.size(), {});
  for (uint32_t id = 0; id < inlineWords_.size(); ++id) {
    const std::string_view word = model_->vocabulary[id];
    auto& [text, size] = inlineWords_[id];
    if (word.size() >= text.size()) continue;
    *writeText(text.data(), word) = ' ';
    size = static_cast<uint8_t>(word.size() + 1);
  }
}

void ArpaWriter::formatSegment(Segment& segment) const {
  const size_t levelIndex = segment.level;
  const Level& level = model_->levels[levelIndex];
  const bool isHighestOrder = levelIndex + 1 == model_->getOrder();
  // `path[levelIndex]` is the index of the current n-gram, and `path[k - 1]` that of the context of
  // `path[k]`.
  std::array<size_t, kMaxOrder> path{};
  std::array<const uint32_t*, kMaxOrder> words{}, childOffsets{};
  path[levelIndex] = segment.begin;
  for (size_t k = levelIndex + 1; k-- > 0;) {
    const Level& pathLevel = model_->levels[k];
    words[k] = pathLevel.words.data();
    childOffsets[k] = pathLevel.childOffsets.data();
    if (k < levelIndex)
      path[k] = std::upper_bound(childOffsets[k], childOffsets[k] + pathLevel.size(), path[k + 1]) -
                childOffsets[k] - 1;
  }

  const InlineWord* const inlineWords = inlineWords_.data();
  char* out = segment.bytes.data();
  char* limit = out + segment.bytes.size();
  const auto ensureCapacity = [&](size_t bytes) {
    if (static_cast<size_t>(limit - out) >= bytes + kLineReserveBytes) [[likely]]
      return;
    const size_t usedBytes = out - segment.bytes.data();
    segment.bytes.resize(2 * (usedBytes + kLineReserveBytes) + bytes);
    out = segment.bytes.data() + usedBytes;
    limit = segment.bytes.data() + segment.bytes.size();
  };

  ensureCapacity(0);
  if (segment.begin == 0) out = writeText(out, "\n\\" + std::to_string(levelIndex + 1) + "-grams:\n");
  for (size_t gram = segment.begin, end = segment.end; gram < end; ++gram) {
    path[levelIndex] = gram;
    for (size_t k = levelIndex; k-- > 0;) {
      // The first step is branchless, and is nearly always the only one.
      path[k] += childOffsets[k][path[k] + 1] <= path[k + 1];
      while (childOffsets[k][path[k] + 1] <= path[k + 1]) ++path[k];
    }
    ensureCapacity(0);
    out = writeLogValue(out, level.logProbabilities[gram]);
    *out++ = '\t';
    for (size_t k = 0; k <= levelIndex; ++k) {
      const uint32_t word = words[k][path[k]];
      std::memcpy(out, &inlineWords[word], sizeof(InlineWord));
      out += inlineWords[word].size;
      if (inlineWords[word].size > 0) [[likely]]
        continue;
      ensureCapacity(model_->vocabulary[word].size());
      out = writeText(out, model_->vocabulary[word]);
      *out++ = ' ';
    }
    out[-1] = '\t';
    out = isHighestOrder ? out - 1 : writeLogValue(out, level.logBackoffs[gram]);
    *out++ = '\n';
  }
  ensureCapacity(0);
  if (isHighestOrder && segment.end == level.size()) out = writeText(out, "\n\\end\\\n");
  segment.size = out - segment.bytes.data();
}

void ArpaWriter::formatNextBatch(const JobContext& job) {
  if (inlineWords_.empty()) buildInlineWords();
  for (segmentCount_ = 0; segmentCount_ < segments_.size() && level_ < model_->getOrder(); ++segmentCount_) {
    const size_t size = model_->levels[level_].size();
    Segment& segment = segments_[segmentCount_];
    segment.level = level_;
    segment.begin = nextGram_;
    segment.end = std::min(size, nextGram_ + kLinesPerSegment);
    formattedGramCount_ += segment.end - segment.begin;
    nextGram_ = segment.end == size ? 0 : segment.end;
    level_ += segment.end == size;
  }
  parallelForEach(segmentCount_, threads_, job, [&](size_t i) { formatSegment(segments_[i]); });
}

std::vector<std::string_view> ArpaWriter::getBatchText() const {
  std::vector<std::string_view> texts;
  for (const Segment& segment : std::span(segments_).first(segmentCount_))
    texts.emplace_back(segment.bytes.data(), segment.size);
  return texts;
}

}  // namespace lexitail::ngram
