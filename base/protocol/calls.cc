#include "base/protocol/calls.h"

#include <algorithm>

#include "base/escape.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::inline protocol {
namespace {

Result<ArgumentValue> CheckString(const Parameter& parameter, const std::string& text) {
  for (std::string_view rest = text; !rest.empty();) {
    if (IsControlOrInvisible(TakeCodePoint(rest))) {
      return Fail(Code::kMalformed, "must be one line of visible text");
    }
  }
  if (!parameter.choices.empty()) {
    if (std::ranges::count(parameter.choices, text) > 0) return ArgumentValue(text);
    return Fail(Code::kMalformed, "must be one of: {}", Join(parameter.choices, ", "));
  }
  if (std::ssize(text) < parameter.min || std::ssize(text) > parameter.max) {
    return Fail(Code::kMalformed, "must be from {} to {} bytes long", parameter.min, parameter.max);
  }
  return ArgumentValue(text);
}

Result<ArgumentValue> CheckArgument(const Parameter& parameter, const ArgumentValue& value) {
  const std::string text(Trim(RepairUtf8(ToText(value))));
  if (parameter.type == ArgumentType::kString) return CheckString(parameter, text);
  if (parameter.type == ArgumentType::kBoolean) {
    if (text == "true" || text == "false") return ArgumentValue(text == "true");
    return Fail(Code::kMalformed, "must be true or false");
  }
  const std::optional<std::int64_t> number = ParseInteger(text);
  if (number && *number >= parameter.min && *number <= parameter.max) return ArgumentValue(*number);
  return Fail(Code::kMalformed, "must be a whole number from {} to {}", parameter.min,
              parameter.max);
}

}  // namespace

bool IsPlainName(std::string_view name) {
  const auto is_plain = [](char c) { return c == '_' || (IsAlnum(c) && c == ToLower(c)); };
  return !name.empty() && name.size() <= 64 && IsAlpha(name.front()) &&
         std::ranges::all_of(name, is_plain);
}

std::string ToText(const ArgumentValue& value) {
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

std::string ToText(const Call& call) {
  std::vector<std::string> args;
  for (const auto& [name, value] : call.args) {
    // Escaped, so that one argument cannot pass for two.
    const std::string* text = std::get_if<std::string>(&value);
    args.push_back(text == nullptr
                       ? fmt::format("{}={}", name, ToText(value))
                       : fmt::format("{}=\"{}\"", name,
                                     ReplaceAll(ReplaceAll(*text, "\\", "\\\\"), "\"", "\\\"")));
  }
  return fmt::format("{}({})", call.name, Join(args, ", "));
}

const Signature* FindSignature(const std::vector<Signature>& declared, std::string_view name) {
  const auto found = std::ranges::find(declared, name, &Signature::name);
  return found == declared.end() ? nullptr : &*found;
}

Result<Call> CheckCall(const std::vector<Signature>& declared, const Call& call) {
  const Signature* signature = FindSignature(declared, call.name);
  if (signature == nullptr) return Fail(Code::kNotFound, "{} is not declared", call.name);
  for (const auto& [name, value] : call.args) {
    if (std::ranges::count(signature->parameters, name, &Parameter::name) == 0) {
      return Fail(Code::kMalformed, "{} has no argument {}", call.name, name);
    }
  }
  Call checked{.name = call.name};
  for (const Parameter& parameter : signature->parameters) {
    const auto given = call.args.find(parameter.name);
    Result<ArgumentValue> value = given == call.args.end()
                                      ? Fail(Code::kMalformed, "is missing")
                                      : CheckArgument(parameter, given->second);
    if (!value.ok()) {
      return Fail(Code::kMalformed, "{}: {} {}", call.name, parameter.name, value.error().message);
    }
    checked.args[parameter.name] = *std::move(value);
  }
  return checked;
}

}  // namespace mailcell::inline protocol
