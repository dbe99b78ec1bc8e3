#include "base/json.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/escape.h"
#include "base/utf16.h"
#include "base/utf8.h"

namespace mailcell {
namespace {

constexpr std::size_t kMaxDepth = 256;
constexpr std::size_t kMaxValues = 1'000'000;
// An ordered object finds a key by walking its members.
constexpr std::size_t kMaxMembers = 1000;

// Checked before parsing: a few bytes of input can otherwise claim much memory, stack or time.
Status CheckShape(std::string_view text) {
  std::vector<std::size_t> members;  // Of each array or object that is open.
  std::size_t values = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (in_string) {
      if (c == '\\') ++i;
      in_string = c != '"';
    } else if (c == '"') {
      in_string = true;
    } else if (c == '[' || c == '{') {
      members.push_back(0);
      ++values;
      if (members.size() > kMaxDepth) return Fail(Code::kTooLarge, "JSON is nested too deeply");
    } else if (members.empty()) {
      continue;
    } else if (c == ']' || c == '}') {
      members.pop_back();
    } else if (c == ',') {
      ++values;
    } else if (c == ':' && ++members.back() > kMaxMembers) {
      return Fail(Code::kTooLarge, "a JSON object has too many members");
    }
  }
  if (values > kMaxValues) return Fail(Code::kTooLarge, "JSON holds too many values");
  return {};
}

std::string EscapeCodePoint(std::uint32_t c) {
  std::string escaped;
  for (const unsigned unit : Utf16Units(c)) escaped += fmt::format("\\u{:04x}", unit);
  return escaped;
}

}  // namespace

Result<Json> ParseJson(std::string_view text) {
  RETURN_IF_ERROR(CheckShape(text));
  Json value = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (value.is_discarded()) return Fail(Code::kMalformed, "not valid JSON in UTF-8");
  return value;
}

std::string DumpJson(const Json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

std::string DumpJsonForTerminal(const Json& value) {
  const std::string dumped = DumpJson(value);
  std::string safe;
  for (std::string_view rest = dumped; !rest.empty();) {
    const char32_t c = TakeCodePoint(rest);
    if (IsControlOrInvisible(c)) {
      safe += EscapeCodePoint(c);
    } else {
      AppendUtf8(safe, c);
    }
  }
  return safe;
}

JsonReader::JsonReader(const Json& object, Status& status) : object_(&object), status_(&status) {
  if (!object.is_object() && status.ok()) status = Fail(Code::kMalformed, "expected a JSON object");
}

const Json& JsonReader::Member(std::string_view key) const {
  static const Json none;
  if (!status_->ok()) return none;
  const auto member = object_->find(std::string(key));
  return member == object_->end() ? none : *member;
}

void JsonReader::Refuse(std::string_view key, std::string_view expected) {
  if (status_->ok()) *status_ = Fail(Code::kMalformed, "\"{}\" is not {}", key, expected);
}

std::string JsonReader::String(std::string_view key, std::size_t max_bytes) {
  const Json& member = Member(key);
  if (member.is_string()) {
    return std::string(TruncateUtf8(member.get_ref<const std::string&>(), max_bytes));
  }
  Refuse(key, "a string");
  return {};
}

bool JsonReader::Bool(std::string_view key) {
  const Json& member = Member(key);
  if (member.is_boolean()) return member.get<bool>();
  Refuse(key, "true or false");
  return false;
}

double JsonReader::Number(std::string_view key, double min, double max) {
  const Json& member = Member(key);
  if (member.is_number() && member.get<double>() >= min && member.get<double>() <= max) {
    return member.get<double>();
  }
  Refuse(key, fmt::format("a number from {} to {}", min, max));
  return min;
}

std::uint64_t JsonReader::Count(std::string_view key) {
  const Json& member = Member(key);
  if (member.is_number_unsigned()) return member.get<std::uint64_t>();
  Refuse(key, "a whole number");
  return 0;
}

bool JsonReader::Has(std::string_view key) const { return !Member(key).is_null(); }

std::int64_t JsonReader::Integer(std::string_view key) {
  const Json& member = Member(key);
  const bool too_large = member.is_number_unsigned() && member.get<std::int64_t>() < 0;
  if (member.is_number_integer() && !too_large) return member.get<std::int64_t>();
  Refuse(key, "a whole number");
  return 0;
}

std::vector<std::string> JsonReader::Strings(std::string_view key, std::size_t max_entries,
                                             std::size_t max_bytes) {
  const Json& member = Member(key);
  const auto is_string = [](const Json& element) { return element.is_string(); };
  std::vector<std::string> strings;
  if (!member.is_array() || member.size() > max_entries ||
      !std::all_of(member.begin(), member.end(), is_string)) {
    Refuse(key, fmt::format("a list of at most {} strings", max_entries));
    return strings;
  }
  for (const Json& element : member) {
    strings.emplace_back(TruncateUtf8(element.get_ref<const std::string&>(), max_bytes));
  }
  return strings;
}

std::map<std::string, std::string> JsonReader::StringMap(std::string_view key,
                                                         std::size_t max_entries,
                                                         std::size_t max_bytes) {
  const Json& member = Member(key);
  if (!member.is_object() || member.size() > max_entries) {
    Refuse(key, fmt::format("an object of at most {} strings", max_entries));
    return {};
  }
  JsonReader entries(member, *status_);
  std::map<std::string, std::string> map;
  for (auto entry = member.begin(); entry != member.end(); ++entry) {
    if (entry.key().size() > max_bytes || !entry->is_string()) Refuse(key, "a map of strings");
    map.emplace(entry.key(), entries.String(entry.key(), max_bytes));
  }
  return map;
}

JsonReader JsonReader::Object(std::string_view key) {
  const Json& member = Member(key);
  if (!member.is_object()) Refuse(key, "an object");
  return {member, *status_};
}

std::vector<JsonReader> JsonReader::Objects(std::string_view key) {
  const Json& member = Member(key);
  std::vector<JsonReader> readers;
  if (!member.is_array()) {
    Refuse(key, "a list");
    return readers;
  }
  readers.reserve(member.size());
  for (const Json& element : member) readers.emplace_back(element, *status_);
  return readers;
}

}  // namespace mailcell
