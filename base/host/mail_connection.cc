#include "base/host/mail_connection.h"

#include "base/host/http.h"
#include "base/host/secret.h"
#include "base/text.h"

namespace mailcell::host {
namespace {

constexpr long kConnectSeconds = 30;

Result<Endpoint> ParseUrl(const std::string& url, MailProtocol protocol) {
  if (Contains(url, "@")) {
    return Fail(Code::kUsage, "the URL holds a login; use username and password_file instead");
  }
  ASSIGN_OR_RETURN(Endpoint endpoint, ParseEndpoint(url));
  const std::string plain(Name(protocol));
  if (endpoint.scheme != plain && endpoint.scheme != plain + 's') {
    return Fail(Code::kUsage, R"("{}" is not like {})", url,
                protocol == MailProtocol::kSmtp ? R"("smtp://host:587" or "smtps://host:465")"
                                                : R"("imap://host:143" or "imaps://host:993")");
  }
  return endpoint;
}

}  // namespace

Status CheckMailServer(const MailServer& server, MailProtocol protocol) {
  ASSIGN_OR_RETURN(const Endpoint endpoint, ParseUrl(server.url, protocol));
  if (server.username.empty() != server.password_file.empty()) {
    return Fail(Code::kUsage, "a login needs both username and password_file");
  }
  if (!server.username.empty() && server.starttls == StartTls::kOff &&
      !endpoint.scheme.ends_with('s') && !endpoint.on_this_host) {
    return Fail(Code::kUsage,
                "with starttls off, the password would cross the network unencrypted");
  }
  return {};
}

Status MailConnection::Configure(const MailServer& server, MailProtocol protocol) {
  ASSIGN_OR_RETURN(const Endpoint endpoint, ParseUrl(server.url, protocol));
  if (!curl_) return Fail(Code::kFailed, "cannot start libcurl");
  Set(CURLOPT_URL, server.url.c_str());
  Set(CURLOPT_PROTOCOLS_STR, endpoint.scheme.c_str());
  Set(CURLOPT_PROXY, "");  // Whatever the environment says.
  Set(CURLOPT_NOSIGNAL, 1L);
  Set(CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  Set(CURLOPT_ERRORBUFFER, error_.data());
  if (server.starttls == StartTls::kRequired ||
      (server.starttls == StartTls::kAuto && !endpoint.on_this_host)) {
    Set(CURLOPT_USE_SSL, static_cast<long>(CURLUSESSL_ALL));
  }
  if (!server.ca_file.empty()) {
    Set(CURLOPT_CAINFO, server.ca_file.c_str());
    Set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
  }
  if (!server.username.empty()) {
    ASSIGN_OR_RETURN(const std::string password, ReadSecret(server.password_file));
    Set(CURLOPT_USERNAME, server.username.c_str());
    Set(CURLOPT_PASSWORD, password.c_str());
  }
  return {};
}

CURLcode MailConnection::LogIn(Duration timeout) {
  Set(CURLOPT_CONNECT_ONLY, 1L);
  Set(CURLOPT_TIMEOUT_MS, static_cast<long>(timeout.count()));
  return curl_easy_perform(curl_.get());
}

std::string MailConnection::Explain(CURLcode code) const {
  return error_.front() != '\0' ? error_.data() : curl_easy_strerror(code);
}

}  // namespace mailcell::host
