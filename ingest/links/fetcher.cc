#include "ingest/links/fetcher.h"

#include <algorithm>
#include <array>

#include <curl/curl.h>

#include "base/protocol/layout.h"
#include "base/protocol/link_policy.h"
#include "base/text.h"
#include "ingest/extract/on_demand.h"

namespace mailcell::ingest::links {
namespace {

constexpr const char* kImageAuthorities = "/etc/ssl/certs/ca-certificates.crt";

struct Reception {
  std::size_t max_bytes = 0;
  bool too_large = false;
  std::string gateway_says;
  Response response;
};

std::size_t TakeBody(char* bytes, std::size_t /*one*/, std::size_t size, Reception* reception) {
  std::string& body = reception->response.body;
  const std::size_t taken = std::min(size, reception->max_bytes - body.size());
  body.append(bytes, taken);
  reception->too_large = taken < size;
  return taken;
}

std::size_t TakeField(char* bytes, std::size_t /*one*/, std::size_t size, Reception* reception) {
  const std::string_view line(bytes, size);
  const std::string_view name = line.substr(0, line.find(':'));
  const std::string_view value = Trim(line.substr(std::min(size, name.size() + 1)));
  if (EqualsIgnoreCase(name, "Content-Type")) reception->response.content_type = value;
  if (EqualsIgnoreCase(name, "Content-Disposition")) reception->response.disposition = value;
  if (name == kGatewayField) reception->gateway_says = value;
  return size;
}

}  // namespace

template <typename Value>
void Fetcher::Set(int option, Value value) {
  FUNCTION_OF(library_, curl_easy_setopt)(curl_, static_cast<CURLoption>(option), value);
}

Fetcher::Fetcher(const std::string& authorities) : library_(dlopen("libcurl.so.4", RTLD_LAZY)) {
  if (library_ != nullptr) curl_ = FUNCTION_OF(library_, curl_easy_init)();
  if (curl_ == nullptr) return;
  Set(CURLOPT_PROXY, kGatewayAddress);
  Set(CURLOPT_PROXYPORT, long{kProxyPort});
  Set(CURLOPT_NOPROXY, "");
  Set(CURLOPT_PROTOCOLS_STR, "http,https");
  Set(CURLOPT_FORBID_REUSE, 1L);  // So the gateway judges, and records, every request.
  Set(CURLOPT_USERAGENT, kLinkUserAgent);
  Set(CURLOPT_ACCEPT_ENCODING, "");
  Set(CURLOPT_WRITEFUNCTION, TakeBody);
  Set(CURLOPT_HEADERFUNCTION, TakeField);
  Set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
  Set(CURLOPT_CAINFO, authorities.empty() ? kImageAuthorities : nullptr);
  if (!authorities.empty()) {
    curl_blob blob{const_cast<char*>(authorities.data()), authorities.size(), CURL_BLOB_NOCOPY};
    Set(CURLOPT_CAINFO_BLOB, &blob);
  }
}

Fetcher::~Fetcher() {
  if (curl_ != nullptr) FUNCTION_OF(library_, curl_easy_cleanup)(curl_);
}

Response Fetcher::Get(const WebUrl& url, std::size_t max_bytes, Duration time) {
  if (curl_ == nullptr) return {.trouble = "cannot load libcurl; run `mailcell image build`"};
  Reception reception{.max_bytes = max_bytes};
  std::array<char, CURL_ERROR_SIZE> error{};
  Set(CURLOPT_URL, url.text().c_str());
  Set(CURLOPT_TIMEOUT_MS, std::max<long>(1, time.count()));  // Zero would mean for ever.
  Set(CURLOPT_WRITEDATA, &reception);
  Set(CURLOPT_HEADERDATA, &reception);
  Set(CURLOPT_ERRORBUFFER, error.data());
  const CURLcode result = FUNCTION_OF(library_, curl_easy_perform)(curl_);
  Set(CURLOPT_ERRORBUFFER, static_cast<char*>(nullptr));

  Response response = std::move(reception.response);
  const auto get_info = FUNCTION_OF(library_, curl_easy_getinfo);
  const char* location = nullptr;
  get_info(curl_, CURLINFO_RESPONSE_CODE, &response.code);
  get_info(curl_, CURLINFO_REDIRECT_URL, &location);
  if (location != nullptr) response.location = location;

  // A server can send this field too, but not together with a page or a redirect.
  const std::string& says = reception.gateway_says;
  const std::size_t space = says.find(' ');
  const std::optional<LinkStatus> said = FromName<LinkStatus>(says.substr(0, space));
  if (said && said != LinkStatus::kFetched && (response.code == 0 || response.code >= 400)) {
    return {.status = *said, .trouble = says.substr(space + 1)};
  }
  if (response.code != 0) response.status = LinkStatus::kFetched;
  if (reception.too_large) {
    response.trouble = "it is larger than what is left of links.size";
  } else if (result != CURLE_OK) {
    response.trouble =
        error[0] != '\0' ? error.data() : FUNCTION_OF(library_, curl_easy_strerror)(result);
  }
  return response;
}

}  // namespace mailcell::ingest::links
