#include "embedding/vector_file.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <ios>

#include "runtime/input_error.h"

namespace lexitail {
namespace {

constexpr size_t kMaxDimensions = 10'000;
constexpr size_t kMaxTermBytes = size_t{1} << 16;
constexpr size_t kMaxNumberBytes = 64;
constexpr int kEndOfFile = std::streambuf::traits_type::eof();

InputError createCorruptionError(const std::string& detail) {
  return {"BAD_FORMAT", "is damaged: " + detail + "; copy the file again, or retrain the model"};
}

InputError createUnknownFormatError(std::string_view firstLine) {
  if (firstLine.starts_with("\x1f\x8b"))
    return {"BAD_FORMAT", "is gzip-compressed; decompress it with gunzip"};
  if (firstLine.starts_with('\x80'))
    return {"BAD_FORMAT", "is a Python pickle; in gensim, export it with model.wv.save_word2vec_format()"};
  return {"BAD_FORMAT",
          "is not a word2vec model: expected the term count and the dimension count on line 1; "
          "`lexitail mine embed` creates one"};
}

bool isNumeric(std::string_view text) {
  return text.find_first_not_of("0123456789+-.,eE \t\r") == std::string_view::npos;
}

class VectorFileReader {
 public:
  explicit VectorFileReader(std::streambuf& file) : file_(file) {}

  // Reads into `text` up to `delimiter` or the end of the file. Returns false if that exceeds `limit` bytes.
  bool readUntil(char delimiter, size_t limit, std::string& text) {
    text.clear();
    for (int byte = file_.sbumpc(); byte != delimiter && byte != kEndOfFile; byte = file_.sbumpc()) {
      if (text.size() == limit) return false;
      text.push_back(static_cast<char>(byte));
    }
    return true;
  }

  // Line breaks between terms are optional. Returns false at the end of the file.
  bool skipLineBreaks() {
    while (file_.sgetc() == '\n' || file_.sgetc() == '\r') file_.sbumpc();
    return file_.sgetc() != kEndOfFile;
  }

  bool isRemainderBlank() {
    while (skipLineBreaks() && (file_.sgetc() == ' ' || file_.sgetc() == '\t')) file_.sbumpc();
    return !skipLineBreaks();
  }

  bool readVector(std::span<float> vector) {
    if (format_ == Format::kUnknown) {
      const auto start = file_.pubseekoff(0, std::ios::cur, std::ios::in);
      const bool isText =
          readDecimals(vector) || isNumericLine(vector.size()) || !findExtraFields(vector.size()).empty();
      format_ = isText ? Format::kText : Format::kBinary;
      file_.pubseekpos(start, std::ios::in);
    }
    if (format_ == Format::kText) return readDecimals(vector);
    const auto bytes = static_cast<std::streamsize>(vector.size_bytes());
    return file_.sgetn(reinterpret_cast<char*>(vector.data()), bytes) == bytes;
  }

  // Returns what precedes the last `dimensions` fields of the latest text line, after its term. It is empty
  // unless those fields are numeric.
  std::string_view findExtraFields(size_t dimensions) const {
    if (format_ == Format::kBinary) return {};
    const auto trimEnd = [](std::string_view text) {
      return text.substr(0, text.find_last_not_of(" \t\r") + 1);
    };
    std::string_view rest = trimEnd(line_);
    for (size_t i = 0; i < dimensions; ++i) {
      const size_t fieldStart = rest.find_last_of(" \t") + 1;
      if (!isNumeric(rest.substr(fieldStart))) return {};
      rest = trimEnd(rest.substr(0, fieldStart));
    }
    return rest;
  }

 private:
  enum class Format : uint8_t { kUnknown, kText, kBinary };

  bool readDecimals(std::span<float> vector) {
    if (!readUntil('\n', kMaxNumberBytes * vector.size(), line_)) return false;
    char* cursor = line_.data();
    for (float& value : vector) {
      const char* const numberStart = cursor;
      value = std::strtof(numberStart, &cursor);
      if (cursor == numberStart) return false;
    }
    return line_.find_first_not_of(" \t\r", cursor - line_.data()) == std::string::npos;
  }

  // A first line with the wrong number of values is invalid text, and must not be detected as binary.
  bool isNumericLine(size_t dimensions) const {
    return line_.size() + 1 >= std::min<size_t>(4 * dimensions, 8) && isNumeric(line_);
  }

  std::streambuf& file_;
  Format format_ = Format::kUnknown;
  std::string line_;
};

struct VectorFileHeader {
  uint32_t termCount = 0;
  uint32_t dimensions = 0;
};

VectorFileHeader readHeader(VectorFileReader& reader) {
  std::string text;
  reader.readUntil('\n', kMaxNumberBytes, text);
  std::string_view line = text;
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  VectorFileHeader header;
  for (uint32_t* number : {&header.termCount, &header.dimensions}) {
    line.remove_prefix(std::from_chars(line.data(), line.data() + line.size(), *number).ptr - line.data());
    line.remove_prefix(std::min(line.find_first_not_of(" \t\r"), line.size()));
  }
  if (header.termCount == 0 || header.dimensions == 0 || !line.empty()) throw createUnknownFormatError(text);
  return header;
}

}  // namespace

Vectors readVectors(std::streambuf& file, uint64_t memoryBudget, const JobContext& job) {
  const std::streamoff fileSize = file.pubseekoff(0, std::ios::end, std::ios::in);
  file.pubseekpos(0, std::ios::in);
  VectorFileReader reader(file);
  const auto [termCount, dimensions] = readHeader(reader);
  if (dimensions > kMaxDimensions)
    throw InputError("TOO_LARGE", "has " + std::to_string(dimensions) +
                                      " dimensions, and the limit is 10,000; use a smaller model");
  const uint64_t valueCount = uint64_t{termCount} * dimensions;
  // A value takes at least two bytes, even as text.
  if (static_cast<std::streamoff>(2 * valueCount) > fileSize)
    throw createCorruptionError("the file (" + std::to_string(fileSize) + " bytes) is too short for " +
                                std::to_string(termCount) + " terms of " + std::to_string(dimensions) +
                                " dimensions");
  if (valueCount * sizeof(float) > memoryBudget)
    throw InputError("TOO_LARGE", "needs " + std::to_string(valueCount * sizeof(float) >> 20) +
                                      " MiB of memory, and " + std::to_string(memoryBudget >> 20) +
                                      " MiB is available; use a smaller model or a larger machine; "
                                      "LEXITAIL_MAX_MEMORY, in MiB, overrides the detected free memory");

  Vectors vectors(dimensions, termCount);
  std::string term;
  std::vector<float> vector(dimensions);
  for (uint32_t i = 0; i < termCount; ++i) {
    job.throwIfStopped();
    const auto describeTerm = [i, total = termCount](const std::string& detail) {
      return "term " + std::to_string(i + 1) + " of " + std::to_string(total) + " " + detail;
    };
    const auto createTermError = [&](const std::string& detail) {
      return createCorruptionError(describeTerm(detail));
    };
    if (!reader.skipLineBreaks()) throw createTermError("is missing");
    if (!reader.readUntil(' ', kMaxTermBytes, term)) throw createTermError("is longer than 64 KiB");
    if (term.find('\n') != std::string::npos) throw createTermError("has no vector on its line");
    if (!reader.readVector(vector)) {
      const std::string_view extraFields = reader.findExtraFields(dimensions);
      if (extraFields.empty())
        throw createTermError("does not have " + std::to_string(dimensions) + " values");
      // An extra number is either a value or the end of a term such as "type 2".
      const std::string cause =
          isNumeric(extraFields)
              ? "has a space in a term, or is damaged: " +
                    describeTerm("is followed by more than " + std::to_string(dimensions) + " numbers")
              : "has a space in " + describeTerm("(line " + std::to_string(uint64_t{i} + 2) + ")");
      throw InputError(
          "BAD_FORMAT",
          cause + "; a space ends a term in word2vec's format, so replace those within terms by _");
    }
    if (!std::all_of(vector.begin(), vector.end(), [](float x) { return std::isfinite(x); }))
      throw createTermError("has a non-finite value");
    vectors.addTerm(term, vector);
  }
  if (!reader.isRemainderBlank())
    throw createCorruptionError("the file goes on after the last declared term (" +
                                std::to_string(termCount) + ")");
  return vectors;
}

std::string serializeTermRange(const Vectors& vectors, uint32_t begin, uint32_t end) {
  const Dictionary& terms = vectors.getTerms();
  std::string bytes;
  if (begin == 0)
    bytes = std::to_string(terms.size()) + ' ' + std::to_string(vectors.getDimensionCount()) + '\n';
  for (uint32_t term = begin; term < std::min(end, terms.size()); ++term) {
    bytes.append(terms[term]).push_back(' ');
    bytes.append(reinterpret_cast<const char*>(vectors[term].data()), vectors[term].size_bytes())
        .push_back('\n');
  }
  return bytes;
}

}  // namespace lexitail
