#pragma once

// Conversions shared by fit.cc, models.cc and compare.cc.

#include <functional>
#include <string>

#include "binding/convert.h"
#include "fit/families.h"

namespace lexitail::binding {

inline const Family& getFamily(Napi::Object object, const char* key) {
  return findFamily(toString(object.Get(key)));
}

// Returns a Float64Array of `getValue(item)` for each of `items`.
template <class Items, class GetValue>
Napi::Value toColumn(Napi::Env env, const Items& items, const GetValue& getValue) {
  std::vector<double> column;
  column.reserve(std::size(items));
  for (const auto& item : items) column.push_back(std::invoke(getValue, item));
  return toTypedArray(env, column);
}

}  // namespace lexitail::binding
