// JSON for untrusted input and output. The library's full header is slow to compile, so only
// source files that build or take apart values include it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "base/enum_names.h"
#include "base/result.h"

namespace mailcell {

using Json = nlohmann::ordered_json;

// Refuses invalid UTF-8, and nesting or numbers of values that no honest record reaches.
Result<Json> ParseJson(std::string_view text);
// One line of valid UTF-8.
std::string DumpJson(const Json& value);
// The same, with every character escaped that a terminal would act on or hide.
std::string DumpJsonForTerminal(const Json& value);

// Takes typed members from an object. After a missing or ill-typed member every call returns an
// empty value and `status` keeps the first fault, so that a decoder reads as a plain list.
class JsonReader {
 public:
  // Both arguments must outlive the reader.
  JsonReader(const Json& object, Status& status);

  // For a member that older records lack.
  bool Has(std::string_view key) const;
  // A null value if there is none, or after a fault.
  const Json& Member(std::string_view key) const;

  // Cut to `max_bytes`.
  std::string String(std::string_view key, std::size_t max_bytes = std::string::npos);
  bool Bool(std::string_view key);
  double Number(std::string_view key, double min, double max);
  std::uint64_t Count(std::string_view key);
  std::int64_t Integer(std::string_view key);
  // Each is cut to `max_bytes`.
  std::vector<std::string> Strings(std::string_view key, std::size_t max_entries = 100'000,
                                   std::size_t max_bytes = std::string::npos);
  std::map<std::string, std::string> StringMap(std::string_view key, std::size_t max_entries,
                                               std::size_t max_bytes);
  JsonReader Object(std::string_view key);
  std::vector<JsonReader> Objects(std::string_view key);

  template <NamedEnum Enum>
  Enum OneOf(std::string_view key) {
    const std::optional<Enum> value = FromName<Enum>(String(key));
    if (!value) Refuse(key, "one of the known values");
    return value.value_or(Enum{});
  }

  // Records that the member `key` is not `expected`.
  void Refuse(std::string_view key, std::string_view expected);

 private:
  const Json* object_;
  Status* status_;
};

}  // namespace mailcell
