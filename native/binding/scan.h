#pragma once

#include <memory>

#include "binding/convert.h"
#include "scan/chunk_index.h"
#include "scan/scanner.h"

namespace lexitail::binding {

// The widest instruction set that the processor supports, up to the one that `limit` names.
Simd toSimd(Napi::Value limit);
std::shared_ptr<const ScanOptions> toScanOptions(Napi::Value value);
Napi::Value fromNewChunks(Napi::Env env, const ChunkIndex::NewChunks& chunks);

}  // namespace lexitail::binding
