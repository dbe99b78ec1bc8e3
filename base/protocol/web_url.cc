#include "base/protocol/web_url.h"

#include <arpa/inet.h>

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/mail/address.h"
#include "base/mail/transfer_encoding.h"
#include "base/text.h"

namespace mailcell::inline protocol {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::size_t kMaxHostBytes = 253;

constexpr std::uint16_t DefaultPort(bool tls) { return tls ? 443 : 80; }

std::string AddressText(int family, const void* address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return inet_ntop(family, address, text.data(), text.size());
}

// By the URL Standard's rule such a host is an IPv4 address, or else is invalid.
bool EndsInNumber(std::string_view host) {
  const std::string_view last = host.substr(host.rfind('.') + 1);
  return last.starts_with("0x") || std::ranges::all_of(last, IsDigit);
}

std::string EncodeTarget(std::string_view text) {
  std::string target = text.empty() || text.starts_with('?') ? "/" : "";
  bool in_query = false;
  for (const char c : text) {
    in_query |= c == '?';
    if (const auto byte = static_cast<unsigned char>(c); byte <= ' ' || byte > '~') {
      target += fmt::format("%{:02X}", byte);
    } else {
      target += c == '\\' && !in_query ? '/' : c;
    }
  }
  return target;
}

}  // namespace

std::optional<std::string> ParseHost(std::string_view text) {
  if (text.size() > kMaxHostBytes || text.find('\0') != kNone) return std::nullopt;
  if (text.starts_with('[') && text.ends_with(']')) {
    in6_addr address{};
    const std::string inside(text.substr(1, text.size() - 2));
    if (inet_pton(AF_INET6, inside.c_str(), &address) != 1) return std::nullopt;
    return fmt::format("[{}]", AddressText(AF_INET6, &address));
  }
  if (text.ends_with('.')) text.remove_suffix(1);
  std::optional<std::string> name = mail::ParseDomain(text);
  if (!name || !EndsInNumber(*name)) return name;
  in_addr address{};
  if (inet_aton(name->c_str(), &address) == 0) return std::nullopt;
  return AddressText(AF_INET, &address);
}

std::optional<WebUrl> WebUrl::Parse(std::string_view text) {
  WebUrl url{.tls = StartsWithIgnoreCase(text, "https:")};
  if (!url.tls && !StartsWithIgnoreCase(text, "http:")) return std::nullopt;
  text = text.substr(0, text.find('#'));
  text.remove_prefix(std::min(text.find_first_not_of("/\\", text.find(':') + 1), text.size()));
  std::string_view authority = text.substr(0, text.find_first_of("/\\?"));
  url.target = EncodeTarget(text.substr(authority.size()));
  authority.remove_prefix(authority.rfind('@') + 1);

  const std::size_t colon = authority.find(':', authority.rfind(']') + 1);
  const std::string_view digits = colon == kNone ? "" : authority.substr(colon + 1);
  const std::int64_t port =
      digits.empty() ? DefaultPort(url.tls) : ParseInteger(digits).value_or(0);
  std::optional<std::string> host =
      ParseHost(mail::DecodeHexEscapes(authority.substr(0, colon), '%'));
  if (!host || port < 1 || port > UINT16_MAX) return std::nullopt;
  url.host = *std::move(host);
  url.port = static_cast<std::uint16_t>(port);
  return url;
}

std::string WebUrl::authority() const {
  return port == DefaultPort(tls) ? host : fmt::format("{}:{}", host, port);
}

std::string WebUrl::text() const {
  return fmt::format("{}://{}{}", tls ? "https" : "http", authority(), target);
}

}  // namespace mailcell::inline protocol
