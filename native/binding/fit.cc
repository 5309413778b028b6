#include "binding/exports.h"
#include "binding/fit_convert.h"
#include "binding/handle.h"
#include "binding/job.h"
#include "fit/fit_models.h"
#include "fit/pitman_yor.h"
#include "fit/subsample.h"

namespace lexitail::binding {
namespace {

// Returns a function that builds the request's Spectrum, so that the sort runs on the job's thread.
auto createSpectrumBuilder(Napi::Object request) {
  auto values = copyToVector<double>(request.Get("values"));
  auto counts = copyToVector<double>(request.Get("counts"));
  if (counts.size() != values.size()) {
    throw std::length_error("expected " + std::to_string(values.size()) +
                            " counts, one per value, received " + std::to_string(counts.size()));
  }
  return [values = std::move(values), counts = std::move(counts), discrete = getBoolean(request, "discrete"),
          xmax = getNumber(request, "xmax")](const JobContext& job) {
    return Spectrum::createFromCounts(values, counts, discrete, xmax, job);
  };
}

// Writes FitResults as one array of numbers, which lib/fit/decode-result.ts reads in the same order. A list,
// a column or an optional value follows its length.
class ResultWriter {
 public:
  static std::vector<double> encodeResults(const FitResults& results) {
    ResultWriter writer;
    const auto& [xmin, alpha, ks, nTail] = results.powerLaw;
    writer.writeNumbers({xmin, alpha, ks, nTail, results.meanLog, results.logLikelihood});
    writer.writeList(results.alternatives);
    writer.writeList(results.ranking);
    writer.writeValue(results.goodnessOfFit);
    writer.writeValue(results.bestModelGoodnessOfFit);
    writer.writePowerLawFits(results.resampled);
    writer.writeOptional(results.testedFit);
    writer.writeList(results.diagnostics.values);
    writer.writeList(results.diagnostics.tailCounts);
    writer.writePowerLawFits(results.diagnostics.candidates);
    return std::move(writer.numbers_);
  }

 private:
  void writeNumbers(std::initializer_list<double> numbers) { numbers_.insert(numbers_.end(), numbers); }
  void writeInteger(size_t integer) { writeValue(static_cast<double>(integer)); }
  void writeValue(double number) { numbers_.push_back(number); }
  void writeValue(const LikelihoodRatio& ratio) { writeNumbers({ratio.logRatio, ratio.sumOfSquares}); }

  void writeValue(const BootstrapTest& test) {
    for (const size_t count : {test.exceedanceCount, test.fittedCount, test.drawnCount}) writeInteger(count);
  }

  void writeValue(const ModelFit& fit) {
    writeInteger(findFamilyIndex(fit.family));
    for (const auto& [name, value] : fit.parameters) writeValue(value);
    writeInteger(fit.family->freeParameterCount);
    writeNumbers({fit.isCollapsed ? 1.0 : 0.0, fit.xmin, fit.n, fit.logLikelihood});
  }

  void writeValue(const AlternativeFit& fit) {
    writeValue(static_cast<const ModelFit&>(fit));
    writeValue(fit.againstPowerLaw);
    writeOptional(fit.againstCutOff);
  }

  void writeValue(const RankedFit& fit) {
    writeValue(static_cast<const ModelFit&>(fit));
    writeNumbers({fit.bic, fit.ks});
  }

  void writeValue(const TestedFit& fit) {
    writeValue(static_cast<const RankedFit&>(fit));
    writeValue(fit.goodnessOfFit);
    for (size_t i = 0; i < fit.parameters.size(); ++i) {
      writeInteger(fit.resampled.size());
      for (const Parameters& parameters : fit.resampled) writeValue(parameters[i].second);
    }
    writeValue(fit.gainOverPowerLaw);
    writeValue(fit.againstPowerLaw);
  }

  void writePowerLawFits(const std::vector<PowerLawFit>& fits) {
    for (const auto member : {&PowerLawFit::xmin, &PowerLawFit::alpha, &PowerLawFit::ks}) {
      writeInteger(fits.size());
      for (const PowerLawFit& fit : fits) writeValue(fit.*member);
    }
  }

  template <class Value>
  void writeList(const std::vector<Value>& values) {
    writeInteger(values.size());
    for (const Value& value : values) writeValue(value);
  }

  template <class Value>
  void writeOptional(const std::optional<Value>& value) {
    writeInteger(value ? 1 : 0);
    if (value) writeValue(*value);
  }

  std::vector<double> numbers_;
};

XminOptions getXminOptions(Napi::Object request) {
  return {getNumber(request, "minXmin"), getNumber(request, "maxXmin"),
          request.Get("xmin").IsUndefined() ? std::nullopt : std::optional(getNumber(request, "xmin"))};
}

Napi::Value startModelFitting(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  const FitOptions options{
      .xmin = getXminOptions(request),
      .bootstrap = {getUint32(request, "bootstraps"), getSeed(request), getUint32(request, "threads")},
      .ranking = getBoolean(request, "ranking"),
      .diagnostics = true,
      .testedFamily = request.Get("model").IsUndefined() ? nullptr : &getFamily(request, "model"),
      .memoryBudget = getNumber(request, "memory"),
  };
  auto runJob = [buildSpectrum = createSpectrumBuilder(request), options](JobContext& job) {
    return ResultWriter::encodeResults(fitModels(buildSpectrum(job), options, job));
  };
  return startJob(call.Env(), std::move(runJob), toTypedArray<std::vector<double>>);
}

Napi::Value startPitmanYorFit(const Napi::CallbackInfo& call) {
  auto runJob = [buildSpectrum = createSpectrumBuilder(call[0].As<Napi::Object>())](JobContext& job) {
    return fitPitmanYor(buildSpectrum(job), job);
  };
  return startJob(call.Env(), std::move(runJob),
                  [](Napi::Env env, const std::optional<PitmanYorFit>& fit) -> Napi::Value {
                    if (!fit) return env.Null();
                    return toObject(env, "discount", fit->discount, "concentration", fit->concentration,
                                    "logLikelihood", fit->logLikelihood, "discountInterval",
                                    toTypedArray(env, fit->discountInterval), "concentrationInterval",
                                    toTypedArray(env, fit->concentrationInterval));
                  });
}

Napi::Value listGroupNotes(const Napi::CallbackInfo& call) {
  const auto corpus = fromHandle<const Corpus>(call[0]);
  const bool includesAllGroups = call[1].IsUndefined();
  const uint32_t group = includesAllGroups ? 0 : toUint32(call[1]);
  std::vector<uint32_t> notes;
  for (uint32_t note = 0; note < corpus->getNoteCount(); ++note) {
    if (includesAllGroups || corpus->groups[note] == group) notes.push_back(note);
  }
  return toTypedArray(call.Env(), notes);
}

Napi::Value startSubsampling(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  auto runJob = [corpus = fromHandle<const Corpus>(request.Get("corpus")),
                 notes = copyToVector<uint32_t>(request.Get("notes")),
                 sizes = copyToVector<uint32_t>(request.Get("sizes")),
                 subsampleCount = getUint32(request, "subsamples"), seed = getSeed(request),
                 threads = getUint32(request, "threads")](JobContext& job) {
    return subsampleSpectra(*corpus, notes, sizes, subsampleCount, seed, threads, job);
  };
  return startJob(call.Env(), std::move(runJob), [](Napi::Env env, const std::vector<Spectrum>& spectra) {
    return toArray(env, spectra, [&](const Spectrum& spectrum) {
      return toObject(env, "values", toColumn(env, spectrum.bins, &Bin::value), "counts",
                      toColumn(env, spectrum.bins, &Bin::count));
    });
  });
}

Napi::Value startHalfSampleFitting(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  const HalfSampleOptions options{
      .xmin = getXminOptions(request),
      .minCount = getNumber(request, "minCount"),
      .xmax = getNumber(request, "xmax"),
      .discrete = getBoolean(request, "discrete"),
      .splitCount = getUint32(request, "splits"),
      .seed = getSeed(request),
      .threads = getUint32(request, "threads"),
  };
  auto runJob = [corpus = fromHandle<const Corpus>(request.Get("corpus")),
                 notes = copyToVector<uint32_t>(request.Get("notes")),
                 options](JobContext& job) { return fitHalfSamples(*corpus, notes, options, job); };
  return startJob(call.Env(), std::move(runJob), [](Napi::Env env, const HalfSampleFits& result) {
    return toObject(env, "patients", result.patientCount, "fits",
                    toObject(env, "xmin", toColumn(env, result.fits, &PowerLawFit::xmin), "alpha",
                             toColumn(env, result.fits, &PowerLawFit::alpha), "ks",
                             toColumn(env, result.fits, &PowerLawFit::ks)));
  });
}

Napi::Value computeErfc(const Napi::CallbackInfo& call) {
  return Napi::Number::New(call.Env(), std::erfc(call[0].As<Napi::Number>().DoubleValue()));
}

}  // namespace

void exportFit(Napi::Env env, Napi::Object exports) {
  exports["fitModels"] = toFunction(env, startModelFitting);
  exports["fitPitmanYor"] = toFunction(env, startPitmanYorFit);
  exports["listGroupNotes"] = toFunction(env, listGroupNotes);
  exports["drawSubsampleSpectra"] = toFunction(env, startSubsampling);
  exports["fitHalfSamples"] = toFunction(env, startHalfSampleFitting);
  exports["erfc"] = toFunction(env, computeErfc);
}

}  // namespace lexitail::binding
