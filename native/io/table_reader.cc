#include "io/table_reader.h"

namespace lexitail {

std::optional<TableReader::Summary> TableReader::summarizeBytes(std::string_view text) const {
  const size_t syncPoint = format_->findSyncPoint(text);
  if (syncPoint == std::string_view::npos) return std::nullopt;
  text.remove_prefix(syncPoint);
  return Summary{
      syncPoint,
      {format_->scanBytes(LexerState::kOutside, text), format_->scanBytes(LexerState::kInside, text)}};
}

TableReader::Lexer TableReader::advanceLexer(std::string_view text,
                                             const std::optional<Summary>& summary) const {
  Lexer lexer{lexer_.state, lexer_.depth};
  const auto applyTransition = [&](const LexerTransition& transition, size_t offset) {
    if (transition.boundary > 0 && lexer.depth + transition.boundaryDepth <= 0) {
      lexer.boundary = offset + transition.boundary;
      lexer.boundaryDepth = lexer.depth + transition.boundaryDepth;
    }
    lexer.state = transition.state;
    lexer.depth += transition.depthChange;
  };
  applyTransition(format_->scanBytes(lexer.state, summary ? text.substr(0, summary->syncPoint) : text), 0);
  if (summary) applyTransition(summary->transitions.at(static_cast<size_t>(lexer.state)), summary->syncPoint);
  return lexer;
}

// Returns the records that end in `decoded`, and keeps the rest for the next call.
RecordRegion TableReader::takeRegion(DecodedBytes& decoded, bool endsInput, std::optional<Summary> summary,
                                     std::string& longRegion) {
  const size_t summarizedSize = decoded.bytes.size();
  if (decoded.verifyInOrder) decoded.verifyInOrder(decoded);
  const std::span<char> bytes = decoded.bytes.subspan(std::min<uint64_t>(bytesToSkip_, decoded.bytes.size()));
  bytesToSkip_ -= decoded.bytes.size() - bytes.size();
  if (bytes.size() != summarizedSize) summary.reset();

  const std::string_view text(bytes.data(), bytes.size());
  const size_t allowedSize = kMaxRecordBytes - unfinishedRecord_.size();
  if (text.size() > allowedSize && advanceLexer(text.substr(0, allowedSize), std::nullopt).boundary == 0) {
    decoded.error = ReadError("record too large");
    return {};
  }
  lexer_ = advanceLexer(text, summary);
  RecordRegion region{.parserState = parserState_, .endsInput = endsInput && !decoded.error};
  const size_t end = region.endsInput ? text.size() : lexer_.boundary;
  if (end == 0 && !region.endsInput) {
    unfinishedRecord_.append(text);
    return region;
  }

  const size_t size = unfinishedRecord_.size() + end;
  if (unfinishedRecord_.size() <= ByteBuffer::kHeadroom) {
    region.bytes = {bytes.data() - unfinishedRecord_.size(), size};
    unfinishedRecord_.copy(region.bytes.data(), unfinishedRecord_.size());
  } else {
    longRegion = std::move(unfinishedRecord_.append(text.substr(0, end)).append(kPadding, ' '));
    region.bytes = {longRegion.data(), size};
  }
  unfinishedRecord_ = text.substr(end);
  parserState_ = format_->getNextParserState(region, lexer_.boundaryDepth);
  return region;
}

RecordBatch TableReader::readBatch(const ByteRange& range, DecodedBytes& decoded, Buffers& buffers,
                                   const JobContext& job) {
  std::string().swap(buffers.longRegion);
  std::optional<Summary> summary;
  if (!sequencer_.hasTurn(range.index))
    summary = summarizeBytes({decoded.bytes.data(), decoded.bytes.size()});
  RecordRegion region;
  sequencer_.runStep(range.index, job, [&] {
    if (!hasFailed_)
      region = takeRegion(decoded, range.isLast && decoded.endsRange, summary, buffers.longRegion);
    hasFailed_ = hasFailed_ || decoded.error.has_value();
    return decoded.endsRange;
  });
  RecordBatch batch{.columnCount = format_->getColumnCount()};
  if (!region.bytes.empty() || region.endsInput) format_->parseRecords(region, buffers.cells, batch);
  if (!batch.error) batch.error = decoded.error;
  return batch;
}

}  // namespace lexitail
