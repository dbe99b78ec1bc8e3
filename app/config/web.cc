#include <arpa/inet.h>

#include <array>

#include "app/config/readers.h"
#include "base/host/http.h"

namespace mailcell::app::inline config {
namespace {

// As the server will spell a peer's address. Nothing if it is no IP address.
std::optional<std::string> NormalAddress(const std::string& text) {
  const int family = Contains(text, ":") ? AF_INET6 : AF_INET;
  in6_addr address{};
  std::array<char, INET6_ADDRSTRLEN> spelled{};
  if (inet_pton(family, text.c_str(), &address) != 1) return std::nullopt;
  return inet_ntop(family, &address, spelled.data(), spelled.size());
}

Result<std::string> OriginOf(const std::string& url) {
  ASSIGN_OR_RETURN(const host::Endpoint endpoint, host::ParseEndpoint(url));
  RETURN_IF_ERROR(host::CheckHttpUrl(url, false));
  if (endpoint.scheme == "http" && !endpoint.on_this_host) {
    return Fail(Code::kUsage, "passwords would cross the network in the clear; use https");
  }
  std::string origin = ToLower(url.ends_with('/') ? url.substr(0, url.size() - 1) : url);
  if (origin.find_first_of("/?#", endpoint.scheme.size() + 3) != std::string::npos) {
    return Fail(Code::kUsage, R"(must have no path, like "https://desk.shop.test")");
  }
  // A browser leaves the usual port out.
  if (origin.ends_with(endpoint.scheme == "http" ? ":80" : ":443")) origin.erase(origin.rfind(':'));
  return origin;
}

}  // namespace

std::vector<std::string> ReadIpAddresses(Section& section, std::string_view key) {
  std::vector<std::string> written;
  section.Read(key, written);
  std::vector<std::string> addresses;
  for (const std::string& text : written) {
    if (const std::optional<std::string> address = NormalAddress(text)) {
      addresses.push_back(*address);
    } else {
      section.Refuse(key, text + " is not an IP address");
    }
  }
  return addresses;
}

void ReadListen(Section& section, web::WebSettings& web) {
  std::string listen = fmt::format("{}:{}", web.address, web.port);
  section.Read("listen", listen);
  const std::size_t colon = listen.rfind(':');
  std::string host = listen.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  const std::optional<std::string> address =
      NormalAddress(host == "localhost" ? web.address : host);
  const std::int64_t port = ParseInteger(listen.substr(colon + 1)).value_or(0);
  if (!address || port < 1 || port > UINT16_MAX) {
    return section.Refuse("listen", R"(must be like "127.0.0.1:8025" or "[::1]:8025")");
  }
  web.address = *address;
  web.port = static_cast<std::uint16_t>(port);
}

web::WebSettings ReadWeb(Section section) {
  web::WebSettings web;
  ReadListen(section, web);
  section.ReadDuration("session", web.session, std::chrono::seconds(1));
  web.proxies = ReadIpAddresses(section, "proxies");
  std::string url;
  section.Read("url", url);
  if (url.empty()) {
    if (!web.address.starts_with("127.") && web.address != "::1") {
      section.Refuse("listen",
                     "is not on loopback, so the desk needs a TLS proxy, and its address as url");
    }
  } else if (const Result<std::string> origin = OriginOf(url); section.Check("url", origin)) {
    web.origin = *origin;
  }
  return web;
}

}  // namespace mailcell::app::inline config
