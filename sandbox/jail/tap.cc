#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/if.h>
#include <linux/if_link.h>
#include <linux/if_tun.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <memory>
#include <string_view>

#include <netlink/netlink.h>
#include <netlink/route/addr.h>
#include <netlink/route/link.h>
#include <netlink/route/link/inet6.h>

#include "base/protocol/layout.h"
#include "sandbox/jail/spec.h"
#include "sandbox/jail/steps.h"

namespace mailcell::sandbox::jail {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

Status Check(int result, std::string_view action) {
  if (result >= 0) return {};
  return Fail(Code::kFailed, "cannot {}: {}", action, nl_geterror(result));
}

Result<Owned<nl_addr>> ParseAddress(const char* text, int family) {
  nl_addr* address = nullptr;
  RETURN_IF_ERROR(Check(nl_addr_parse(text, family, &address), "parse an address"));
  return Owned<nl_addr>(address, nl_addr_put);
}

Result<Fd> OpenTap(unsigned owner) {
  ASSIGN_OR_RETURN(Fd tap, OpenFile("/dev/net/tun", O_RDWR));
  ifreq request{};
  std::string_view(kTapName).copy(request.ifr_name, IFNAMSIZ - 1);
  request.ifr_flags = IFF_TAP | IFF_NO_PI | IFF_VNET_HDR;
  // Persistent, it goes with its namespace. The kernel does that in the background, whereas the
  // VMM's exit would wait for it.
  if (ioctl(tap.get(), TUNSETIFF, &request) != 0 || ioctl(tap.get(), TUNSETOWNER, owner) != 0 ||
      ioctl(tap.get(), TUNSETPERSIST, 1) != 0) {
    return SystemError("make the TAP");
  }
  return tap;
}

Status ConfigureTap() {
  const Owned<nl_sock> socket(nl_socket_alloc(), nl_socket_free);
  const Owned<rtnl_link> quiet(rtnl_link_alloc(), rtnl_link_put);
  const Owned<rtnl_link> up(rtnl_link_alloc(), rtnl_link_put);
  const Owned<rtnl_addr> address(rtnl_addr_alloc(), rtnl_addr_put);
  if (!socket || !quiet || !up || !address) return Fail(Code::kFailed, "out of memory");
  RETURN_IF_ERROR(Check(nl_connect(socket.get(), NETLINK_ROUTE), "connect to netlink"));

  rtnl_link* found = nullptr;
  RETURN_IF_ERROR(Check(rtnl_link_get_kernel(socket.get(), 0, kTapName, &found), "find the TAP"));
  const Owned<rtnl_link> link(found, rtnl_link_put);

  // Without an IPv6 address the host's stack sends nothing unasked. This fails, harmlessly, on
  // a kernel that has no IPv6.
  rtnl_link_inet6_set_addr_gen_mode(quiet.get(), IN6_ADDR_GEN_MODE_NONE);
  rtnl_link_change(socket.get(), link.get(), quiet.get(), 0);

  ASSIGN_OR_RETURN(const Owned<nl_addr> mac, ParseAddress(kGatewayMac, AF_LLC));
  rtnl_link_set_addr(up.get(), mac.get());
  rtnl_link_set_flags(up.get(), IFF_UP);
  RETURN_IF_ERROR(Check(rtnl_link_change(socket.get(), link.get(), up.get(), 0), "raise the TAP"));

  ASSIGN_OR_RETURN(const Owned<nl_addr> local, ParseAddress(kGatewayAddress, AF_INET));
  nl_addr_set_prefixlen(local.get(), kPrefixLength);
  rtnl_addr_set_ifindex(address.get(), rtnl_link_get_ifindex(link.get()));
  RETURN_IF_ERROR(Check(rtnl_addr_set_local(address.get(), local.get()), "address the TAP"));
  return Check(rtnl_addr_add(socket.get(), address.get(), 0), "address the TAP");
}

Result<Fd> Listen() {
  Fd listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(kProxyPort)};
  inet_pton(AF_INET, kGatewayAddress, &address.sin_addr);
  if (!listener.valid() ||
      bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener.get(), 16) != 0) {
    return SystemError("listen on the TAP");
  }
  return listener;
}

}  // namespace

Result<CellNetwork> MakeCellNetwork(unsigned owner) {
  CellNetwork network;
  ASSIGN_OR_RETURN(network.tap, OpenTap(owner));
  RETURN_IF_ERROR(ConfigureTap());
  ASSIGN_OR_RETURN(network.listener, Listen());
  return network;
}

}  // namespace mailcell::sandbox::jail
