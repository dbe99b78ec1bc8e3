#include "base/protocol/link_policy.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/mapped.h"
#include "base/protocol/web_url.h"
#include "base/text.h"

namespace mailcell::inline protocol {

Status LinkPolicy::Check(std::string_view host, std::uint16_t port) const {
  const auto matches = [&](std::string_view pattern) {
    return pattern.starts_with('*') ? host.ends_with(pattern.substr(1)) : host == pattern;
  };
  if (std::ranges::none_of(allow, matches)) {
    return Fail(Code::kFailed, "{} is not in links.allow", host);
  }
  if (std::ranges::count(ports, port) == 0) {
    return Fail(Code::kFailed, "port {} is not in links.ports", port);
  }
  return {};
}

std::optional<std::string> ParseHostPattern(std::string_view text) {
  if (text == "*") return "*";
  if (!text.starts_with("*.")) return ParseHost(text);
  // With a label in the star's place, no address passes for a name.
  const std::optional<std::string> host = ParseHost(fmt::format("x{}", text.substr(1)));
  if (!host || !Contains(*host, ".")) return std::nullopt;
  return '*' + host->substr(1);
}

std::string EncodeLinkPolicy(const LinkPolicy& policy) {
  const auto ports = Mapped(policy.ports, [](std::uint16_t port) { return std::to_string(port); });
  return DumpJson({{"allow", policy.allow},
                   {"ports", ports},
                   {"connections", policy.connections},
                   {"bytes", policy.bytes},
                   {"ms", policy.time.count()},
                   {"authorities", policy.authorities}});
}

Result<LinkPolicy> DecodeLinkPolicy(std::string_view line) {
  ASSIGN_OR_RETURN(const Json parsed, ParseJson(line));
  Status status;
  JsonReader json(parsed, status);
  LinkPolicy policy{.allow = json.Strings("allow"),
                    .ports = {},
                    .connections = json.Count("connections"),
                    .bytes = json.Count("bytes"),
                    .time = Duration(json.Count("ms")),
                    .authorities = json.String("authorities")};
  for (const std::string& port : json.Strings("ports")) {
    policy.ports.push_back(static_cast<std::uint16_t>(ParseInteger(port).value_or(0)));
  }
  RETURN_IF_ERROR(status);
  return policy;
}

}  // namespace mailcell::inline protocol
