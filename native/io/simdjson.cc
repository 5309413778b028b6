// The library's one translation unit. Its AVX-512 kernels would add much to each build and little to a run.
#define SIMDJSON_IMPLEMENTATION_ICELAKE 0
#include <simdjson.cpp>  // NOLINT(bugprone-suspicious-include)

#include "io/utf8.h"

bool lexitail::isValidUtf8(std::string_view bytes) { return simdjson::validate_utf8(bytes); }
