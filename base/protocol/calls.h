// Named things with typed arguments, which the operator declares and a model may ask for: look-ups
// and actions.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "base/enum_names.h"
#include "base/result.h"

namespace mailcell::inline protocol {

// In the order of ArgumentValue's alternatives.
enum class ArgumentType { kString, kInteger, kBoolean };
constexpr auto NamesOf(ArgumentType) { return std::array{"string", "integer", "boolean"}; }

using ArgumentValue = std::variant<std::string, std::int64_t, bool>;

struct Parameter {
  static constexpr std::int64_t kDefaultMaxLength = 200;

  std::string name;
  ArgumentType type = ArgumentType::kString;
  std::string description;
  // Of an integer's value, or of a string's length in bytes.
  std::int64_t min = 1;
  std::int64_t max = kDefaultMaxLength;
  std::vector<std::string> choices;  // If there are any, a string must be one of them.

  bool operator==(const Parameter&) const = default;
};

struct Signature {
  std::string name;
  std::string description;
  std::vector<Parameter> parameters;

  bool operator==(const Signature&) const = default;
};

struct Call {
  std::string name;
  std::map<std::string, ArgumentValue> args;

  bool operator==(const Call&) const = default;
};

// Lower-case letters, digits and _, beginning with a letter: safe in a template, a query and a URL.
bool IsPlainName(std::string_view name);
std::string ToText(const ArgumentValue& value);
// "refund(cents=4200, order="48221")".
std::string ToText(const Call& call);

// Null if there is none of that name.
const Signature* FindSignature(const std::vector<Signature>& declared, std::string_view name);
// Returns `call` with exactly the declared arguments, each of its type and within its bounds.
// Models confuse 42 and "42", so either does for the other. kNotFound for an undeclared name.
Result<Call> CheckCall(const std::vector<Signature>& declared, const Call& call);

}  // namespace mailcell::inline protocol
