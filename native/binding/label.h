#pragma once

#include <array>
#include <memory>
#include <string>

#include "annotate/annotation_sink.h"
#include "binding/handle.h"
#include "labelling/labeller.h"

namespace lexitail::binding {

inline labelling::Pieces toPieces(Napi::Value value) {
  const auto pieces = value.As<Napi::Object>();
  return {std::string(getBytes(pieces.Get("words"))),
          copyToVector<labelling::Pieces::Details>(pieces.Get("details"))};
}

// Defines the chunks of `request`, which is a `ChunkDefinitions` of lib/labelling/native.ts, and returns the
// handle of an annotator that calls `annotate(matcher, block, sequence)`.
template <class Annotate>
Napi::Value createAnnotator(Napi::Value value, Annotate annotate) {
  const auto request = value.As<Napi::Object>();
  const auto labeller = fromHandle<labelling::Labeller>(request.Get("labeller"));
  const auto pieces = labeller->pieces.defineChunks(getUint32(request, "firstId"),
                                                    std::array{toPieces(request.Get("pieces"))});
  const auto annotateBlock = [labeller, pieces, annotate](const ScannedBlock& block, uint64_t sequence) {
    labeller->excerpts.addBlock(block, sequence);
    labelling::Matcher matcher(labeller->rules, pieces);
    return annotate(matcher, block, sequence);
  };
  return toHandle(value.Env(), "annotator", std::make_shared<AnnotationSink::Annotator>(annotateBlock));
}

}  // namespace lexitail::binding
