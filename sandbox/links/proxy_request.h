// What a cell asks of the gateway.
#pragma once

#include <string>
#include <string_view>

#include "base/protocol/web_url.h"
#include "base/result.h"

namespace mailcell::sandbox::links {

// Takes "GET http://host/path HTTP/1.1", or "CONNECT host:port HTTP/1.1", which gives a URL with
// `tls` set. Only the first line of `head` counts.
Result<WebUrl> ParseProxyRequest(std::string_view head);

// The request for a server that speaks plain HTTP. It has none of the cell's fields, so the cell
// can name no other site at that address, and send no body.
std::string OriginRequest(const WebUrl& url);

}  // namespace mailcell::sandbox::links
