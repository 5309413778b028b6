#include <array>

#include "binding/convert.h"
#include "binding/exports.h"
#include "binding/handle.h"
#include "binding/job.h"
#include "binding/scan.h"
#include "io/csv_records.h"
#include "io/gzip_stream.h"
#include "io/json_fields.h"
#include "io/json_values.h"
#include "io/small_files.h"

namespace lexitail::binding {
namespace {

Napi::Value splitCsv(const Napi::CallbackInfo& call) {
  const Napi::Env env = call.Env();
  const auto delimiter = static_cast<char>(toUint32(call[1]));
  const CsvRecords records = splitCsvRecords(
      getSpan<char>(call[0]), delimiter, call[2].As<Napi::Boolean>(),
      call[3].IsUndefined() ? SIZE_MAX : toUint32(call[3]),
      call[4].IsUndefined() ? CsvDialect::kRfc4180 : static_cast<CsvDialect>(toUint32(call[4])));
  constexpr std::array kErrors{"none", "open quote", "text after quote"};
  return toObject(env, "fields", toTypedArray(env, records.fields), "starts",
                  toTypedArray(env, records.starts), "consumed", records.consumed, "error",
                  kErrors.at(static_cast<size_t>(records.error)));
}

Napi::Value findValues(const Napi::CallbackInfo& call) {
  const Napi::Env env = call.Env();
  const auto state = static_cast<JsonState>(toUint32(call[1]));
  const JsonValues values = findJsonValues(getBytes(call[0]), state, call[2].As<Napi::Boolean>());
  constexpr std::array kErrors{"none", "json invalid", "json truncated"};
  return toObject(env, "spans", toTypedArray(env, values.spans), "consumed", values.consumed, "state",
                  static_cast<int>(values.state), "isArray", values.state > JsonState::kInSequence, "error",
                  kErrors.at(static_cast<size_t>(values.error)));
}

Napi::Value readFields(const Napi::CallbackInfo& call) {
  const Napi::Env env = call.Env();
  const JsonFields fields = readJsonFields(getBytes(call[0]), getSpan<uint32_t>(call[1]),
                                           mapArray(call[2], toString), getSpan<char>(call[3]));
  const auto columns =
      toArray(env, fields.columns, [&](const auto& spans) { return toTypedArray(env, spans); });
  const auto names =
      toArray(env, fields.names, [&](const auto& name) { return Napi::String::New(env, name); });
  return toObject(env, "columns", columns, "names", names, "recordCount", fields.records, "error",
                  getErrorKind(fields.error));
}

Napi::Value createGzipStream(const Napi::CallbackInfo& call) {
  return toHandle(call.Env(), "gzip stream", std::make_shared<GzipStream>(toSimd(call[0])));
}

void appendGzipInput(const Napi::CallbackInfo& call) {
  fromHandle<GzipStream>(call[0])->appendInput(getBytes(call[1]));
}

Napi::Value inflateInto(const Napi::CallbackInfo& call) {
  return Napi::Value::From(call.Env(), fromHandle<GzipStream>(call[0])->inflateInto(getSpan<char>(call[1])));
}

void endGzipInput(const Napi::CallbackInfo& call) { fromHandle<GzipStream>(call[0])->endInput(); }

Napi::Value startMeasuringFiles(const Napi::CallbackInfo& call) {
  auto work = [paths = mapArray(call[0], toString), threads = toUint32(call[1])](const JobContext& job) {
    return measureFiles(paths, threads, job);
  };
  return startJob(call.Env(), std::move(work), toTypedArray<std::vector<double>>);
}

Napi::Value startReadingFiles(const Napi::CallbackInfo& call) {
  auto work = [paths = mapArray(call[0], toString), sizes = copyToVector<double>(call[1]),
               threads = toUint32(call[2])](const JobContext& job) {
    return readSmallFiles(paths, sizes, threads, job);
  };
  return startJob(call.Env(), std::move(work), [](Napi::Env env, const FileContents& contents) {
    return toObject(env, "bytes", toBuffer(env, contents.bytes), "isRead",
                    toTypedArray(env, contents.isRead));
  });
}

}  // namespace

void exportIo(Napi::Env env, Napi::Object exports) {
  exports["splitCsvRecords"] = toFunction(env, splitCsv);
  exports["findJsonValues"] = toFunction(env, findValues);
  exports["readJsonFields"] = toFunction(env, readFields);
  exports["createGzipStream"] = toFunction(env, createGzipStream);
  exports["appendGzipInput"] = toFunction(env, appendGzipInput);
  exports["inflateInto"] = toFunction(env, inflateInto);
  exports["endGzipInput"] = toFunction(env, endGzipInput);
  exports["measureFiles"] = toFunction(env, startMeasuringFiles);
  exports["readSmallFiles"] = toFunction(env, startReadingFiles);
}

}  // namespace lexitail::binding
