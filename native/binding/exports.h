#pragma once

#include <napi.h>

// Each adds its functions to the addon. The native.ts files of lib/ declare and document them.
namespace lexitail::binding {

void exportAnnotate(Napi::Env env, Napi::Object exports);
void exportCompare(Napi::Env env, Napi::Object exports);
void exportCorpus(Napi::Env env, Napi::Object exports);
void exportCount(Napi::Env env, Napi::Object exports);
void exportDeid(Napi::Env env, Napi::Object exports);
void exportDuplicates(Napi::Env env, Napi::Object exports);
void exportEmbed(Napi::Env env, Napi::Object exports);
void exportFit(Napi::Env env, Napi::Object exports);
void exportIo(Napi::Env env, Napi::Object exports);
void exportLabel(Napi::Env env, Napi::Object exports);
void exportClassify(Napi::Env env, Napi::Object exports);
void exportModels(Napi::Env env, Napi::Object exports);
void exportNgram(Napi::Env env, Napi::Object exports);
void exportPipeline(Napi::Env env, Napi::Object exports);
void exportPlan(Napi::Env env, Napi::Object exports);
void exportScan(Napi::Env env, Napi::Object exports);
void exportTopics(Napi::Env env, Napi::Object exports);

}  // namespace lexitail::binding
