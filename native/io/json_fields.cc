#include "io/json_fields.h"

#include <simdjson.h>

#include <algorithm>
#include <new>
#include <stdexcept>
#include <unordered_set>

#include "scan/ascii.h"

namespace lexitail {
namespace {

namespace json = simdjson::ondemand;
using Error = JsonFields::Error;

constexpr size_t kMaxNames = 1000;

std::string normalizeKey(std::string_view key) {
  std::string result;
  for (const char c : key) {
    if (c != ' ' && c != '_' && c != '-') result += toLower(c);
  }
  return result;
}

class FieldReader {
 public:
  FieldReader(std::vector<std::string> keys, std::span<char> cells) : keys_(std::move(keys)), cells_(cells) {
    for (std::string& key : keys_) key = normalizeKey(key);
    fields_.columns.resize(keys_.size());
    fields_.found.resize(keys_.size());
  }

  JsonFields readAll(std::string_view text, std::span<const uint32_t> spans) && {
    for (auto& column : fields_.columns) column.resize(spans.size());
    for (size_t& i = fields_.records; i < spans.size() / 2; ++i) {
      const std::string_view record = text.substr(spans[2 * i], spans[2 * i + 1] - spans[2 * i]);
      if (used_ + record.size() > cells_.size())
        throw std::length_error("`cells` is smaller than the records");
      try {
        const bool padded = spans[2 * i] + record.size() + simdjson::SIMDJSON_PADDING <= text.size();
        fields_.error = padded ? readRecord(record) : readRecord(simdjson::padded_string(record));
      } catch (const simdjson::simdjson_error& error) {
        if (error.error() == simdjson::MEMALLOC) throw std::bad_alloc();
        fields_.error = Error::kInvalid;
      }
      if (fields_.error != Error::kNone) break;
    }
    return std::move(fields_);
  }

 private:
  // `record` is followed by padding.
  Error readRecord(std::string_view record) {
    if (record == "null") return Error::kNone;
    json::document document = parser_.iterate(record, record.size() + simdjson::SIMDJSON_PADDING);
    const json::json_type type = document.type();
    if (type == json::json_type::string) {
      storeCell(0, document.get_string(true));
      return Error::kNone;
    }
    if (type != json::json_type::object) return Error::kNotARecord;
    size_t position = 0;
    for (json::field member : document.get_object()) {
      const size_t column = getColumn(member, position++);
      if (column < keys_.size() && !readCell(column, member.value())) return Error::kNestedText;
    }
    return document.at_end() ? Error::kNone : Error::kInvalid;
  }

  // Records mostly have the same keys in the same order, so each position remembers its last answer.
  size_t getColumn(json::field& member, size_t position) {
    if (position == cachedKeys_.size()) cachedKeys_.push_back({"", findColumn("")});
    CachedKey& cached = cachedKeys_[position];
    if (const std::string_view key = member.escaped_key(); key != cached.key) {
      cached.key = key;
      const std::string_view name = member.unescaped_key(true);
      cached.column = findColumn(name);
      if (names_.size() < kMaxNames && names_.emplace(name).second) fields_.names.emplace_back(name);
    }
    return cached.column;
  }

  size_t findColumn(std::string_view key) const {
    return static_cast<size_t>(std::ranges::find(keys_, normalizeKey(key)) - keys_.begin());
  }

  bool readCell(size_t column, json::value& value) {
    const std::string_view token = trimEnd(value.raw_json_token());
    if (token.starts_with('"')) {
      storeCell(column, value.get_string(true));
    } else if (token == "{" || token == "[") {
      if (column == 0) return false;
      storeCell(column, trimEnd(value.raw_json()));
    } else if (token == "null" || token == "NaN") {
      storeCell(column, "");
    } else {
      // Throws for a bare word.
      if (token != "true" && token != "false") value.get_double().value();
      storeCell(column, token);
    }
    return true;
  }

  static std::string_view trimEnd(std::string_view token) {
    return token.substr(0, token.find_last_not_of(" \t\r\n") + 1);
  }

  void storeCell(size_t column, std::string_view cell) {
    fields_.found[column] = 1;
    fields_.columns[column][2 * fields_.records] = static_cast<uint32_t>(used_);
    used_ += cell.copy(cells_.data() + used_, cells_.size() - used_);
    fields_.columns[column][2 * fields_.records + 1] = static_cast<uint32_t>(used_);
  }

  struct CachedKey {
    std::string key;
    size_t column;
  };

  std::vector<std::string> keys_;
  std::span<char> cells_;
  size_t used_ = 0;
  std::vector<CachedKey> cachedKeys_;
  std::unordered_set<std::string> names_;
  json::parser parser_;
  JsonFields fields_;
};

}  // namespace

JsonFields readJsonFields(std::string_view text, std::span<const uint32_t> spans,
                          std::vector<std::string> keys, std::span<char> cells) {
  if (keys.empty()) throw std::invalid_argument("`keys` is empty");
  return FieldReader(std::move(keys), cells).readAll(text, spans);
}

}  // namespace lexitail
