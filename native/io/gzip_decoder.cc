#include "io/gzip_decoder.h"

#include "io/crc32.h"

namespace lexitail {
namespace {

// A file name or comment has no length limit in the format. This one bounds the input held for a header.
constexpr size_t kMaxMemberHeaderSize = size_t{1} << 20;
constexpr size_t kVectorBytes = 16;

// Appends `length` symbols from `distance` before `target`. It may write 32 symbols more.
template <class Symbol>
inline void copyMatch(Symbol* target, size_t distance, size_t length) {
  constexpr size_t kStep = kVectorBytes / sizeof(Symbol);
  const Symbol* source = target - distance;
  const Symbol* const end = target + length;
  if (distance >= kStep) [[likely]] {
    do {
      for (size_t i = 0; i < 32; i += kStep) std::memcpy(target + i, source + i, kVectorBytes);
      source += 32;
      target += 32;
    } while (target < end);
  } else if (distance == 1) {
    for (const Symbol symbol = *source; target < end; target += kStep) std::fill_n(target, kStep, symbol);
  } else {
    // Each step copies one period, and overwrites the excess of the step before it.
    std::array<Symbol, kStep> period{};
    std::memcpy(period.data(), source, kVectorBytes);
    for (; target < end; target += distance) std::memcpy(target, period.data(), kVectorBytes);
  }
}

// Looks up the code at the start of `bits`, and consumes the bits of a link.
template <unsigned kTableBits>
inline CodeEntry lookUpCode(const CodeEntry* table, uint64_t& bits, uint64_t& position) {
  const CodeEntry entry = table[getLowBits(bits, kTableBits)];
  if ((entry & kLinkFlag) == 0) return entry;
  bits >>= kTableBits;
  position += kTableBits;
  return table[followLink(entry, bits)];
}

}  // namespace

void GzipDecoder::seekToBlock(uint64_t position) {
  position_ = position;
  phase_ = Phase::kBlockHeader;
}

GzipDecoder::Step GzipDecoder::readMemberHeader(const BitInput& input) {
  constexpr uint8_t kHeaderCrc = 2, kExtra = 4, kName = 8, kComment = 16, kReserved = 0xE0;
  constexpr std::string_view kSignature = "\x1F\x8B\x08";
  const std::string_view rest = input.getBytesFrom(position_);
  position_ += 8 * std::min(rest.find_first_not_of('\0'), rest.size());
  const std::string_view header = input.getBytesFrom(position_).substr(0, kMaxMemberHeaderSize);
  if (!kSignature.starts_with(header.substr(0, kSignature.size()))) return Status::kDamaged;

  const auto readField = [&](size_t offset, unsigned bits) {
    return getLowBits(input.peekBits(position_ + 8 * offset), bits);
  };
  const uint64_t flags = readField(3, 8);
  if ((flags & kReserved) != 0) return Status::kDamaged;
  size_t size = 10;
  if ((flags & kExtra) != 0) size += 2 + readField(size, 16);
  for (const uint8_t text : {kName, kComment}) {
    if ((flags & text) != 0) size = std::min(header.find('\0', size), header.size()) + 1;
  }
  if ((flags & kHeaderCrc) != 0) size += 2;
  if (size > header.size())
    return header.size() < kMaxMemberHeaderSize ? Status::kNeedsInput : Status::kDamaged;
  if ((flags & kHeaderCrc) != 0 &&
      readField(size - 2, 16) != getLowBits(computeCrc32(header.substr(0, size - 2), simd_), 16))
    return Status::kDamaged;
  seekToBlock(position_ + 8 * size);
  return std::nullopt;
}

GzipDecoder::Step GzipDecoder::readBlockHeader(const BitInput& input, uint64_t stopPosition) {
  uint64_t next = position_ + 3;
  if (next > input.getEndPosition()) return Status::kNeedsInput;
  const uint64_t header = input.peekBits(position_);
  const uint64_t type = (header >> 1) & 3;
  if (type == 0) {
    next = (next + 7) / 8 * 8 + 32;
    if (next > input.getEndPosition()) return Status::kNeedsInput;
    const uint64_t sizes = input.peekBits(next - 32);
    storedBytesLeft_ = getLowBits(sizes, 16);
    if (storedBytesLeft_ != getLowBits(~sizes >> 16, 16)) return Status::kDamaged;
  }
  // pigz and zlib's flush put an empty stored block between dynamic ones.
  if (position_ >= stopPosition && (type != 0 || storedBytesLeft_ > 0)) return Status::kReachedStop;
  if (type == 1 && !hasFixedCodes_) codes_.loadFixedCodes();
  if (type != 0) hasFixedCodes_ = type == 1;
  if (type == 2) {
    const DeflateCodes::Status status = codes_.readDynamicCodes(input, next);
    if (status == DeflateCodes::Status::kNeedsInput) return Status::kNeedsInput;
    if (status == DeflateCodes::Status::kInvalid) return Status::kDamaged;
  }
  if (type == 3) return Status::kDamaged;
  isFinalBlock_ = (header & 1) != 0;
  position_ = next;
  phase_ = type == 0 ? Phase::kStoredData : Phase::kCodedData;
  return std::nullopt;
}

template <class Symbol>
GzipDecoder::Step GzipDecoder::copyStoredData(const BitInput& input, GzipOutput<Symbol>& output) {
  const std::string_view bytes =
      input.getBytesFrom(position_).substr(0, std::min(storedBytesLeft_, output.limit - output.size));
  if (bytes.empty() && storedBytesLeft_ > 0) return Status::kNeedsInput;
  std::copy_n(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), output.data + output.size);
  output.size += bytes.size();
  position_ += 8 * bytes.size();
  storedBytesLeft_ -= bytes.size();
  if (storedBytesLeft_ == 0) endBlock();
  return std::nullopt;
}

// Decodes until the input or the output is nearly used up, or until a symbol needs `decodeSymbolChecked`: the
// end of the block, an invalid code, or a match that reaches further back than any before it.
template <class Symbol>
void GzipDecoder::decodeSymbolsFast(const BitInput& input, GzipOutput<Symbol>& output) {
  const std::string_view bytes = input.getBytesFrom(position_);
  if (bytes.size() < 32) return;
  const CodeEntry* const literals = codes_.literals.data();
  const CodeEntry* const distances = codes_.distances.data();
  const char* source = bytes.data();
  const char* const sourceLimit = source + bytes.size() - 16;
  Symbol* target = output.data + output.size;
  const Symbol* const targetLimit = output.data + output.limit;
  const Symbol* const history =
      output.data + std::max(output.historyStart, -static_cast<ptrdiff_t>(output.usedWindowSize));

  // Only the low 6 bits of `bitCount` are meaningful, so a whole entry can be subtracted from it. After a
  // refill, all 64 bits of `bits` are input, and at least 56 are counted.
  uint64_t bits = 0;
  uint32_t bitCount = 0;
  const auto refillBits = [&] {
    bits |= loadWord(source) << (bitCount & 63);
    source += 7 - ((bitCount >> 3) & 7);
    bitCount |= 56;
  };
  const auto consumeCode = [&](CodeEntry entry) {
    bits >>= entry & 63;
    bitCount -= entry;
  };
  refillBits();
  consumeCode(position_ % 8);
  refillBits();

  CodeEntry entry = literals[getLowBits(bits, DeflateCodes::kLiteralBits)];
  while (source < sourceLimit && target < targetLimit) {
    if ((entry & kLiteralFlag) != 0) {
      for (int i = 0; i < 3 && (entry & kLiteralFlag) != 0; ++i) {
        *target++ = static_cast<Symbol>(entry >> 16);
        consumeCode(entry);
        entry = literals[getLowBits(bits, DeflateCodes::kLiteralBits)];
      }
      refillBits();
      continue;
    }
    const uint32_t countBeforeSymbol = bitCount;
    if ((entry & (kLinkFlag | kEndOfBlockFlag | kInvalidFlag)) != 0) [[unlikely]] {
      if ((entry & kLinkFlag) == 0) break;
      const CodeEntry link = entry;
      entry = literals[followLink(link, bits >> DeflateCodes::kLiteralBits)];
      if ((entry & (kEndOfBlockFlag | kInvalidFlag)) != 0) break;
      consumeCode(link);
      if ((entry & kLiteralFlag) != 0) continue;
    }
    const size_t length = decodeValue(entry, bits);
    consumeCode(entry);
    entry = distances[getLowBits(bits, DeflateCodes::kDistanceBits)];
    if ((entry & (kLinkFlag | kInvalidFlag)) != 0) [[unlikely]] {
      if ((entry & kInvalidFlag) != 0) {
        bitCount = countBeforeSymbol;
        break;
      }
      consumeCode(entry);
      entry = distances[followLink(entry, bits)];
    }
    const size_t distance = decodeValue(entry, bits);
    if (distance > static_cast<size_t>(target - history)) [[unlikely]] {
      bitCount = countBeforeSymbol;
      break;
    }
    consumeCode(entry);
    // A match takes at most 48 bits, so the next code is already in `bits`.
    entry = literals[getLowBits(bits, DeflateCodes::kLiteralBits)];
    refillBits();
    copyMatch(target, distance, length);
    target += length;
  }
  position_ = 8 * (position_ / 8 + static_cast<size_t>(source - bytes.data())) - (bitCount & 63);
  output.size = static_cast<size_t>(target - output.data);
}

// Decodes one symbol, or leaves the state unchanged.
template <class Symbol>
GzipDecoder::Step GzipDecoder::decodeSymbolChecked(const BitInput& input, GzipOutput<Symbol>& output) {
  uint64_t next = position_;
  uint64_t bits = input.peekBits(next);
  const CodeEntry entry = lookUpCode<DeflateCodes::kLiteralBits>(codes_.literals.data(), bits, next);
  const size_t value = decodeValue(entry, bits);
  next += getTotalLength(entry);
  const bool isMatch = (entry & (kLiteralFlag | kEndOfBlockFlag | kInvalidFlag)) == 0;
  CodeEntry distanceEntry = 0;
  if (isMatch) {
    bits = input.peekBits(next);
    distanceEntry = lookUpCode<DeflateCodes::kDistanceBits>(codes_.distances.data(), bits, next);
    next += getTotalLength(distanceEntry);
  }
  if (next > input.getEndPosition()) return Status::kNeedsInput;
  if (((entry | distanceEntry) & kInvalidFlag) != 0) return Status::kDamaged;

  if (isMatch) {
    const size_t distance = decodeValue(distanceEntry, bits);
    if (static_cast<ptrdiff_t>(output.size - distance) < output.historyStart) return Status::kDamaged;
    if (distance > output.size)
      output.usedWindowSize = std::max(output.usedWindowSize, distance - output.size);
    copyMatch(output.data + output.size, distance, value);
    output.size += value;
  } else if ((entry & kLiteralFlag) != 0) {
    output.data[output.size++] = static_cast<Symbol>(value);
  } else {
    endBlock();
  }
  position_ = next;
  return std::nullopt;
}

template <class Symbol>
GzipDecoder::Status GzipDecoder::decode(const BitInput& input, GzipOutput<Symbol>& output,
                                        uint64_t stopPosition) {
  Step status;
  while (!status) {
    if (output.size >= output.limit) return Status::kOutputFull;
    switch (phase_) {
      case Phase::kMemberHeader:
        status = readMemberHeader(input);
        break;
      case Phase::kBlockHeader:
        status = readBlockHeader(input, stopPosition);
        break;
      case Phase::kStoredData:
        status = copyStoredData(input, output);
        break;
      case Phase::kCodedData:
        withBitInstructions(simd_, [&] { decodeSymbolsFast(input, output); });
        if (output.size < output.limit) status = decodeSymbolChecked(input, output);
        break;
      case Phase::kTrailer: {
        const uint64_t start = (position_ + 7) / 8 * 8;
        if (start + 64 > input.getEndPosition()) return Status::kNeedsInput;
        const uint64_t trailer = input.peekBits(start);
        output.trailers.push_back(
            {output.size, static_cast<uint32_t>(trailer), static_cast<uint32_t>(trailer >> 32)});
        output.historyStart = static_cast<ptrdiff_t>(output.size);
        position_ = start + 64;
        phase_ = Phase::kMemberHeader;
      }
    }
  }
  return *status;
}

template GzipDecoder::Status GzipDecoder::decode(const BitInput&, GzipOutput<char>&, uint64_t);
template GzipDecoder::Status GzipDecoder::decode(const BitInput&, GzipOutput<uint16_t>&, uint64_t);

}  // namespace lexitail
