#include "sandbox/links/proxy_request.h"

#include "base/protocol/link_policy.h"
#include "base/text.h"

namespace mailcell::sandbox::links {

Result<WebUrl> ParseProxyRequest(std::string_view head) {
  const std::vector<std::string_view> words = Split(TakeLine(head), ' ');
  if (words.size() != 3 || !words[2].starts_with("HTTP/1.")) {
    return Fail(Code::kMalformed, "the request is not HTTP");
  }
  const bool tunnel = words[0] == "CONNECT";
  if (!tunnel && words[0] != "GET") {
    return Fail(Code::kMalformed, "the method is neither GET nor CONNECT");
  }
  std::optional<WebUrl> url =
      WebUrl::Parse(fmt::format("{}{}", tunnel ? "https://" : "", words[1]));
  if (!url || url->tls != tunnel) return Fail(Code::kMalformed, "the request names no valid host");
  return *std::move(url);
}

std::string OriginRequest(const WebUrl& url) {
  return fmt::format(
      "GET {} HTTP/1.1\r\nHost: {}\r\nUser-Agent: {}\r\nAccept: */*\r\nConnection: close\r\n\r\n",
      url.target, url.authority(), kLinkUserAgent);
}

}  // namespace mailcell::sandbox::links
