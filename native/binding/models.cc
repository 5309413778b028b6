#include "binding/exports.h"
#include "binding/fit_convert.h"
#include "binding/job.h"
#include "fit/draws.h"
#include "fit/models/power_law.h"

namespace lexitail::binding {
namespace {

Support toSupport(Napi::Object object) {
  return {getNumber(object, "xmin"), getNumber(object, "xmax"), getBoolean(object, "discrete")};
}

Napi::Value convertParameters(Napi::Env env, const Parameters& parameters) {
  Napi::Object object = toObject(env);
  for (const auto& [name, value] : parameters) object.Set(name, value);
  return object;
}

// Returns `{ parameters, logMass(x), logSurvival(x), upperQuantile(logProbability), draw(request) }`. The
// functions share ownership of the model.
Napi::Value createModel(const Napi::CallbackInfo& call) {
  const Napi::Env env = call.Env();
  const auto request = call[0].As<Napi::Object>();
  const auto values = request.Get("parameters").As<Napi::Object>();
  const Parameters parameters = mapArray(values.GetPropertyNames(), [&](Napi::Value key) {
    return std::pair(toString(key), values.Get(key).As<Napi::Number>().DoubleValue());
  });
  const std::shared_ptr<const Model> model =
      getFamily(request, "model").createModel(toSupport(request), parameters);

  const auto wrapUnaryFunction = [&](auto function) {
    return toFunction(env, [model, function](const Napi::CallbackInfo& methodCall) {
      return Napi::Number::New(methodCall.Env(),
                               std::invoke(function, *model, methodCall[0].As<Napi::Number>().DoubleValue()));
    });
  };
  const auto computeUpperQuantile = [](const Model& distribution, double logProbability) {
    return distribution.computeUpperQuantile(logProbability, distribution.getSupport().xmin).value;
  };
  const auto startDrawing = [model](const Napi::CallbackInfo& methodCall) {
    const auto drawRequest = methodCall[0].As<Napi::Object>();
    auto runJob = [model, count = getUint32(drawRequest, "count"), seed = getSeed(drawRequest),
                   firstBlock = getUint32(drawRequest, "firstBlock"),
                   threads = getUint32(drawRequest, "threads")](JobContext& job) {
      return drawValues(*model, count, seed, firstBlock, threads, job);
    };
    return startJob(methodCall.Env(), std::move(runJob), toTypedArray<std::vector<double>>);
  };
  return toObject(env, "parameters", convertParameters(env, model->getParameters()), "logMass",
                  wrapUnaryFunction(&Model::computeLogMass), "logSurvival",
                  wrapUnaryFunction(&Model::computeLogSurvival), "upperQuantile",
                  wrapUnaryFunction(computeUpperQuantile), "draw", toFunction(env, startDrawing));
}

Napi::Value estimateAlpha(const Napi::CallbackInfo& call) {
  const auto tail = call[0].As<Napi::Object>();
  return Napi::Number::New(call.Env(), PowerLaw::estimateAlpha(getNumber(tail, "meanLog"), toSupport(tail)));
}

Napi::Value computeMeanLogMass(const Napi::CallbackInfo& call) {
  const auto tail = call[0].As<Napi::Object>();
  const PowerLaw model(toSupport(tail), call[1].As<Napi::Number>().DoubleValue());
  return Napi::Number::New(call.Env(), model.computeMeanLogMass(getNumber(tail, "meanLog")));
}

}  // namespace

void exportModels(Napi::Env env, Napi::Object exports) {
  exports["createModel"] = toFunction(env, createModel);
  exports["drawsPerBlock"] = kDrawsPerBlock;
  exports["estimateAlpha"] = toFunction(env, estimateAlpha);
  exports["computeMeanLogMass"] = toFunction(env, computeMeanLogMass);
}

}  // namespace lexitail::binding
