#include "counts/tally.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "runtime/parallel.h"
#include "runtime/uninitialized_vector.h"
#include "scan/word_map.h"

namespace lexitail {
namespace {

struct WordTotal {
  uint32_t dataset;
  uint32_t word;
  double count;
  uint64_t sources;
};

// A stable counting sort of `items` into `sorted` by a key below `keyCount`. Returns where each key starts.
template <class GetKey>
std::vector<uint32_t> sortByKey(std::span<const WordTotal> items, std::span<WordTotal> sorted,
                                size_t keyCount, const GetKey& getKey) {
  std::vector<uint32_t> starts(keyCount + 2);
  for (const WordTotal& item : items) ++starts[getKey(item) + 2];
  for (size_t key = 2; key < starts.size(); ++key) starts[key] += starts[key - 1];
  for (const WordTotal& item : items) sorted[starts[getKey(item) + 1]++] = item;
  starts.pop_back();
  return starts;
}

// The totals of a range of consecutive words, by data set and then by word.
struct Partition {
  // Sorts `items`, and adds up those of one data set and word, in place.
  Partition(std::span<WordTotal> items, size_t wordCount, size_t datasetCount) {
    UninitializedVector<WordTotal> byWord(items.size());
    sortByKey(items, byWord, wordCount, [&](const WordTotal& item) { return item.word & (wordCount - 1); });
    sortByKey(byWord, items, datasetCount, [](const WordTotal& item) { return item.dataset; });
    size_t size = 0;
    for (const WordTotal item : items) {
      if (size == 0 || items[size - 1].word != item.word || items[size - 1].dataset != item.dataset) {
        items[size++] = item;
      } else {
        items[size - 1].count += item.count;
        items[size - 1].sources |= item.sources;
      }
    }
    totals = items.first(size);
  }
  Partition() = default;

  std::span<const WordTotal> getTotals(uint32_t dataset) const {
    return {std::ranges::lower_bound(totals, dataset, {}, &WordTotal::dataset),
            std::ranges::upper_bound(totals, dataset, {}, &WordTotal::dataset)};
  }

  std::span<const WordTotal> totals;
};

// Words are numbered in byte order, so a stable sort by count gives the final order. Most counts are small.
WordCounts collectDataset(std::span<const Partition> partitions, uint32_t dataset, const WordMap& map,
                          unsigned threads, const JobContext& job) {
  constexpr size_t kSmallCounts = 256;
  const auto getBucket = [](const WordTotal& total) {
    return kSmallCounts - static_cast<size_t>(std::min<double>(total.count, kSmallCounts));
  };
  std::vector<std::span<const WordTotal>> parts;
  size_t size = 0;
  for (const Partition& partition : partitions)
    size += parts.emplace_back(partition.getTotals(dataset)).size();
  const unsigned sliceCount = limitThreads(threads, size);
  const auto forEachTotal = [&](const auto& visit) {
    parallelForSlices(parts.size(), sliceCount, sliceCount, job, [&](size_t slice, size_t begin, size_t end) {
      for (size_t part = begin; part < end; ++part) {
        for (const WordTotal& total : parts[part]) visit(slice, total);
      }
    });
  };
  std::vector offsets(sliceCount, std::vector<size_t>(kSmallCounts + 1));
  std::vector textOffsets = offsets;
  forEachTotal([&](size_t slice, const WordTotal& total) {
    ++offsets[slice][getBucket(total)];
    textOffsets[slice][getBucket(total)] += map[total.word].size() + 1;
  });
  std::vector<WordTotal> frequent(convertCountsToOffsets(offsets)[1]);

  WordCounts result;
  result.words.resize(convertCountsToOffsets(textOffsets).back());
  result.counts.resize(size);
  result.sources.resize(size);
  const auto writeTotal = [&](const WordTotal& total, size_t index, size_t& textOffset) {
    textOffset += map[total.word].copy(&result.words[textOffset], std::string_view::npos);
    result.words[textOffset++] = '\n';
    result.counts[index] = total.count;
    result.sources[index] = total.sources;
  };
  forEachTotal([&](size_t slice, const WordTotal& total) {
    const size_t bucket = getBucket(total), index = offsets[slice][bucket]++;
    if (bucket > 0) return writeTotal(total, index, textOffsets[slice][bucket]);
    frequent[index] = total;
  });
  std::ranges::stable_sort(frequent, std::greater<>(), &WordTotal::count);
  for (size_t i = 0, textOffset = 0; i < frequent.size(); ++i) writeTotal(frequent[i], i, textOffset);
  return result;
}

}  // namespace

std::vector<WordCounts> tallyWords(std::string_view words, std::span<const Occurrence> occurrences,
                                   const std::vector<std::vector<uint32_t>>& datasets, unsigned threads,
                                   const JobContext& job) {
  threads = limitThreads(threads, occurrences.size());
  const WordMap map(words, job, threads);
  std::vector<std::vector<uint32_t>> datasetsByContext;
  for (uint32_t dataset = 0; dataset < datasets.size(); ++dataset) {
    for (const uint32_t context : datasets[dataset]) {
      if (context >= datasetsByContext.size()) datasetsByContext.resize(size_t{context} + 1);
      datasetsByContext[context].push_back(dataset);
    }
  }
  const auto forEachItem = [&](size_t begin, size_t end, const auto& visit) {
    for (const auto& [line, context, count, sources] : occurrences.subspan(begin, end - begin)) {
      if (line >= map.getLineCount())
        throw std::out_of_range("an occurrence refers to a line that `words` lacks");
      if (context >= datasetsByContext.size()) continue;
      for (const uint32_t word : map.getWords(line)) {
        for (const uint32_t dataset : datasetsByContext[context])
          visit(WordTotal{dataset, word, count, sources});
      }
    }
  };

  // The items are scattered to partitions by word, which share nothing and fit in a core's cache.
  const auto wordBits = static_cast<unsigned>(std::bit_width(map.size() / 512));
  std::vector<Partition> partitions((map.size() >> wordBits) + 1);
  const size_t sliceCount = std::min<size_t>(1 + occurrences.size() / 16384, 256);
  std::vector<std::vector<size_t>> offsets(sliceCount, std::vector<size_t>(partitions.size()));
  parallelForSlices(
      occurrences.size(), sliceCount, threads, job, [&](size_t slice, size_t begin, size_t end) {
        forEachItem(begin, end, [&](const WordTotal& item) { ++offsets[slice][item.word >> wordBits]; });
      });
  const std::vector<size_t> starts = convertCountsToOffsets(offsets);
  UninitializedVector<WordTotal> items(starts.back());
  parallelForSlices(
      occurrences.size(), sliceCount, threads, job, [&](size_t slice, size_t begin, size_t end) {
        forEachItem(begin, end,
                    [&](const WordTotal& item) { items[offsets[slice][item.word >> wordBits]++] = item; });
      });
  parallelForEach(partitions.size(), threads, job, [&](size_t i) {
    partitions[i] = Partition(std::span(items).subspan(starts[i], starts[i + 1] - starts[i]),
                              size_t{1} << wordBits, datasets.size());
  });

  std::vector<WordCounts> results(datasets.size());
  parallelForEach(datasets.size(), threads, job, [&](size_t dataset) {
    results[dataset] = collectDataset(partitions, static_cast<uint32_t>(dataset), map, threads, job);
  });
  return results;
}

}  // namespace lexitail
