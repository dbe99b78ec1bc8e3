#include "base/host/mail_connection.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <unistd.h>

#include <climits>

#include "base/host/http.h"
#include "base/host/secret.h"
#include "base/mail/address.h"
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

bool IsFullName(const char* name) {
  return Contains(name, ".") && !StartsWithIgnoreCase(name, "localhost.") &&
         mail::ParseDomain(name);
}

// The host's full name, or else its address (RFC 5321, 4.1.4). libcurl would give a short name.
std::string NameForEhlo() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), name.size() - 1);
  if (IsFullName(name.data())) return name.data();
  const addrinfo wanted{.ai_flags = AI_CANONNAME, .ai_family = AF_INET};
  addrinfo* found = nullptr;
  if (getaddrinfo(name.data(), nullptr, &wanted, &found) != 0) return "[127.0.0.1]";
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owned(found, freeaddrinfo);
  if (IsFullName(found->ai_canonname)) return found->ai_canonname;
  const in_addr& address = reinterpret_cast<const sockaddr_in*>(found->ai_addr)->sin_addr;
  return fmt::format("[{}]", inet_ntop(AF_INET, &address, name.data(), name.size()));
}

// The path of an SMTP URL is the name for EHLO.
std::string WithNameForEhlo(std::string_view url) {
  static const std::string name = EncodeForUrl(NameForEhlo());
  return fmt::format("{}{}{}", url, url.ends_with('/') ? "" : "/", name);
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
  protocol_ = protocol;
  owes_login_ = !server.username.empty();
  const bool smtp = protocol == MailProtocol::kSmtp;
  Set(CURLOPT_URL,
      (smtp && endpoint.path == "/" ? WithNameForEhlo(server.url) : server.url).c_str());
  Set(CURLOPT_PROTOCOLS_STR, endpoint.scheme.c_str());
  Set(CURLOPT_PROXY, "");  // Whatever the environment says.
  Set(CURLOPT_NOSIGNAL, 1L);
  Set(CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  Set(CURLOPT_ERRORBUFFER, error_.data());
  Set(CURLOPT_DEBUGFUNCTION, &MailConnection::Overhear);
  Set(CURLOPT_DEBUGDATA, this);
  Set(CURLOPT_VERBOSE, 1L);
  Set(CURLOPT_PREREQFUNCTION, &MailConnection::AfterLogin);
  Set(CURLOPT_PREREQDATA, this);
  if (server.starttls == StartTls::kRequired ||
      (server.starttls == StartTls::kAuto && !endpoint.on_this_host)) {
    Set(CURLOPT_USE_SSL, static_cast<long>(CURLUSESSL_ALL));
  } else if (server.starttls == StartTls::kAuto && endpoint.scheme == "smtp" && owes_login_) {
    // A submission service offers AUTH only within TLS. Its certificate seldom names the loopback
    // address, and protects nothing where plain text would do.
    Set(CURLOPT_USE_SSL, static_cast<long>(CURLUSESSL_TRY));
    Set(CURLOPT_SSL_VERIFYPEER, 0L);
    Set(CURLOPT_SSL_VERIFYHOST, 0L);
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

CURLcode MailConnection::Perform() {
  const CURLcode code = curl_easy_perform(curl_.get());
  return code == CURLE_OK && owes_login_ ? CURLE_ABORTED_BY_CALLBACK : code;
}

CURLcode MailConnection::LogIn(Duration timeout) {
  Set(CURLOPT_CONNECT_ONLY, 1L);
  Set(CURLOPT_TIMEOUT_MS, static_cast<long>(timeout.count()));
  return Perform();
}

int MailConnection::Overhear(CURL* /*curl*/, curl_infotype type, char* bytes, std::size_t size,
                             MailConnection* self) {
  std::string_view line(bytes, size);
  if (type == CURLINFO_HEADER_IN && !self->quitting_) self->answer_ = Excerpt(line);
  if (type != CURLINFO_HEADER_OUT) return 0;
  if (self->protocol_ == MailProtocol::kImap) line.remove_prefix(line.find(' ') + 1);  // The tag.
  self->quitting_ = line.starts_with("QUIT");
  if (self->quitting_) return 0;
  self->command_ = line.substr(0, 4);
  self->answer_.clear();
  // libcurl fails if a login is refused, but carries on if it has tried none.
  if (line.starts_with("AUTH") || line.starts_with("LOGIN")) self->owes_login_ = false;
  return 0;
}

int MailConnection::AfterLogin(MailConnection* self, char* /*peer*/, char* /*own*/,
                               int /*peer_port*/, int /*own_port*/) {
  return self->owes_login_ ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
}

std::string MailConnection::Explain(CURLcode code) const {
  if (owes_login_ && (code == CURLE_ABORTED_BY_CALLBACK || code == CURLE_LOGIN_DENIED)) {
    return "the server offers no login that mailcell can use; set starttls = \"required\" if it "
           "wants TLS first, or remove username if it wants no login";
  }
  return error_.front() != '\0' ? error_.data() : curl_easy_strerror(code);
}

}  // namespace mailcell::host
