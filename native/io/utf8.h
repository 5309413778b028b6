#pragma once

#include <string_view>

namespace lexitail {

bool isValidUtf8(std::string_view bytes);

}  // namespace lexitail
