#pragma once

#include <functional>
#include <optional>
#include <string>

#include "io/record_batch.h"

namespace lexitail {

// For each text: its plain text, or nothing if it cannot be decoded.
using DecodedTexts = std::vector<std::optional<std::string>>;

// How the notes of tables reach the decoders in lib/io/markup.
struct MarkupOptions {
  // Blocks until it has the results. If it is empty, no note is decoded.
  std::function<DecodedTexts(std::span<const std::string_view>)> decodeTexts{};
  // Receives the starts of a batch's first notes if most may have undeclared markup. It blocks, and may
  // throw.
  std::function<void(uint32_t input, std::span<const std::string_view>)> inspectSample{};
  bool decodesAllNotes = false;  // otherwise, only those that may begin with a declaration
};

// Points the notes of `batch` that have markup to their plain text, which the result owns. A note that cannot
// be decoded is removed, and counted as skipped.
[[nodiscard]] DecodedTexts decodeMarkup(RecordBatch& batch, uint32_t input, const MarkupOptions& options);

}  // namespace lexitail
