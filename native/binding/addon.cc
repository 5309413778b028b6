#include "binding/exports.h"

namespace {

Napi::Object initializeAddon(Napi::Env env, Napi::Object exports) {
  using namespace lexitail::binding;
  for (const auto addExports :
       {exportAnnotate, exportCompare, exportCorpus, exportCount, exportDeid, exportDuplicates, exportEmbed,
        exportFit, exportIo, exportLabel, exportClassify, exportModels, exportNgram, exportPipeline,
        exportPlan, exportScan, exportTopics}) {
    addExports(env, exports);
  }
  return exports;
}

}  // namespace

NODE_API_MODULE(lexitail, initializeAddon)
