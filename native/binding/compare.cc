#include "compare/compare.h"

#include "binding/exports.h"
#include "binding/fit_convert.h"
#include "binding/handle.h"
#include "binding/job.h"

namespace lexitail::binding {
namespace {

std::optional<uint32_t> getOptionalUint32(Napi::Object object, const char* key) {
  return object.Get(key).IsUndefined() ? std::nullopt : std::optional(getUint32(object, key));
}

Napi::Value convertSide(Napi::Env env, const Comparison& comparison, size_t index) {
  const Comparison::Side& side = comparison.sides[index];
  const auto convertStatistic = [&](double SideStatistics::* statistic) {
    return toColumn(env, comparison.replicates,
                    [&](const Replicate& replicate) { return replicate.sides[index].*statistic; });
  };
  const Napi::Value spectrum = toObject(env, "values", toColumn(env, side.spectrum.bins, &Bin::value),
                                        "counts", toColumn(env, side.spectrum.bins, &Bin::count));
  return toObject(env, "noteCount", side.noteCount, "unitCount", side.unitCount, "sourceCount",
                  side.sourceCount, "tokenCount", side.tokenCount, "spectrum", spectrum, "wordCounts",
                  toTypedArray(env, comparison.words.counts[index]), "alphas",
                  convertStatistic(&SideStatistics::alpha), "tailSizes",
                  convertStatistic(&SideStatistics::tailSize), "typeCounts",
                  convertStatistic(&SideStatistics::typeCount), "sampleTokenCounts",
                  convertStatistic(&SideStatistics::tokenCount));
}

Napi::Value convertComparison(Napi::Env env, const Comparison& comparison) {
  const WordTests& tests = comparison.words;
  const Napi::Value sides = toArray(env, std::array<size_t, 2>{0, 1},
                                    [&](size_t index) { return convertSide(env, comparison, index); });
  const Napi::Value words =
      toObject(env, "noteCounts", toTypedArray(env, tests.noteCounts), "sourceCounts",
               toTypedArray(env, tests.sourceCounts), "standardErrors",
               toTypedArray(env, tests.standardErrors), "logPValues", toTypedArray(env, tests.logPValues));
  return toObject(env, "sides", sides, "sharedUnitCount", comparison.sharedUnitCount, "sourceCount",
                  comparison.sourceCount, "logAssignmentCount", comparison.logAssignmentCount, "xmin",
                  comparison.xmin, "divergences",
                  toColumn(env, comparison.replicates, &Replicate::divergence), "words", words);
}

Napi::Value startComparison(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  const ComparisonOptions options{
      .design = {getUint32(request, "firstGroup"), getOptionalUint32(request, "secondGroup"),
                 getOptionalUint32(request, "section")},
      .permutationCount = getUint32(request, "permutations"),
      .xmin = getOptionalUint32(request, "xmin"),
      .seed = getSeed(request),
      .threads = getUint32(request, "threads"),
  };
  auto work = [corpus = fromHandle<const Corpus>(request.Get("corpus")), options](JobContext& job) {
    return compareGroups(*corpus, options, job);
  };
  return startJob(call.Env(), std::move(work), convertComparison);
}

}  // namespace

void exportCompare(Napi::Env env, Napi::Object exports) {
  exports["compareGroups"] = toFunction(env, startComparison);
}

}  // namespace lexitail::binding
