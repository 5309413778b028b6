#pragma once

// The word2vec file formats. The first line is "terms dimensions". Each entry is a term, a space and its
// vector: little-endian floats in the binary format, or a line of decimal numbers in the text format.

#include <cstdint>
#include <streambuf>
#include <string>

#include "embedding/vectors.h"

namespace lexitail {

// Reads either format. `file` must be seekable. `memoryBudget` limits the size of the vectors, in bytes. The
// message of an InputError continues a sentence that starts with the file's name.
Vectors readVectors(std::streambuf& file, uint64_t memoryBudget, const JobContext& job);

// Serializes the terms in [begin, end) in the binary format, preceded by the header if `begin` is 0.
std::string serializeTermRange(const Vectors& vectors, uint32_t begin, uint32_t end);

}  // namespace lexitail
