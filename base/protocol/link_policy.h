// Which links may be fetched, and how much. The gateway enforces it. The guest is told it too, so
// that it asks for nothing in vain.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/time.h"

namespace mailcell::inline protocol {

// When the gateway answers in a server's place, this field has a LinkStatus, a space and why.
inline constexpr std::string_view kGatewayField = "Mailcell-Gateway";
// Many sites turn away what does not begin as a browser's name does.
inline constexpr const char* kLinkUserAgent = "Mozilla/5.0 (compatible; mailcell)";

struct LinkPolicy {
  static constexpr std::size_t kMaxAuthorityBytes = 1 << 20;

  // `host` is as ParseHost gives it.
  Status Check(std::string_view host, std::uint16_t port) const;

  std::vector<std::string> allow;  // As ParseHostPattern gives them.
  std::vector<std::uint16_t> ports = {80, 443};
  // For one message.
  std::size_t connections = 20;
  std::size_t bytes = 25 << 20;              // In both directions.
  Duration time = std::chrono::seconds(30);  // From the first request.
  std::string authorities;                   // Certificates as PEM, in place of the image's.
};

// Takes "*", "*.carrier.test" for the hosts under that name, or one host.
std::optional<std::string> ParseHostPattern(std::string_view text);

// One line.
std::string EncodeLinkPolicy(const LinkPolicy& policy);
Result<LinkPolicy> DecodeLinkPolicy(std::string_view line);

}  // namespace mailcell::inline protocol
