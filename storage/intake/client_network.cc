#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "storage/intake/steps.h"

namespace mailcell::storage::intake {

std::string NetworkOf(const std::string& address, const std::vector<std::string>& relays) {
  if (address.starts_with("::ffff:"))
    return NetworkOf(address.substr(address.rfind(':') + 1), relays);
  if (std::ranges::count(relays, address) > 0) return {};
  std::array<std::uint8_t, 16> bytes{};
  if (inet_pton(AF_INET, address.c_str(), bytes.data()) == 1) {
    const bool own = bytes[0] == 0 || bytes[0] == 127 || bytes[0] == 10 ||
                     (bytes[0] == 172 && bytes[1] >> 4 == 1) ||
                     (bytes[0] == 192 && bytes[1] == 168);
    return own ? "" : address;
  }
  // Global addresses are in 2000::/3.
  if (inet_pton(AF_INET6, address.c_str(), bytes.data()) != 1 || bytes[0] >> 5 != 1) return {};
  std::fill(bytes.begin() + 8, bytes.end(), 0);
  std::array<char, INET6_ADDRSTRLEN> text{};
  return inet_ntop(AF_INET6, bytes.data(), text.data(), text.size());
}

}  // namespace mailcell::storage::intake
