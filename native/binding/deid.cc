#include "annotate/annotation_sink.h"
#include "binding/exports.h"
#include "binding/handle.h"
#include "binding/job.h"
#include "deid/finder.h"
#include "deid/train.h"

namespace lexitail::binding {
namespace {

using namespace deid;

Napi::Value encodeWordList(const Napi::CallbackInfo& call) {
  return toBuffer(call.Env(), serializeWordList(getBytes(call[0]), getSpan<uint32_t>(call[1])));
}

Napi::Value loadDeidModel(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  Model model{
      .words = parseWordList(getBytes(request.Get("words"))),
      .weights = Weights::parseBytes(getBytes(request.Get("weights"))),
      .patternTypes = copyToVector<uint8_t>(request.Get("patternTypes")),
      .propagations = copyToVector<Propagation>(request.Get("propagations")),
      .knownNameType = static_cast<uint8_t>(getUint32(request, "knownNameType")),
      .knownIdType = static_cast<uint8_t>(getUint32(request, "knownIdType")),
      .isEnglish = getBoolean(request, "isEnglish"),
  };
  return toHandle(call.Env(), "deid model", std::make_shared<FinderPool>(std::move(model)));
}

void appendFindings(const Findings& findings, std::vector<double>& values) {
  values.insert(values.end(),
                {findings.mayBeForeign ? 1.0 : 0.0, static_cast<double>(findings.spans.size())});
  for (const Span& span : findings.spans)
    for (const uint32_t value : {span.start, span.end, span.type}) values.push_back(value);
}

Napi::Value findTextIdentifiers(const Napi::CallbackInfo& call) {
  std::vector<double> values;
  appendFindings(
      fromHandle<FinderPool>(call[0])->findIdentifiers(getBytes(call[1]), mapArray(call[2], toString)),
      values);
  return toTypedArray(call.Env(), values);
}

Napi::Value createDeidAnnotator(const Napi::CallbackInfo& call) {
  const auto annotateBlock = [pool = fromHandle<FinderPool>(call[0]), firstColumn = toUint32(call[1]),
                              columnCount = toUint32(call[2])](const ScannedBlock& block,
                                                               uint64_t /*sequence*/) {
    std::vector<double> values;
    for (size_t i = 0; i < block.size(); ++i)
      appendFindings(pool->findIdentifiers(block[i].text, block[i].cells.subspan(firstColumn, columnCount)),
                     values);
    return values;
  };
  return toHandle(call.Env(), "annotator", std::make_shared<AnnotationSink::Annotator>(annotateBlock));
}

Example toExample(Napi::Value value) {
  const auto example = value.As<Napi::Object>();
  return {toString(example.Get("text")), copyToVector<Span>(example.Get("spans"))};
}

Napi::Value startTaggerTraining(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  const TrainOptions options{
      .typeCount = getUint32(request, "typeCount"),
      .epochs = getUint32(request, "epochs"),
      .runs = getUint32(request, "runs"),
      .missCost = static_cast<float>(getNumber(request, "missCost")),
      .maxFeatureCount = getUint32(request, "maxFeatureCount"),
      .seed = getSeed(request),
      .threads = getUint32(request, "threads"),
  };
  auto runJob = [examples = mapArray(request.Get("examples"), toExample),
                 words = parseWordList(getBytes(request.Get("words"))),
                 options](JobContext& job) { return trainTagger(examples, words, options, job); };
  return startJob(call.Env(), std::move(runJob), [](Napi::Env env, const TrainingResult& result) {
    return toObject(env, "weights", toBuffer(env, result.weights), "featureCount",
                    static_cast<double>(result.featureCount), "matchCounts",
                    toTypedArray(env, result.matchCounts), "agreementCounts",
                    toTypedArray(env, result.agreementCounts));
  });
}

}  // namespace

void exportDeid(Napi::Env env, Napi::Object exports) {
  exports["encodeWordList"] = toFunction(env, encodeWordList);
  exports["loadDeidModel"] = toFunction(env, loadDeidModel);
  exports["findTextIdentifiers"] = toFunction(env, findTextIdentifiers);
  exports["createDeidAnnotator"] = toFunction(env, createDeidAnnotator);
  exports["trainTagger"] = toFunction(env, startTaggerTraining);
}

}  // namespace lexitail::binding
