#include "io/gzip_stream.h"

#include "io/crc32.h"

namespace lexitail {

GzipOutput<char> GzipWindow::beginOutput(char* data, size_t limit) const {
  std::copy(bytes.begin(), bytes.end(), data - kGzipWindowSize);
  return {
      .data = data, .limit = limit, .historyStart = -static_cast<ptrdiff_t>(size), .usedWindowSize = size};
}

void GzipWindow::endOutput(const GzipOutput<char>& output) {
  std::copy_n(output.data + output.size - kGzipWindowSize, kGzipWindowSize, bytes.begin());
  size = std::min(kGzipWindowSize, output.size - static_cast<size_t>(output.historyStart));
}

std::vector<GzipVerifier::Segment> GzipVerifier::computeSegments(std::string_view bytes,
                                                                 std::span<const GzipTrailer> trailers,
                                                                 Simd simd) {
  std::vector<Segment> segments;
  size_t begin = 0;
  const auto addSegment = [&](size_t end, std::optional<GzipTrailer> trailer) {
    segments.push_back({computeCrc32(bytes.substr(begin, end - begin), simd), end - begin, trailer});
    begin = end;
  };
  for (const GzipTrailer& trailer : trailers) addSegment(trailer.outputSize, trailer);
  addSegment(bytes.size(), std::nullopt);
  return segments;
}

std::optional<size_t> GzipVerifier::findMismatch(std::span<const Segment> segments) {
  for (const auto& [crc, size, trailer] : segments) {
    crc_ = combineCrc32(crc_, crc, size);
    memberSize_ += static_cast<uint32_t>(size);
    if (!trailer) continue;
    if (crc_ != trailer->crc || memberSize_ != trailer->memberSize) return trailer->outputSize;
    *this = {};
  }
  return std::nullopt;
}

void GzipStream::appendInput(std::string_view bytes) {
  const size_t consumed = decoder_.getPosition() / 8 - inputOffset_;
  input_.erase(0, consumed).append(bytes);
  inputOffset_ += consumed;
}

size_t GzipStream::inflateInto(std::span<char> target) {
  size_t size = 0;
  if (!error_) {
    output_.resize(kGzipWindowSize + target.size());
    GzipOutput<char> output =
        window_.beginOutput(&output_[kGzipWindowSize], target.size() - GzipOutput<char>::kSlack);
    if (decoder_.decode({input_, inputOffset_}, output) == GzipDecoder::Status::kDamaged)
      error_ = ReadError("gzip damaged");
    window_.endOutput(output);
    const auto mismatch = verifier_.findMismatch(
        GzipVerifier::computeSegments({output.data, output.size}, output.trailers, simd_));
    if (mismatch) error_ = ReadError("gzip checksum");
    size = mismatch.value_or(output.size);
    std::copy_n(output.data, size, target.begin());
  }
  if (size == 0 && error_) throw ReadError(*error_);
  return size;
}

void GzipStream::endInput() const {
  if (!decoder_.isAtEnd(inputOffset_ + input_.size())) throw ReadError("gzip truncated");
}

}  // namespace lexitail
