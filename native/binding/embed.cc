#include <filesystem>
#include <fstream>
#include <tuple>

#include "binding/exports.h"
#include "binding/handle.h"
#include "binding/job.h"
#include "corpus/note_words.h"
#include "embedding/concordance.h"
#include "embedding/skip_gram.h"
#include "embedding/vector_file.h"
#include "scan/source.h"

namespace lexitail::binding {
namespace {

Napi::Object convertVectors(Napi::Env env, const std::shared_ptr<const Vectors>& vectors) {
  return toObject(env, "handle", toHandle(env, "vectors", vectors), "lines",
                  toBuffer(env, vectors->getTerms().getLines()), "dimensions",
                  static_cast<double>(vectors->getDimensionCount()), "fingerprint",
                  std::to_string(vectors->getFingerprint()));
}

Napi::Value startPhraseDetection(const Napi::CallbackInfo& call) {
  const auto request = call[1].As<Napi::Object>();
  const PhraseOptions options{getUint32(request, "passes"), getNumber(request, "threshold"),
                              getUint32(request, "threads")};
  auto runJob = [corpus = fromHandle<const Corpus>(call[0]), options,
                 minCount = getUint32(request, "minCount")](JobContext& job) {
    auto stream = std::make_shared<const TermStream>(findPhrases(*corpus, options, job));
    uint64_t sourceMask = 0;
    for (const uint8_t source : corpus->sources) sourceMask |= getSourceMask(source);
    const auto allCounts = countSources(*corpus, stream->ids, stream->terms.size(), options.threads, job);
    std::vector<uint8_t> sourceCounts;
    for (const uint32_t term : selectTrainingTerms(*stream, minCount))
      sourceCounts.push_back(allCounts[term]);
    return std::tuple(stream, std::move(sourceCounts), std::popcount(sourceMask) > 1);
  };
  return startJob(call.Env(), std::move(runJob), [](Napi::Env env, const auto& result) {
    const auto& [stream, sourceCounts, hasSeveralSources] = result;
    const auto toLines = [&](const std::string& lines) { return toBuffer(env, lines); };
    return toObject(env, "handle", toHandle(env, "term stream", stream), "joined",
                    toArray(env, stream->joinedPairs, toLines), "sources", toTypedArray(env, sourceCounts),
                    "hasSeveralSources", hasSeveralSources);
  });
}

Napi::Value startSkipGramTraining(const Napi::CallbackInfo& call) {
  const auto request = call[1].As<Napi::Object>();
  const SkipGramOptions options{
      .dimensions = getUint32(request, "dimensions"),
      .window = getUint32(request, "window"),
      .negatives = getUint32(request, "negatives"),
      .epochs = getUint32(request, "epochs"),
      .minCount = getUint32(request, "minCount"),
      .subsample = getNumber(request, "subsample"),
      .rate = getNumber(request, "rate"),
      .seed = getSeed(request),
      .threads = getUint32(request, "threads"),
      .lanes = detectFloatLanes(),
  };
  auto runJob = [stream = fromHandle<const TermStream>(call[0]), options](JobContext& job) {
    return trainSkipGram(*stream, options, job);
  };
  return startJob(call.Env(), std::move(runJob), [](Napi::Env env, Embedding& embedding) {
    Napi::Object result = convertVectors(env, std::make_shared<const Vectors>(std::move(embedding.vectors)));
    result.Set("counts", toTypedArray(env, embedding.counts));
    return result;
  });
}

Napi::Value startReadingVectors(const Napi::CallbackInfo& call) {
  auto runJob = [path = call[0].As<Napi::String>().Utf16Value(),
                 memoryBudget = call[1].As<Napi::Number>().Int64Value()](JobContext& job) {
    std::ifstream file(std::filesystem::path(path), std::ios::binary);
    return std::make_shared<const Vectors>(readVectors(*file.rdbuf(), memoryBudget, job));
  };
  return startJob(call.Env(), std::move(runJob), convertVectors);
}

Napi::Value serializeVectors(const Napi::CallbackInfo& call) {
  return toBuffer(call.Env(), serializeTermRange(*fromHandle<const Vectors>(call[0]), toUint32(call[1]),
                                                 toUint32(call[2])));
}

Napi::Value findTerm(const Napi::CallbackInfo& call) {
  const auto term = fromHandle<const Vectors>(call[0])->getTerms().find(toString(call[1]));
  return term ? Napi::Number::New(call.Env(), *term) : call.Env().Undefined();
}

Napi::Value getTermVector(const Napi::CallbackInfo& call) {
  const auto vectors = fromHandle<const Vectors>(call[0]);
  const auto term = vectors->getTerms().find(toString(call[1]));
  return term ? toTypedArray(call.Env(), (*vectors)[*term]) : call.Env().Undefined();
}

Napi::Value startNeighbourSearch(const Napi::CallbackInfo& call) {
  auto runJob = [vectors = fromHandle<const Vectors>(call[0]), query = copyToVector<uint32_t>(call[1]),
                 count = toUint32(call[2])](JobContext& job) {
    std::pair<std::vector<uint32_t>, std::vector<float>> columns;
    for (const auto& [term, cosine] : vectors->findNearest(query, count, job)) {
      columns.first.push_back(term);
      columns.second.push_back(cosine);
    }
    return columns;
  };
  return startJob(call.Env(), std::move(runJob), [](Napi::Env env, const auto& columns) {
    return toObject(env, "ids", toTypedArray(env, columns.first), "cosines",
                    toTypedArray(env, columns.second));
  });
}

Napi::Value startConcordanceBuild(const Napi::CallbackInfo& call) {
  auto runJob = [corpus = fromHandle<const Corpus>(call[0])](JobContext& job) {
    return std::make_shared<const Concordance>(corpus, job);
  };
  return startJob(call.Env(), std::move(runJob), [](Napi::Env env, const auto& concordance) {
    return toHandle(env, "concordance", concordance);
  });
}

Napi::Value startPhraseSearch(const Napi::CallbackInfo& call) {
  auto runJob = [concordance = fromHandle<const Concordance>(call[0]), phrases = mapArray(call[1], toString),
                 sampleSize = toUint32(call[2])](JobContext& job) {
    std::vector<Concordance::Occurrences> found;
    found.reserve(phrases.size());
    for (const std::string& phrase : phrases)
      found.push_back(concordance->findPhrase(phrase, sampleSize, job));
    return found;
  };
  return startJob(call.Env(), std::move(runJob), [](Napi::Env env, const auto& found) {
    return toArray(env, found, [&](const Concordance::Occurrences& occurrences) {
      return toObject(env, "count", static_cast<double>(occurrences.count), "notes", occurrences.noteCount,
                      "sample", toTypedArray(env, occurrences.sampledNotes));
    });
  });
}

}  // namespace

void exportEmbed(Napi::Env env, Napi::Object exports) {
  exports["findPhrases"] = toFunction(env, startPhraseDetection);
  exports["trainSkipGram"] = toFunction(env, startSkipGramTraining);
  exports["readVectors"] = toFunction(env, startReadingVectors);
  exports["serializeVectorRange"] = toFunction(env, serializeVectors);
  exports["findTerm"] = toFunction(env, findTerm);
  exports["getVector"] = toFunction(env, getTermVector);
  exports["findNearestTerms"] = toFunction(env, startNeighbourSearch);
  exports["createConcordance"] = toFunction(env, startConcordanceBuild);
  exports["findOccurrences"] = toFunction(env, startPhraseSearch);
}

}  // namespace lexitail::binding
