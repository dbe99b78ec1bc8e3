// Which addresses a link may lead to. Nothing here touches the network.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mailcell::sandbox::links {

struct IpAddress {
  // Dotted IPv4, or IPv6 with or without brackets. ParseHost knows the other spellings.
  static std::optional<IpAddress> Parse(std::string_view text);
  // From its four bytes.
  static IpAddress V4(const void* octets);

  bool is_v4() const;
  std::string text() const;
  bool operator==(const IpAddress&) const = default;

  // IPv4 is held as ::ffff:a.b.c.d, so that the mapped spelling is the same address.
  std::array<std::uint8_t, 16> bytes{};
};

struct IpRange {
  // "10.1.0.0/16", "fd00::/8" or one address. No bit may be set past the prefix.
  static std::optional<IpRange> Parse(std::string_view text);

  // An IPv6 range holds no IPv4 address.
  bool Holds(const IpAddress& address) const;

  IpAddress first;
  std::size_t bits = 128;  // Of all 16 bytes.
};

// What keeps a link from `address`, such as "a loopback address". Empty if it is in `allowed`, or
// is public and not among `own`, this host's addresses.
std::string_view ObjectionTo(const IpAddress& address, const std::vector<IpRange>& allowed,
                             const std::vector<IpAddress>& own);

}  // namespace mailcell::sandbox::links
