#include "base/host/http.h"

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#include <curl/curl.h>

#include "base/text.h"

namespace mailcell::host {
namespace {

constexpr long kConnectMs = 10'000;
constexpr double kLongestWaitSeconds = 86'400;

struct Reception {
  std::size_t max_bytes = 0;
  bool connected = false;
  bool too_large = false;
  HttpResponse response;
};

// libcurl calls this once connected, before it writes the request.
int NoteConnection(Reception* reception, char* /*peer*/, char* /*own*/, int /*peer_port*/,
                   int /*own_port*/) {
  reception->connected = true;
  return CURL_PREREQFUNC_OK;
}

std::size_t TakeBody(char* bytes, std::size_t /*one*/, std::size_t size, Reception* reception) {
  reception->too_large = reception->response.body.size() + size > reception->max_bytes;
  if (reception->too_large) return 0;
  reception->response.body.append(bytes, size);
  return size;
}

std::size_t TakeField(char* bytes, std::size_t /*one*/, std::size_t size, Reception* reception) {
  const std::string_view line(bytes, size);
  auto& headers = reception->response.headers;
  if (const std::size_t colon = line.find(':');
      colon != std::string::npos && headers.size() < 200) {
    headers[ToLower(line.substr(0, colon))] = Trim(line.substr(colon + 1));
  }
  return size;
}

}  // namespace

Result<HttpResponse> SendHttp(const HttpRequest& request) {
  const auto left = std::chrono::ceil<Duration>(request.deadline - Deadline::clock::now());
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  if (!curl) return Fail(Code::kBusy, "cannot start libcurl");
  curl_slist* fields = curl_slist_append(nullptr, "Expect:");
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> owned(fields, curl_slist_free_all);
  for (const std::string& header : request.headers) {
    if (header.find_first_of("\r\n") != std::string::npos) {
      return Fail(Code::kBusy, "a header field holds a line break");
    }
    curl_slist_append(fields, header.c_str());
  }

  Reception reception{.max_bytes = request.max_bytes};
  std::array<char, CURL_ERROR_SIZE> error{};
  const auto set = [&](CURLoption option, auto value) {
    curl_easy_setopt(curl.get(), option, value);
  };
  set(CURLOPT_URL, request.url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  // libcurl repeats a request unasked on a reused connection, which a new handle has not, and after
  // some errors of HTTP/2.
  set(CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));
  set(CURLOPT_PROXY, "");
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_USERAGENT, "mailcell");
  set(CURLOPT_CONNECTTIMEOUT_MS, kConnectMs);
  set(CURLOPT_TIMEOUT_MS, std::max<long>(1, left.count()));  // Zero would mean for ever.
  set(CURLOPT_ERRORBUFFER, error.data());
  set(CURLOPT_HTTPHEADER, fields);
  set(CURLOPT_PREREQFUNCTION, NoteConnection);
  set(CURLOPT_PREREQDATA, &reception);
  set(CURLOPT_WRITEFUNCTION, TakeBody);
  set(CURLOPT_WRITEDATA, &reception);
  set(CURLOPT_HEADERFUNCTION, TakeField);
  set(CURLOPT_HEADERDATA, &reception);
  if (request.body) {
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body->size()));
    set(CURLOPT_POSTFIELDS, request.body->data());
  }
  if (!request.ca_file.empty()) {
    set(CURLOPT_CAINFO, request.ca_file.c_str());
    set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
  }

  const CURLcode code = curl_easy_perform(curl.get());
  long status = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  reception.response.status = static_cast<int>(status);
  if (code == CURLE_OK) return std::move(reception.response);
  if (reception.too_large) {
    return Fail(Code::kTooLarge, "the answer is longer than {}", FormatSize(request.max_bytes));
  }
  const char* why = error[0] != '\0' ? error.data() : curl_easy_strerror(code);
  if (!reception.connected) return Error{Code::kBusy, why};
  return Error{code == CURLE_OPERATION_TIMEDOUT ? Code::kTimeout : Code::kFailed, why};
}

Status RefuseEmptyPort(std::string_view url) {
  url.remove_prefix(std::min(url.find_first_not_of('/', url.find(':') + 1), url.size()));
  // PostgreSQL's URLs may list several hosts.
  for (const std::string_view host : Split(url.substr(0, url.find_first_of("/?#")), ',')) {
    if (host.ends_with(':')) return Fail(Code::kUsage, "the URL has a colon but no port after it");
  }
  return {};
}

Result<Endpoint> ParseEndpoint(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    curl_url_get(parsed.get(), which, &text, 0);
    const std::unique_ptr<char, void (*)(void*)> owned(text, curl_free);
    return ToLower(text != nullptr ? text : "");
  };
  curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0);
  if (!part(CURLUPART_USER).empty() || !part(CURLUPART_PASSWORD).empty()) {
    return Fail(Code::kUsage, "the URL holds a login, which belongs in a file of its own");
  }
  RETURN_IF_ERROR(RefuseEmptyPort(url));
  const std::string host = part(CURLUPART_HOST);
  in_addr address{};
  const bool loopback = inet_pton(AF_INET, host.c_str(), &address) == 1 &&
                        ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  return Endpoint{part(CURLUPART_SCHEME), host, part(CURLUPART_PATH),
                  loopback || host == "localhost" || host == "[::1]"};
}

Status CheckHttpUrl(const std::string& url, bool carries_secret) {
  ASSIGN_OR_RETURN(const Endpoint endpoint, ParseEndpoint(url));
  if (endpoint.scheme != "http" && endpoint.scheme != "https") {
    return Fail(Code::kUsage, R"("{}" is not like "https://host/path")", url);
  }
  if (carries_secret && endpoint.scheme == "http" && !endpoint.on_this_host) {
    return Fail(Code::kUsage, "a key would cross the network in the clear; use https");
  }
  return {};
}

std::optional<Duration> RetryAfter(const HttpResponse& response) {
  const auto field = response.headers.find("retry-after");
  if (field == response.headers.end()) return std::nullopt;
  const std::string& text = field->second;
  double seconds = 0;
  const char* end = text.data() + text.size();
  if (text.empty() || std::from_chars(text.data(), end, seconds).ptr != end) {
    const time_t date = curl_getdate(text.c_str(), nullptr);
    if (date < 0) return std::nullopt;
    seconds = std::difftime(date, std::time(nullptr));
  }
  if (!(seconds > 0)) return Duration();
  return Duration(static_cast<std::int64_t>(std::min(seconds, kLongestWaitSeconds) * 1000));
}

std::string EncodeForUrl(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const bool plain = IsAlnum(c) || c == '-' || c == '_' || c == '~';
    encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

}  // namespace mailcell::host
