#include "base/protocol/context.h"

#include "base/protocol/record_json.h"
#include "base/text.h"

namespace mailcell::inline protocol {
namespace {

Result<std::string> TakeSized(std::string_view& payload, std::string_view size) {
  const std::int64_t count = ParseInteger(size).value_or(-1);
  if (count < 0 || count > std::ssize(payload))
    return Fail(Code::kMalformed, "a template is cut short");
  std::string text(payload.substr(0, static_cast<std::size_t>(count)));
  payload.remove_prefix(text.size());
  return text;
}

}  // namespace

std::string EncodeContext(const TriageContext& context) {
  std::string payload = EncodeRecord(context) + '\n';
  for (const auto& [name, text] : context.templates) {
    payload += fmt::format("{} {}\n{}{}", name.size(), text.size(), name, text);
  }
  return payload;
}

Result<TriageContext> DecodeContext(std::string_view payload) {
  ASSIGN_OR_RETURN(TriageContext context, DecodeRecord<TriageContext>(TakeLine(payload)));
  while (!payload.empty()) {
    const std::string_view sizes = TakeLine(payload);
    const std::size_t space = sizes.find(' ');
    ASSIGN_OR_RETURN(const std::string name, TakeSized(payload, sizes.substr(0, space)));
    ASSIGN_OR_RETURN(context.templates[name], TakeSized(payload, sizes.substr(space + 1)));
  }
  return context;
}

}  // namespace mailcell::inline protocol
