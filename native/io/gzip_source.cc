// Parallel inflation by the method of pugz and rapidgzip. A thread searches its range for a block header and
// decodes speculatively to 16-bit symbols, in which a reference into the unknown window is a marker. At its
// turn, the speculation is accepted only if the true decoder stands at that header. Whatever no accepted
// speculation covers is decoded by the true decoder, so the result never depends on a guess.

#include <atomic>
#include <numeric>

#include "io/byte_source.h"
#include "io/gzip_stream.h"
#include "runtime/sequencer.h"

namespace lexitail {
namespace {

using Status = GzipDecoder::Status;

constexpr uint16_t kFirstMarker = 256;
// The last block of a range ends past it, usually within this many bytes.
constexpr size_t kOverlapBytes = size_t{64} << 10;
constexpr int kMaxSpeculationAttempts = 4;

struct Speculation {
  // `target` may overlap the start of `symbols`.
  void resolveMarkers(const uint16_t* symbols, size_t count, char* target) const {
    // Both buffers have slack for a whole word.
    for (size_t i = 0; i < count; i += 8) {
      uint64_t word = 0;
      for (size_t j = 0; j < 8; ++j) word |= uint64_t{bytesBySymbol[symbols[i + j]]} << (8 * j);
      std::memcpy(target + i, &word, 8);
    }
  }

  GzipDecoder decoder;
  uint64_t startPosition = 0;
  GzipOutput<uint16_t> output{};
  std::array<uint8_t, 1 << 16> bytesBySymbol{};  // filled on acceptance
};

// Feeds a decoder from the file, from the start of a range on.
class CompressedReader {
 public:
  CompressedReader(const File& file, const ByteRange& range, ByteBuffer& buffer, const JobContext& job)
      : file_(file), rangeEnd_(range.end), buffer_(buffer), job_(job) {}

  const BitInput& loadInput(uint64_t position) {
    if (position / 8 < input_.offset || position >= input_.getEndPosition())
      readFrom(position / 8, kOverlapBytes);
    return input_;
  }

  // Returns kNeedsInput only at the end of the file.
  template <class Symbol>
  Status decodeUntil(GzipDecoder& decoder, GzipOutput<Symbol>& output, uint64_t stopPosition) {
    loadInput(decoder.getPosition());
    while (true) {
      const Status status = decoder.decode(input_, output, stopPosition);
      if (status != Status::kNeedsInput || input_.getEndPosition() == 8 * file_.size()) return status;
      job_.throwIfStopped();
      readFrom(decoder.getPosition() / 8,
               kOverlapBytes + 2 * input_.getBytesFrom(decoder.getPosition()).size());
    }
  }

 private:
  void readFrom(uint64_t offset, size_t overlap) {
    const uint64_t end = std::min(file_.size(), std::max(offset, rangeEnd_) + overlap);
    input_ = {};
    const std::span<char> bytes = buffer_.allocateBytes(end - offset);
    file_.readExactly(offset, bytes);
    input_ = {{bytes.data(), bytes.size()}, offset};
  }

  const File& file_;
  uint64_t rangeEnd_;
  ByteBuffer& buffer_;
  const JobContext& job_;
  BitInput input_;
};

class GzipSource final : public ByteSource {
 public:
  GzipSource(std::unique_ptr<File> file, size_t rangeSize, Simd simd)
      : file_(std::move(file)),
        simd_(simd),
        targetOutputSize_(3 * rangeSize),
        outputLimit_(5 * rangeSize),
        rangeSize_(1 + rangeSize / 4),
        decoder_(simd) {}

  ByteRange claimRange() override {
    const uint64_t begin = nextOffset_;
    nextOffset_ = std::min<uint64_t>(begin + rangeSize_, file_->size());
    return {nextIndex_++, begin, nextOffset_, nextOffset_ == file_->size()};
  }

  void readRange(const ByteRange& range, SourceBuffers& buffers, const JobContext& job,
                 const EmitBytes& emitBytes) override {
    CompressedReader reader(*file_, range, buffers.compressed, job);
    const uint64_t stopPosition = range.isLast ? GzipDecoder::kNoStop : 8 * range.end;
    std::unique_ptr<Speculation> speculation;
    if (!sequencer_.hasTurn(range.index))
      speculation = decodeSpeculatively(range, stopPosition, reader, buffers.decoded);

    std::optional<GzipOutput<char>> direct;
    std::optional<ReadError> error;
    while (true) {
      bool isAccepted = false, isComplete = false;
      sequencer_.runStep(range.index, job, [&] {
        hasFailed_ = hasFailed_ || error.has_value();
        isAccepted = !hasFailed_ && speculation && acceptSpeculation(*speculation);
        isComplete = hasFailed_ || decoder_.isAtEnd(file_->size()) ||
                     (decoder_.isAtBlockHeader() && decoder_.getPosition() >= stopPosition);
        return isComplete;
      });
      if (direct)
        emitOutput({direct->data, direct->size}, direct->trailers, isComplete && !isAccepted, error,
                   emitBytes);
      if (isAccepted) {
        const GzipOutput<uint16_t>& output = speculation->output;
        char* const bytes = reinterpret_cast<char*>(output.data);
        speculation->resolveMarkers(output.data, output.size, bytes);
        emitOutput({bytes, output.size}, output.trailers, isComplete, std::nullopt, emitBytes);
      }
      if (isComplete) {
        if (!direct && !isAccepted)
          emitOutput(buffers.gap.allocateBytes(0), {}, true, std::nullopt, emitBytes);
        return;
      }

      // This range has kept the turn, so it owns the true decoder.
      if (speculation && speculation->startPosition <= decoder_.getPosition()) speculation.reset();
      ByteBuffer& buffer = speculation ? buffers.gap : buffers.decoded;
      direct = window_.beginOutput(buffer.allocateBytes(outputLimit_ + GzipOutput<char>::kSlack).data(),
                                   outputLimit_);
      error = decodeDirectly(reader, *direct, speculation ? speculation->startPosition : stopPosition);
    }
  }

 private:
  std::unique_ptr<Speculation> decodeSpeculatively(const ByteRange& range, uint64_t stopPosition,
                                                   CompressedReader& reader, ByteBuffer& buffer) const {
    auto speculation = std::make_unique<Speculation>(Speculation{GzipDecoder(simd_)});
    const auto codes = std::make_unique<DeflateCodes>();
    static_assert(2 * kGzipWindowSize <= ByteBuffer::kHeadroom);
    auto* const symbols = reinterpret_cast<uint16_t*>(
        buffer.allocateBytes(2 * (outputLimit_ + GzipOutput<char>::kSlack)).data());
    std::iota(symbols - kGzipWindowSize, symbols, kFirstMarker);
    uint64_t position = 8 * range.begin;
    try {
      for (int attempt = 0; attempt < kMaxSpeculationAttempts; ++attempt, ++position) {
        position = findDynamicBlock(reader.loadInput(position), position, 8 * range.end, *codes);
        if (position == 8 * range.end) break;
        speculation->startPosition = position;
        speculation->decoder.seekToBlock(position);
        speculation->output = {symbols, outputLimit_, -static_cast<ptrdiff_t>(kGzipWindowSize)};
        if (reader.decodeUntil(speculation->decoder, speculation->output, stopPosition) != Status::kDamaged)
          return speculation;
      }
    } catch (const ReadError&) {
      // The true decoder reports the error when it reaches these bytes.
    }
    return nullptr;
  }

  bool acceptSpeculation(Speculation& speculation) {
    const GzipOutput<uint16_t>& output = speculation.output;
    if (!decoder_.isAtBlockHeader() || decoder_.getPosition() != speculation.startPosition ||
        output.usedWindowSize > window_.size)
      return false;
    std::iota(speculation.bytesBySymbol.begin(), speculation.bytesBySymbol.begin() + kFirstMarker, 0);
    std::memcpy(&speculation.bytesBySymbol[kFirstMarker], window_.bytes.data(), kGzipWindowSize);
    speculation.resolveMarkers(output.data + output.size - kGzipWindowSize, kGzipWindowSize,
                               window_.bytes.data());
    window_.size =
        std::min(kGzipWindowSize, output.trailers.empty() ? window_.size + output.size
                                                          : output.size - output.trailers.back().outputSize);
    decoder_ = speculation.decoder;
    adaptRangeSize(speculation.startPosition, output.size);
    return true;
  }

  std::optional<ReadError> decodeDirectly(CompressedReader& reader, GzipOutput<char>& output,
                                          uint64_t stopPosition) {
    const uint64_t startPosition = decoder_.getPosition();
    try {
      const Status status = reader.decodeUntil(decoder_, output, stopPosition);
      if (status == Status::kDamaged) return ReadError("gzip damaged");
      if (status == Status::kNeedsInput && !decoder_.isAtEnd(file_->size()))
        return ReadError("gzip truncated");
    } catch (const ReadError& error) {
      return error;
    }
    window_.endOutput(output);
    adaptRangeSize(startPosition, output.size);
    return std::nullopt;
  }

  // Follows the compression ratio, since whatever exceeds `outputLimit_` in one range is decoded serially.
  void adaptRangeSize(uint64_t startPosition, size_t outputSize) {
    if (outputSize <= targetOutputSize_ / 16) return;
    const uint64_t size = (decoder_.getPosition() - startPosition) / 8 * targetOutputSize_ / outputSize;
    rangeSize_ = std::clamp<uint64_t>(size, 1 + targetOutputSize_ / 128, targetOutputSize_);
  }

  void emitOutput(std::span<char> bytes, std::span<const GzipTrailer> trailers, bool endsRange,
                  const std::optional<ReadError>& error, const EmitBytes& emitBytes) {
    const auto segments = GzipVerifier::computeSegments({bytes.data(), bytes.size()}, trailers, simd_);
    const auto verifyInOrder = [&](DecodedBytes& decoded) {
      if (const auto mismatch = verifier_.findMismatch(segments)) {
        decoded.bytes = decoded.bytes.first(*mismatch);
        decoded.error = ReadError("gzip checksum");
      }
    };
    DecodedBytes decoded{bytes, endsRange, error, verifyInOrder};
    emitBytes(decoded);
  }

  const std::unique_ptr<File> file_;
  const Simd simd_;
  const size_t targetOutputSize_, outputLimit_;
  std::atomic<size_t> rangeSize_;
  uint64_t nextIndex_ = 0, nextOffset_ = 0;
  GzipVerifier verifier_;

  // The state of the true decoder belongs to the range that has the turn.
  Sequencer sequencer_;
  GzipDecoder decoder_;
  GzipWindow window_;
  bool hasFailed_ = false;
};

}  // namespace

std::unique_ptr<ByteSource> createGzipSource(std::unique_ptr<File> file, size_t rangeSize, Simd simd) {
  return std::make_unique<GzipSource>(std::move(file), rangeSize, simd);
}

}  // namespace lexitail
