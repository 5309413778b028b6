#include "binding/scan.h"

#include "annotate/annotation_sink.h"
#include "binding/exports.h"
#include "binding/handle.h"

namespace lexitail::binding {
namespace {

constexpr std::array<std::string_view, 4> kFoldingNames{"none", "placeholders", "case", "case and digits"};
constexpr std::array<std::string_view, 3> kSimdNames{"baseline", "avx2", "avx512"};

// An unknown name gives the last value.
template <class Enum>
Enum toEnum(std::span<const std::string_view> names, Napi::Value name) {
  return static_cast<Enum>(std::find(names.begin(), names.end() - 1, toString(name)) - names.begin());
}

Napi::Value findChunks(const Napi::CallbackInfo& call) {
  const Napi::Env env = call.Env();
  const auto options = call[1].As<Napi::Object>();
  const std::string_view text = getBytes(call[0]);
  const std::string padded = std::string(text).append(kPadding, ' ');
  Layout layout(toEnum<Folding>(kFoldingNames, options.Get("folding")), toSimd(options.Get("simdLimit")));
  layout.loadText({padded.data(), text.size()});
  const auto copyChunk = [&](uint32_t start) { return std::string(layout.getChunks().getChunk(start)); };
  return toObject(env, "chunks", toArray(env, layout.getChunkStarts(), copyChunk), "offsets",
                  toTypedArray(env, layout.getChunkStarts()));
}

std::vector<std::string> getLines(Napi::Value object, const char* key) {
  const std::string text = toString(object.As<Napi::Object>().Get(key));
  std::vector<std::string> lines;
  for (size_t begin = 0; begin < text.size(); begin += lines.back().size() + 1)
    lines.push_back(text.substr(begin, text.find('\n', begin) - begin));
  return lines;
}

SectionTraits toSectionTraits(Napi::Value value) {
  const auto definition = value.As<Napi::Object>();
  return {
      .nesting = copyToVector<Nesting>(definition.Get("nesting")),
      .parts = getLines(definition, "parts"),
      .customTitles = getLines(definition, "customTitles"),
      .templateTitles = getLines(definition, "templateTitles"),
      .isMajor = getBoolean(definition, "isMajor"),
      .isHistory = getBoolean(definition, "isHistory"),
      .isAdministrative = getBoolean(definition, "isAdministrative"),
      .opensTemplate = getBoolean(definition, "opensTemplate"),
  };
}

// The finder and scanner that `findSections` reuses between calls.
struct SectionScanner {
  explicit SectionScanner(std::shared_ptr<const ScanOptions> scanOptions)
      : options(std::move(scanOptions)), scanner(*options) {}
  std::shared_ptr<const ScanOptions> options;
  Scanner scanner;
};

Napi::Value createSectionScanner(const Napi::CallbackInfo& call) {
  return toHandle(call.Env(), "section scanner", std::make_shared<SectionScanner>(toScanOptions(call[0])));
}

Napi::Value findSections(const Napi::CallbackInfo& call) {
  const std::string_view text = getBytes(call[1]);
  const std::string padded = std::string(text).append(kPadding, ' ');
  SectionState state;
  std::vector<Section> sections;
  fromHandle<SectionScanner>(call[0])->scanner.scanText(
      {padded.data(), text.size()}, state, [](const Passage&) {}, &sections);
  std::vector<double> values;
  encodeSections(text, sections, values);
  return toTypedArray(call.Env(), values);
}

Napi::Value createSectionAnnotator(const Napi::CallbackInfo& call) {
  const auto annotateBlock = [](const ScannedBlock& block, uint64_t /*sequence*/) {
    std::vector<double> values;
    for (size_t i = 0; i < block.size(); ++i) encodeSections(block[i].text, block[i].sections, values);
    return values;
  };
  return toHandle(call.Env(), "annotator", std::make_shared<AnnotationSink::Annotator>(annotateBlock));
}

}  // namespace

Simd toSimd(Napi::Value limit) { return std::min(toEnum<Simd>(kSimdNames, limit), detectSimd()); }

std::shared_ptr<const ScanOptions> toScanOptions(Napi::Value value) {
  const auto options = value.As<Napi::Object>();
  const Napi::Value definitions = options.Get("spellings");
  const auto toSpellings = [](Napi::Value definition) { return getLines(definition, "titles"); };
  return std::make_shared<const ScanOptions>(ScanOptions{
      .folding = toEnum<Folding>(kFoldingNames, options.Get("folding")),
      .simd = toSimd(options.Get("simdLimit")),
      .sections = SectionFinder(mapArray(definitions, toSpellings), mapArray(definitions, toSectionTraits)),
  });
}

Napi::Value fromNewChunks(Napi::Env env, const ChunkIndex::NewChunks& chunks) {
  return toObject(env, "firstId", chunks.firstId, "lines", toBuffer(env, chunks.lines));
}

void exportScan(Napi::Env env, Napi::Object exports) {
  exports["findChunks"] = toFunction(env, findChunks);
  exports["createSectionScanner"] = toFunction(env, createSectionScanner);
  exports["findSections"] = toFunction(env, findSections);
  exports["createSectionAnnotator"] = toFunction(env, createSectionAnnotator);
}

}  // namespace lexitail::binding
