// What a cell asks of the gateway, and the rules that judge it. Nothing is resolved or connected.
#include <algorithm>

#include "base/host/http.h"
#include "base/protocol/link_policy.h"
#include "base/text.h"
#include "sandbox/links/address_rule.h"
#include "sandbox/links/proxy_request.h"
#include "tests/fuzz/target.h"

namespace mailcell::fuzz {
namespace {

// By arithmetic, so that a slip in the product's table or its masks shows.
bool IsPlainlyInternal(const sandbox::links::IpAddress& address) {
  const auto& b = address.bytes;
  const bool embeds_v4 = address.is_v4() || address.text().starts_with("64:ff9b::");
  if (!embeds_v4) return (b[0] & 0xE0) != 0x20 || (b[0] == 0x20 && b[1] == 0x02);
  return b[12] == 0 || b[12] == 10 || b[12] == 127 || b[12] >= 224 ||
         (b[12] == 100 && b[13] >> 6 == 1) || (b[12] == 169 && b[13] == 254) ||
         (b[12] == 172 && b[13] >> 4 == 1) || (b[12] == 192 && b[13] == 168);
}

void CheckIpAddress(const sandbox::links::IpAddress& address) {
  REQUIRE(sandbox::links::IpAddress::Parse(address.text()) == address);
  if (IsPlainlyInternal(address)) REQUIRE(!sandbox::links::ObjectionTo(address, {}, {}).empty());
  REQUIRE(!sandbox::links::ObjectionTo(address, {}, {address}).empty());
  REQUIRE(sandbox::links::ObjectionTo(address, {{.first = address}}, {}).empty());
}

void CheckUrl(const WebUrl& url) {
  const std::string text = url.text();
  REQUIRE(IsAscii(text) && IsText(text) && text.find_first_of(" #") == std::string::npos);
  REQUIRE(url.port > 0 && url.target.starts_with('/'));
  REQUIRE(url.host.find_first_of("/\\@?%") == std::string::npos);
  const std::optional<WebUrl> again = WebUrl::Parse(text);
  REQUIRE(again && again->host == url.host && again->port == url.port && again->text() == text);

  // libcurl fetches in the guest, and must see the host that the gateway judges.
  const std::optional<sandbox::links::IpAddress> address =
      sandbox::links::IpAddress::Parse(url.host);
  if (const Result<host::Endpoint> theirs = host::ParseEndpoint(text); theirs.ok()) {
    REQUIRE(address ? sandbox::links::IpAddress::Parse(theirs->host) == address
                    : theirs->host == url.host);
  }
  if (address) CheckIpAddress(*address);
  const LinkPolicy policy{.allow = {"*.carrier.test"}, .ports = {url.port}};
  REQUIRE(policy.Check(url.host, url.port).ok() == url.host.ends_with(".carrier.test"));
}

// As an operator or a mail may have written it.
void CheckBareWord(std::string_view word) {
  if (const std::optional<WebUrl> url = WebUrl::Parse(word)) CheckUrl(*url);
  if (const std::optional<sandbox::links::IpRange> range = sandbox::links::IpRange::Parse(word)) {
    REQUIRE(range->bits <= 128 && range->Holds(range->first));
    CheckIpAddress(range->first);
  }
  if (const std::optional<std::string> pattern = ParseHostPattern(word)) {
    REQUIRE(ParseHostPattern(*pattern) == pattern);
  }
}

bool CheckProxyRequest(std::string_view input) {
  CheckBareWord(input);
  const Result<WebUrl> url = sandbox::links::ParseProxyRequest(input);
  if (!url.ok()) return false;
  CheckUrl(*url);
  REQUIRE(url->tls == Trim(input).starts_with("CONNECT"));
  const std::string request = sandbox::links::OriginRequest(*url);
  REQUIRE(IsWireText(request, request.size()) && std::ranges::count(request, '\n') == 6);
  REQUIRE(Contains(request, " HTTP/1.1\r\nHost: " + url->authority() + "\r\n"));
  return true;
}

}  // namespace

Target ProxyRequestsTarget() {
  return {
      "proxy_requests",
      CheckProxyRequest,
      {"GET http://www.carrier.test/track?id=1#top HTTP/1.1\r\nHost: other.test\r\n\r\n",
       "CONNECT carrier.test:443 HTTP/1.1\r\n\r\n", "CONNECT [64:ff9b::7f00:1]:8 HTTP/1.0\n",
       "GET http://a:b@0x7f.1:8080\\x HTTP/1.1\r\n", "GET http://2130706433./ HTTP/1.1\n",
       "GET HTTP:\\\\b%C3%BCcher.test/\u00e4\t HTTP/1.1\n", "CONNECT [2001:db8::5efe:1:2] HTTP/1.1",
       "https://\uff11\uff12\uff17\u3002\uff10.0.1/a b", "10.1.0.0/16", "fd00::/8",
       "*.carrier.test"},
      WordsIn("http:// https:// @ : :: :65535 :0 [ ] ::ffff: 2002: fe80: 64:ff9b:: %25 %00 %2e "
              "%0d%0a .. 0x 0377 192.168. 172.31. 100.64. .carrier.test xn-- \u3002 \u00ad "
              "\uff0f \r\n # ? \\ /128 *.")};
}

}  // namespace mailcell::fuzz
