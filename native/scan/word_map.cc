#include "scan/word_map.h"

#include <numeric>

#include "runtime/sort.h"

namespace lexitail {
namespace {

// One word of one line. Its first sixteen bytes, as integers, decide nearly every comparison without reading
// the text, which makes sorting a cheaper way than hashing to find equal words.
struct SortKey {
  static SortKey fromWord(std::string_view word, size_t position) {
    SortKey key{0, 0, word.data(), static_cast<uint32_t>(word.size()), static_cast<uint32_t>(position)};
    for (size_t i = 0; i < std::min<size_t>(16, word.size()); ++i) {
      (i < 8 ? key.first : key.second) |= uint64_t{static_cast<uint8_t>(word[i])} << (56 - 8 * (i % 8));
    }
    return key;
  }

  std::string_view getWord() const { return {bytes, size}; }

  bool operator<(const SortKey& other) const {
    if (first != other.first) return first < other.first;
    if (second != other.second) return second < other.second;
    return std::min(size, other.size) <= 16 ? size < other.size : getWord() < other.getWord();
  }

  uint64_t first, second;
  const char* bytes;
  uint32_t size, position;
};

// Calls `onWord(word)` and `onLineEnd()` for the words and lines whose terminator lies in [begin, end).
template <class OnWord, class OnLineEnd>
void forEachWord(std::string_view text, size_t begin, size_t end, const OnWord& onWord,
                 const OnLineEnd& onLineEnd) {
  size_t wordStart = text.substr(0, begin).find_last_of("\t\n") + 1;
  for (size_t i = begin; i < end; ++i) {
    if (text[i] != '\t' && text[i] != '\n') continue;
    if (i > wordStart) onWord(text.substr(wordStart, i - wordStart));
    if (text[i] == '\n') onLineEnd();
    wordStart = i + 1;
  }
}

void accumulateCounts(std::vector<size_t>& counts) {
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
}

}  // namespace

WordMap::WordMap(std::string_view words, const JobContext& job, unsigned threads) {
  const size_t sliceCount = std::min<size_t>(1 + words.size() / 65536, 1024);
  std::vector<size_t> keyOffsets(sliceCount + 1), lineOffsets(sliceCount + 1);
  parallelForSlices(words.size(), sliceCount, threads, job, [&](size_t slice, size_t begin, size_t end) {
    size_t keyCount = 0, lineCount = 0;
    forEachWord(words, begin, end, [&](std::string_view) { ++keyCount; }, [&] { ++lineCount; });
    keyOffsets[slice + 1] = keyCount;
    lineOffsets[slice + 1] = lineCount;
  });
  accumulateCounts(keyOffsets);
  accumulateCounts(lineOffsets);
  UninitializedVector<SortKey> keys(keyOffsets.back());
  starts_.resize(lineOffsets.back() + 1);
  parallelForSlices(words.size(), sliceCount, threads, job, [&](size_t slice, size_t begin, size_t end) {
    size_t key = keyOffsets[slice], line = lineOffsets[slice];
    const auto addKey = [&](std::string_view word) {
      keys[key] = SortKey::fromWord(word, key);
      ++key;
    };
    forEachWord(words, begin, end, addKey, [&] { starts_[++line] = static_cast<uint32_t>(key); });
  });
  parallelSort(keys, threads, job, std::less<>());

  const auto isNewWord = [&](size_t i) { return i == 0 || keys[i - 1] < keys[i]; };
  std::vector<size_t> wordOffsets(sliceCount + 1), textOffsets(sliceCount + 1);
  parallelForSlices(keys.size(), sliceCount, threads, job, [&](size_t slice, size_t begin, size_t end) {
    size_t wordCount = 0, textSize = 0;
    for (size_t i = begin; i < end; ++i) {
      if (!isNewWord(i)) continue;
      ++wordCount;
      textSize += keys[i].size;
    }
    wordOffsets[slice + 1] = wordCount;
    textOffsets[slice + 1] = textSize;
  });
  accumulateCounts(wordOffsets);
  accumulateCounts(textOffsets);
  words_.resize(keys.size());
  offsets_.resize(wordOffsets.back() + 1);
  text_.resize(textOffsets.back());
  parallelForSlices(keys.size(), sliceCount, threads, job, [&](size_t slice, size_t begin, size_t end) {
    size_t wordCount = wordOffsets[slice], textSize = textOffsets[slice];
    for (size_t i = begin; i < end; ++i) {
      if (isNewWord(i)) {
        textSize += keys[i].getWord().copy(&text_[textSize], keys[i].size);
        offsets_[++wordCount] = textSize;
      }
      words_[keys[i].position] = static_cast<uint32_t>(wordCount - 1);
    }
  });
}

}  // namespace lexitail
