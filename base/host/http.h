// One HTTP request to an endpoint that the operator configured. It follows no redirect and heeds no
// proxy in the environment, so it reaches that endpoint and no other.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "base/time.h"

namespace mailcell::host {

struct HttpRequest {
  std::string url;
  std::vector<std::string> headers;  // Such as "Accept: text/plain".
  std::optional<std::string> body;   // POST if there is one, else GET.
  std::string ca_file;               // In place of the system's authorities.
  Deadline deadline;
  std::size_t max_bytes = 4 << 20;  // Of the answer's body.
};

struct HttpResponse {
  int status = 0;
  std::map<std::string, std::string> headers;  // By name, in lower case.
  std::string body;
};

// Any status is a response. kBusy means that nothing was sent; after any other error the server
// may have acted. Any thread may call.
Result<HttpResponse> SendHttp(const HttpRequest& request);

struct Endpoint {
  std::string scheme;  // In lower case, as all parts are.
  std::string host;
  std::string path;
  bool on_this_host = false;
};
// Refuses a URL that holds a login, since URLs get into logs.
Result<Endpoint> ParseEndpoint(const std::string& url);
// Fails for "https://host:/path". Libraries take that for the usual port, but more likely it is a
// variable that was not set.
Status RefuseEmptyPort(std::string_view url);
// Fails unless `url` is http or https, and if it would carry a secret over a network in the clear.
Status CheckHttpUrl(const std::string& url, bool carries_secret);

// The wait that a Retry-After field asks for, in seconds or as a date.
std::optional<Duration> RetryAfter(const HttpResponse& response);
// Percent-encodes all but letters, digits and -_~, so that a value cannot be a path's "..".
std::string EncodeForUrl(std::string_view text);

}  // namespace mailcell::host
