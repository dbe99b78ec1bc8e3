#include "sandbox/links/resolver.h"

#include <ifaddrs.h>
#include <netdb.h>
#include <netinet/in.h>

#include <atomic>
#include <cstring>
#include <memory>
#include <system_error>
#include <thread>

namespace mailcell::sandbox::links {
namespace {

constexpr int kMaxThreads = 256;  // In the whole process.

void Append(std::vector<IpAddress>& addresses, const sockaddr* address) {
  if (address == nullptr) return;
  if (address->sa_family == AF_INET) {
    addresses.push_back(IpAddress::V4(&reinterpret_cast<const sockaddr_in*>(address)->sin_addr));
  } else if (address->sa_family == AF_INET6) {
    std::memcpy(addresses.emplace_back().bytes.data(),
                &reinterpret_cast<const sockaddr_in6*>(address)->sin6_addr, sizeof(in6_addr));
  }
}

}  // namespace

Addresses ResolveName(const std::string& name) {
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* list = nullptr;
  if (const int error = getaddrinfo(name.c_str(), nullptr, &hints, &list); error != 0) {
    return Fail(Code::kFailed, "cannot resolve {}: {}", name, gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owned(list, freeaddrinfo);
  std::vector<IpAddress> addresses;
  for (; list != nullptr; list = list->ai_next) Append(addresses, list->ai_addr);
  return addresses;
}

Addresses OwnAddresses() {
  ifaddrs* list = nullptr;
  if (getifaddrs(&list) != 0) return SystemError("list", "this host's addresses");
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owned(list, freeifaddrs);
  std::vector<IpAddress> addresses;
  for (; list != nullptr; list = list->ifa_next) Append(addresses, list->ifa_addr);
  return addresses;
}

Status ResolveDetached(Resolver resolver, std::string name, std::function<void(Addresses)> done) {
  static std::atomic<int> threads = 0;
  if (++threads > kMaxThreads) {
    --threads;
    return Fail(Code::kBusy, "too many names are still being resolved");
  }
  try {
    std::thread([resolver = std::move(resolver), name = std::move(name), done = std::move(done)] {
      done(resolver(name));
      --threads;
    }).detach();
  } catch (const std::system_error& error) {
    --threads;
    return Fail(Code::kBusy, "cannot start the resolver: {}", error.what());
  }
  return {};
}

}  // namespace mailcell::sandbox::links
