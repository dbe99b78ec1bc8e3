#include "sandbox/links/address_rule.h"

#include <arpa/inet.h>

#include <algorithm>
#include <cstring>

#include "base/text.h"

namespace mailcell::sandbox::links {
namespace {

constexpr std::size_t kV4At = 12;
constexpr std::string_view kLoopback = "a loopback address";
constexpr std::string_view kPrivate = "a private address";
constexpr std::string_view kLinkLocal = "a link-local address";
constexpr std::string_view kMetadata = "a cloud's metadata address";
constexpr std::string_view kMulticast = "a multicast address";
constexpr std::string_view kReserved = "a reserved address";
constexpr std::string_view kTunnel = "an address that tunnels to IPv4";

struct Special {
  std::string_view range;
  std::string_view kind;
};

// After IANA's registries of special-purpose addresses (RFC 6890). The first match counts.
constexpr auto kSpecials = std::to_array<Special>({
    {"169.254.169.254", kMetadata},
    {"168.63.129.16", kMetadata},  // Azure's, in public space.
    {"0.0.0.0/8", kReserved},
    {"10.0.0.0/8", kPrivate},
    {"100.64.0.0/10", kPrivate},  // Carrier-grade NAT.
    {"127.0.0.0/8", kLoopback},
    {"169.254.0.0/16", kLinkLocal},
    {"172.16.0.0/12", kPrivate},
    {"192.0.0.0/24", kReserved},
    {"192.0.2.0/24", kReserved},
    {"192.88.99.0/24", kReserved},
    {"192.168.0.0/16", kPrivate},
    {"198.18.0.0/15", kReserved},
    {"198.51.100.0/24", kReserved},
    {"203.0.113.0/24", kReserved},
    {"224.0.0.0/4", kMulticast},
    {"240.0.0.0/4", kReserved},
    {"::", kReserved},
    {"::1", kLoopback},
    {"::/96", kTunnel},            // IPv4-compatible.
    {"::ffff:0:0:0/96", kTunnel},  // IPv4-translated.
    {"64:ff9b:1::/48", kTunnel},   // A site's own NAT64.
    {"2001::/32", kTunnel},        // Teredo.
    {"2002::/16", kTunnel},        // 6to4.
    {"2001::/23", kReserved},
    {"2001:db8::/32", kReserved},
    {"3fff::/20", kReserved},
    {"fc00::/7", kPrivate},
    {"fe80::/10", kLinkLocal},
    {"fec0::/10", kPrivate},
    {"ff00::/8", kMulticast},
});

IpAddress Masked(IpAddress address, std::size_t bits) {
  for (std::uint8_t& byte : address.bytes) {
    const std::size_t kept = std::min<std::size_t>(bits, 8);
    byte &= static_cast<std::uint8_t>(0xFF00 >> kept);
    bits -= kept;
  }
  return address;
}

bool IsIn(const IpAddress& address, std::string_view range) {
  return IpRange::Parse(range).value().Holds(address);
}

// Under any prefix, ISATAP ends in 0:5efe or 200:5efe and an IPv4 address (RFC 5214, 6.1).
bool IsIsatap(const IpAddress& address) {
  const auto& bytes = address.bytes;
  return (bytes[8] & 0xFC) == 0 && bytes[9] == 0 && bytes[10] == 0x5E && bytes[11] == 0xFE;
}

}  // namespace

std::optional<IpAddress> IpAddress::Parse(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  if (text.find('\0') != std::string_view::npos) return std::nullopt;
  const std::string terminated(text);
  IpAddress address;
  if (inet_pton(AF_INET6, terminated.c_str(), address.bytes.data()) == 1) return address;
  if (in_addr v4{}; inet_pton(AF_INET, terminated.c_str(), &v4) == 1) return V4(&v4);
  return std::nullopt;
}

IpAddress IpAddress::V4(const void* octets) {
  IpAddress address{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF}};
  std::memcpy(&address.bytes[kV4At], octets, sizeof(in_addr));
  return address;
}

bool IpAddress::is_v4() const { return *this == V4(&bytes[kV4At]); }

std::string IpAddress::text() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return is_v4() ? inet_ntop(AF_INET, &bytes[kV4At], text.data(), text.size())
                 : inet_ntop(AF_INET6, bytes.data(), text.data(), text.size());
}

std::optional<IpRange> IpRange::Parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::optional<IpAddress> first = IpAddress::Parse(text.substr(0, slash));
  const std::int64_t width = Contains(text, ":") ? 128 : 32;
  const std::int64_t prefix =
      slash == std::string_view::npos ? width : ParseInteger(text.substr(slash + 1)).value_or(-1);
  if (!first || prefix < 0 || prefix > width) return std::nullopt;
  const IpRange range{*first, static_cast<std::size_t>(128 - width + prefix)};
  if (Masked(range.first, range.bits) != range.first) return std::nullopt;
  return range;
}

bool IpRange::Holds(const IpAddress& address) const {
  return address.is_v4() == first.is_v4() && Masked(address, bits) == first;
}

std::string_view ObjectionTo(const IpAddress& address, const std::vector<IpRange>& allowed,
                             const std::vector<IpAddress>& own) {
  const auto holds = [&](const IpRange& range) { return range.Holds(address); };
  if (std::ranges::any_of(allowed, holds)) return {};
  for (const Special& special : kSpecials) {
    if (IsIn(address, special.range)) return special.kind;
  }
  if (std::ranges::count(own, address) > 0) return "an address of this host";
  if (address.is_v4()) return {};
  // A host with only IPv6 reaches all of IPv4 so. The translator's private networks are not the
  // ones that the operator allowed.
  if (IsIn(address, "64:ff9b::/96"))
    return ObjectionTo(IpAddress::V4(&address.bytes[kV4At]), {}, own);
  if (IsIsatap(address)) return kTunnel;
  return IsIn(address, "2000::/3") ? "" : kReserved;
}

}  // namespace mailcell::sandbox::links
