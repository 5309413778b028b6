#include "ingest/pipeline.h"

#include <map>

#include "binding/exports.h"
#include "binding/handle.h"
#include "binding/pipeline_events.h"
#include "binding/scan.h"

namespace lexitail::binding {
namespace {

// A JavaScript buffer that the pipeline reads in place.
struct Loan {
  Napi::Reference<Napi::ArrayBuffer> buffer;
  std::shared_ptr<std::atomic<bool>> isReturned;
  bool isLastUse;
};

struct BoundPipeline {
  // Closing the events first releases the threads that wait for JavaScript.
  ~BoundPipeline() { events->close(); }

  std::shared_ptr<ValueMap> getValueMap(Napi::Value indexValue) {
    const uint32_t index = toUint32(indexValue);
    std::shared_ptr<ValueMap>& map = valueMaps[index];
    if (!map)
      map = std::make_shared<ValueMap>(
          [index, events = events](auto values) { return events->resolveValues(index, values); });
    return map;
  }

  auto getValueMaps(Napi::Value indices) {
    return mapArray(indices, [this](Napi::Value index) { return getValueMap(index); });
  }

  MarkupOptions toMarkupOptions(Napi::Object request) const {
    if (!getBoolean(request, "decodesMarkup")) return {};
    return {[events = events](auto texts) { return events->decodeTexts(texts); },
            [events = events](uint32_t input, auto texts) { events->inspectSample(input, texts); },
            getBoolean(request, "decodesAllNotes")};
  }

  ColumnLayout toColumnLayout(Napi::Value value) {
    const auto layout = value.As<Napi::Object>();
    return {getUint32(layout, "input"), getBoolean(layout, "hasPatient"),
            getUint32(layout, "passthroughCount"), getBoolean(layout, "hasId"),
            getValueMaps(layout.Get("tallies"))};
  }

  // Returns the token that the pipeline holds while it reads `buffer`.
  std::shared_ptr<void> borrowBuffer(Napi::ArrayBuffer buffer, bool isLastUse) {
    for (; !loans.empty() && *loans.front().isReturned; loans.pop_front()) {
      // Freeing it now, rather than at a collection, keeps the memory flat.
      if (loans.front().isLastUse) loans.front().buffer.Value().Detach();
    }
    const auto isReturned = std::make_shared<std::atomic<bool>>(false);
    loans.push_back({Napi::Persistent(buffer), isReturned, isLastUse});
    return {isReturned.get(), [isReturned](void*) { *isReturned = true; }};
  }

  std::shared_ptr<PipelineEvents> events;
  std::deque<Loan> loans;
  Simd simd = Simd::kBaseline;
  size_t rangeSize = 0;
  std::map<uint32_t, std::shared_ptr<ValueMap>> valueMaps;
  std::map<uint32_t, std::shared_ptr<FoundKeys>> foundKeys;  // by input
  std::shared_ptr<Pipeline::Table> table;                    // the latest
  std::unique_ptr<Pipeline> pipeline;
};

// Binds `method(pipeline, call)`, where the pipeline's handle is the call's first argument.
template <class Method>
Napi::Function toMethod(Napi::Env env, Method method) {
  return toFunction(env, [method](const Napi::CallbackInfo& call) {
    return method(*fromHandle<BoundPipeline>(call[0]), call);
  });
}

Napi::Value createPipeline(const Napi::CallbackInfo& call) {
  const auto request = call[0].As<Napi::Object>();
  auto bound = std::make_shared<BoundPipeline>();
  bound->events = PipelineEvents::create(call.Env());
  bound->rangeSize = getUint32(request, "rangeSize");
  const Napi::Value groups = request.Get("groups");
  PipelineOptions options{
      .threads = getUint32(request, "threads"),
      .scan = toScanOptions(request.Get("scan")),
      .selection =
          {
              .filters = bound->getValueMaps(request.Get("filters")),
              .groups = groups.IsNull() ? nullptr : bound->getValueMap(groups),
              .dedupeScope = static_cast<DedupeScope>(getUint32(request, "dedupeScope")),
              .nearDuplicateMode = static_cast<NearDuplicateMode>(getUint32(request, "nearDuplicateMode")),
              .sampleSize = static_cast<uint64_t>(getNumber(request, "sampleSize")),
              .seed = getSeed(request),
              .keepsBlankNotes = getBoolean(request, "keepsBlankNotes"),
              .countsDuplicates = getBoolean(request, "countsDuplicates"),
              .needsWholeNotes = getBoolean(request, "needsWholeNotes"),
          },
      .sinks = mapArray(request.Get("sinks"), fromHandle<Sink>),
      .markup = bound->toMarkupOptions(request),
      .onEvent = [events = bound->events] { events->notifyEvent(); },
  };
  bound->simd = options.scan->simd;
  bound->pipeline = std::make_unique<Pipeline>(std::move(options));
  return toHandle(call.Env(), "pipeline", std::move(bound));
}

void beginTable(BoundPipeline& bound, const Napi::CallbackInfo& call) {
  const auto plan = call[1].As<Napi::Object>();
  ColumnLayout layout = bound.toColumnLayout(call[2]);
  auto columns = mapArray(plan.Get("columns"), [](Napi::Value column) {
    return column.IsString() ? ColumnSource{-1, toString(column)} : ColumnSource{column.As<Napi::Number>()};
  });
  const std::string name = toString(plan.Get("format"));
  std::unique_ptr<RecordFormat> format;
  if (name == "csv") {
    format = createCsvFormat(std::move(columns),
                             {.delimiter = toString(plan.Get("delimiter")).at(0),
                              .dialect = static_cast<CsvDialect>(toUint32(plan.Get("dialectIndex"))),
                              .header = mapArray(plan.Get("header"), toString),
                              .nullableColumnCount = toUint32(plan.Get("nullableColumnCount"))});
  } else if (name == "json") {
    auto keys = mapArray(plan.Get("keys"), toString);
    const auto found = bound.foundKeys[layout.input] = std::make_shared<FoundKeys>(keys.size());
    format = createJsonFormat(std::move(columns), std::move(keys), getBoolean(plan, "isArray"), found);
  } else {
    format = createLineFormat(std::move(columns), toString(plan.Get("lineEnd")).at(0));
  }
  const auto headerSize = static_cast<uint64_t>(call[3].As<Napi::Number>().Int64Value());
  bound.table = std::make_shared<Pipeline::Table>(std::move(format), headerSize, std::move(layout));
}

void addFile(BoundPipeline& bound, const Napi::CallbackInfo& call) {
  const auto request = call[1].As<Napi::Object>();
  auto file = std::make_unique<File>(toString(request.Get("path")),
                                     static_cast<uint64_t>(getNumber(request, "size")));
  bound.pipeline->addSource(bound.table, getBoolean(request, "isGzip")
                                             ? createGzipSource(std::move(file), bound.rangeSize, bound.simd)
                                             : createFileSource(std::move(file), bound.rangeSize));
}

void addBytes(BoundPipeline& bound, const Napi::CallbackInfo& call) {
  bound.pipeline->addBytes(bound.table, getBytes(call[1]), call[2].As<Napi::Boolean>());
}

void addBatch(BoundPipeline& bound, const Napi::CallbackInfo& call) {
  const auto request = call[1].As<Napi::Object>();
  const auto columns = mapArray(request.Get("columns"), [](Napi::Value column) {
    return Spans(column.As<Napi::Object>().Get("bytes"), column.As<Napi::Object>().Get("spans"));
  });
  RecordBatch batch{.columnCount = columns.size(),
                    .skippedCount = request.Get("skippedCount").ToNumber().Uint32Value(),
                    .isPartial = request.Get("isPartial").ToBoolean()};
  const size_t rowCount = columns.at(0).size();
  if (std::ranges::any_of(columns, [&](const Spans& column) { return column.size() != rowCount; }))
    throw std::length_error("the columns of a batch differ in length");
  batch.cells.reserve(rowCount * columns.size());
  for (size_t row = 0; row < rowCount; ++row) {
    for (const Spans& column : columns) batch.cells.push_back(column[row]);
  }
  const auto text = request.Get("columns").As<Napi::Array>().Get(0U).As<Napi::Object>();
  const Napi::Value loan = text.Get("loan");
  if (loan.IsUndefined()) return bound.pipeline->addBatch(std::move(batch), bound.toColumnLayout(call[2]));
  const auto bytes = text.Get("bytes").As<Napi::TypedArray>();
  bound.pipeline->addBatch(std::move(batch), bound.toColumnLayout(call[2]), getBytes(bytes),
                           bound.borrowBuffer(bytes.ArrayBuffer(), toString(loan) == "last"));
}

void endInput(BoundPipeline& bound, const Napi::CallbackInfo& call) {
  bound.pipeline->endInput(call[1].As<Napi::Boolean>());
}

Napi::Value hasCapacity(BoundPipeline& bound, const Napi::CallbackInfo& call) {
  return Napi::Boolean::New(call.Env(), bound.pipeline->hasCapacity());
}

void wakeWorkers(BoundPipeline& bound, const Napi::CallbackInfo& /*call*/) { bound.pipeline->wakeWorkers(); }

Napi::Value pollPipeline(BoundPipeline& bound, const Napi::CallbackInfo& call) {
  bound.events->answerRequests(call[1].As<Napi::Function>());
  return toObject(call.Env(), "isFinished", bound.pipeline->isFinished(), "hasCapacity",
                  bound.pipeline->hasCapacity(), "fileBytesRead",
                  static_cast<double>(bound.pipeline->getSourceBytesRead()));
}

Napi::Value peekTextRequest(BoundPipeline& bound, const Napi::CallbackInfo& call) {
  return bound.events->peekTextRequest(call.Env());
}

void answerTextRequest(BoundPipeline& bound, const Napi::CallbackInfo& call) {
  bound.events->answerTextRequest(mapArray(call[1], [](Napi::Value text) {
    return text.IsString() ? std::optional(toString(text)) : std::nullopt;
  }));
}

Napi::Value waitForEvent(BoundPipeline& bound, const Napi::CallbackInfo& call) {
  return bound.events->waitForEvent(call.Env());
}

Napi::Value getResult(BoundPipeline& bound, const Napi::CallbackInfo& call) {
  const Napi::Env env = call.Env();
  const SelectionStatistics& result = bound.pipeline->getResult();
  const Napi::Object counts =
      toObject(env, "read", result.read, "counted", result.counted, "filtered", result.filtered, "empty",
               result.empty, "dropped", result.dropped, "unsampled", result.unsampled, "skipped",
               result.skipped, "duplicates", result.duplicates);
  Napi::Array cellCounts = Napi::Array::New(env), foundKeys = Napi::Array::New(env);
  for (const auto& [index, map] : bound.valueMaps)
    cellCounts.Set(index, toTypedArray(env, map->getCellCounts()));
  for (const auto& [input, found] : bound.foundKeys)
    foundKeys.Set(input, toArray(env, *found, [](bool isFound) { return isFound; }));
  return toObject(env, "counts", counts, "notesByGroup", toTypedArray(env, result.notesByGroup),
                  "nearDuplicateShare", result.nearDuplicateShare, "digest", toBuffer(env, result.digest),
                  "cellCounts", cellCounts, "foundKeys", foundKeys);
}

}  // namespace

void exportPipeline(Napi::Env env, Napi::Object exports) {
  exports["createPipeline"] = toFunction(env, createPipeline);
  exports["beginTable"] = toMethod(env, beginTable);
  exports["addFile"] = toMethod(env, addFile);
  exports["addBytes"] = toMethod(env, addBytes);
  exports["addBatch"] = toMethod(env, addBatch);
  exports["endInput"] = toMethod(env, endInput);
  exports["hasCapacity"] = toMethod(env, hasCapacity);
  exports["wakeWorkers"] = toMethod(env, wakeWorkers);
  exports["pollPipeline"] = toMethod(env, pollPipeline);
  exports["peekTextRequest"] = toMethod(env, peekTextRequest);
  exports["answerTextRequest"] = toMethod(env, answerTextRequest);
  exports["waitForEvent"] = toMethod(env, waitForEvent);
  exports["getPipelineResult"] = toMethod(env, getResult);
}

}  // namespace lexitail::binding
