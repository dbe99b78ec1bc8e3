// What the host's image builder and jail, and the guest, must agree on.
#pragma once

#include <cstdint>

namespace mailcell::inline protocol {

// Every cell uses the same /30, since each is alone in a network namespace with no uplink. The
// range is one that is never routed (RFC 5737).
inline constexpr const char* kGatewayAddress = "192.0.2.1";
inline constexpr const char* kGuestAddress = "192.0.2.2";
inline constexpr const char* kNetmask = "255.255.255.252";
inline constexpr int kPrefixLength = 30;
inline constexpr std::uint16_t kProxyPort = 3128;
// Fixed, because the template's ARP cache is restored with it.
inline constexpr const char* kGatewayMac = "02:00:00:00:00:01";
inline constexpr const char* kGuestMac = "02:00:00:00:00:02";

// If this is in its environment, the guest listens on a vsock port and seeks no serial one.
inline constexpr const char* kVsockVariable = "MAILCELL_VSOCK";
inline constexpr unsigned kVsockPort = 1025;

// The guest loads every file here as a kernel module, in the order of their names.
inline constexpr const char* kGuestModuleDirectory = "/modules";
inline constexpr const char* kGuestModelPath = "/support.model";

}  // namespace mailcell::inline protocol
