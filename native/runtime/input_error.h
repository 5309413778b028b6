#pragma once

#include <stdexcept>
#include <string>

namespace lexitail {

// An error in the user's data. `code` is one of the library's error codes. The message never quotes the data.
struct InputError : std::runtime_error {
  InputError(const char* code, const std::string& message) : std::runtime_error(message), code(code) {}
  const char* code;
};

}  // namespace lexitail
