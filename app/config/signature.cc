#include "app/config/readers.h"

namespace mailcell::app::inline config {
namespace {

// JSON carries no larger number safely.
constexpr std::int64_t kLargestInteger = (std::int64_t{1} << 53) - 1;
constexpr std::int64_t kLongestString = 4000;
constexpr const char* kNameRule = "must be lower-case letters, digits and _, like \"order_status\"";

Parameter ReadParameter(Section section, const std::string& name) {
  Parameter parameter{.name = name};
  section.Read("type", parameter.type);
  section.Read("description", parameter.description);
  if (parameter.type == ArgumentType::kInteger) {
    parameter.min = 0;
    parameter.max = kLargestInteger;
    section.ReadCount("min", parameter.min, -kLargestInteger, kLargestInteger);
    section.ReadCount("max", parameter.max, -kLargestInteger, kLargestInteger);
  } else if (parameter.type == ArgumentType::kString) {
    section.ReadCount("min", parameter.min, 0, kLongestString);
    section.ReadCount("max", parameter.max, 1, kLongestString);
    section.Read("choices", parameter.choices);
  }
  if (parameter.min > parameter.max) section.Refuse("min", "is more than max");
  return parameter;
}

}  // namespace

Signature ReadSignature(Section& section) {
  Signature signature;
  section.Read("name", signature.name);
  if (!IsPlainName(signature.name))
    section.Refuse("name", section.Has("name") ? kNameRule : "is missing");
  section.Read("description", signature.description);
  Section args = section.Table("args");
  for (const std::string& name : args.Keys()) {
    if (!IsPlainName(name)) args.Refuse(name, kNameRule);
    if (name == "requester") args.Refuse(name, "is given by the host, and cannot be an argument");
    signature.parameters.push_back(ReadParameter(args.Table(name), name));
  }
  return signature;
}

}  // namespace mailcell::app::inline config
