#include <array>
#include <memory>

#include <curl/curl.h>

#include "approval/transport.h"
#include "base/http.h"
#include "base/secret.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell {
namespace {

constexpr long kConnectSeconds = 30;
// A server may take ten minutes over the final dot (RFC 5321, 4.5.3.2.6).
constexpr long kAnswerSeconds = 10 * 60;
constexpr long kTotalSeconds = 2 * kAnswerSeconds;
constexpr long kProbeSeconds = 15;
constexpr std::size_t kMaxReplyBytes = 400;

Result<Endpoint> ParseUrl(const std::string& url) {
  if (Contains(url, "@")) {
    return Fail(Code::kUsage, "the URL holds a login; use username and password_file instead");
  }
  ASSIGN_OR_RETURN(Endpoint server, ParseEndpoint(url));
  if (server.scheme != "smtp" && server.scheme != "smtps") {
    return Fail(Code::kUsage, R"("{}" is not like "smtp://host:587" or "smtps://host:465")", url);
  }
  return server;
}

// One connection to the server.
class Session {
 public:
  Status Configure(const SmtpSettings& settings) {
    ASSIGN_OR_RETURN(const Endpoint server, ParseUrl(settings.url));
    if (!curl_) return Fail(Code::kFailed, "cannot start libcurl");
    Set(CURLOPT_URL, settings.url.c_str());
    Set(CURLOPT_PROTOCOLS_STR, "smtp,smtps");
    Set(CURLOPT_PROXY, "");  // Whatever the environment says.
    Set(CURLOPT_NOSIGNAL, 1L);
    Set(CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
    Set(CURLOPT_ERRORBUFFER, error_.data());
    Set(CURLOPT_HEADERDATA, this);
    Set(CURLOPT_HEADERFUNCTION, &Session::NoteReply);
    if (settings.starttls == StartTls::kRequired ||
        (settings.starttls == StartTls::kAuto && !server.on_this_host)) {
      Set(CURLOPT_USE_SSL, static_cast<long>(CURLUSESSL_ALL));
    }
    if (!settings.ca_file.empty()) {
      Set(CURLOPT_CAINFO, settings.ca_file.c_str());
      Set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    }
    if (!settings.username.empty()) {
      ASSIGN_OR_RETURN(const std::string password, ReadSecret(settings.password_file));
      Set(CURLOPT_USERNAME, settings.username.c_str());
      Set(CURLOPT_PASSWORD, password.c_str());
    }
    return {};
  }

  Status Probe() {
    Set(CURLOPT_CONNECT_ONLY, 1L);
    Set(CURLOPT_TIMEOUT, kProbeSeconds);
    const CURLcode code = curl_easy_perform(curl_.get());
    return code == CURLE_OK ? Status() : Fail(Code::kFailed, "{}", Explain(code));
  }

  SendResult Send(const OutgoingMail& mail) {
    const std::unique_ptr<curl_slist, void (*)(curl_slist*)> recipients(
        curl_slist_append(nullptr, fmt::format("<{}>", mail.to.text()).c_str()),
        curl_slist_free_all);
    unsent_ = mail.wire;
    Set(CURLOPT_MAIL_FROM, fmt::format("<{}>", mail.from.text()).c_str());
    Set(CURLOPT_MAIL_RCPT, recipients.get());
    Set(CURLOPT_UPLOAD, 1L);
    Set(CURLOPT_READDATA, this);
    Set(CURLOPT_READFUNCTION, &Session::Supply);
    Set(CURLOPT_SERVER_RESPONSE_TIMEOUT, kAnswerSeconds);
    Set(CURLOPT_TIMEOUT, kTotalSeconds);
    const CURLcode code = curl_easy_perform(curl_.get());
    if (code == CURLE_OK) return {SendOutcome::kSent, last_reply_};

    // With all of the mail handed over, only the server's word can say that it was not taken.
    if (unsent_.empty() && !Refused()) {
      return {SendOutcome::kUnknown,
              fmt::format("the server did not answer the end of the reply, which may have gone out "
                          "({})",
                          Explain(code))};
    }
    // A refused login or TLS is the operator's to fix, and the reply can wait for that.
    const bool about_this_mail = code == CURLE_SEND_ERROR || unsent_.empty();
    const bool permanent = about_this_mail && last_reply_.starts_with('5');
    return {permanent ? SendOutcome::kRefused : SendOutcome::kTryLater, Explain(code)};
  }

 private:
  template <typename Value>
  void Set(CURLoption option, Value value) {
    curl_easy_setopt(curl_.get(), option, value);
  }

  static std::size_t NoteReply(char* bytes, std::size_t /*one*/, std::size_t size, void* session) {
    const std::string_view line = Trim(std::string_view(bytes, size));
    // libcurl passes on the answer to its QUIT too.
    if (!line.starts_with("221")) {
      static_cast<Session*>(session)->last_reply_ = RepairUtf8(line.substr(0, kMaxReplyBytes));
    }
    return size;
  }

  static std::size_t Supply(char* buffer, std::size_t /*one*/, std::size_t room, void* session) {
    std::string_view& unsent = static_cast<Session*>(session)->unsent_;
    const std::size_t size = unsent.copy(buffer, room);
    unsent.remove_prefix(size);
    return size;
  }

  bool Refused() const { return last_reply_.starts_with('4') || last_reply_.starts_with('5'); }

  std::string Explain(CURLcode code) const {
    if (Refused()) return "the server said: " + last_reply_;
    return error_.front() != '\0' ? error_.data() : curl_easy_strerror(code);
  }

  std::array<char, CURL_ERROR_SIZE> error_{};
  std::string last_reply_;
  std::string_view unsent_;
  // Last, so that it goes first: closing the connection still calls NoteReply.
  std::unique_ptr<CURL, void (*)(CURL*)> curl_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace

Status CheckSmtpSettings(const SmtpSettings& settings) {
  ASSIGN_OR_RETURN(const Endpoint server, ParseUrl(settings.url));
  if (settings.username.empty() != settings.password_file.empty()) {
    return Fail(Code::kUsage, "a login needs both username and password_file");
  }
  if (!settings.username.empty() && settings.starttls == StartTls::kOff &&
      server.scheme != "smtps" && !server.on_this_host) {
    return Fail(Code::kUsage,
                "with starttls off, the password would cross the network unencrypted");
  }
  return {};
}

Status ProbeSmtp(const SmtpSettings& settings) {
  Session session;
  RETURN_IF_ERROR(session.Configure(settings));
  return session.Probe();
}

SendResult SendBySmtp(const SmtpSettings& settings, const OutgoingMail& mail) {
  Session session;
  if (const Status ready = session.Configure(settings); !ready.ok()) {
    return {SendOutcome::kTryLater, ready.error().message};
  }
  return session.Send(mail);
}

}  // namespace mailcell
