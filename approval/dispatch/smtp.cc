#include <memory>

#include "approval/dispatch/transport.h"
#include "base/host/mail_connection.h"

namespace mailcell::approval::dispatch {
namespace {

// A server may take ten minutes over the final dot (RFC 5321, 4.5.3.2.6).
constexpr long kAnswerSeconds = 10 * 60;
constexpr long kTotalSeconds = 2 * kAnswerSeconds;
constexpr Duration kProbeTime = std::chrono::seconds(15);

// One connection to the server.
class Session {
 public:
  Status Configure(const host::MailServer& server) {
    RETURN_IF_ERROR(connection_.Configure(server, host::MailProtocol::kSmtp));
    connection_.Set(CURLOPT_HEADERDATA, this);
    connection_.Set(CURLOPT_HEADERFUNCTION, &Session::NoteReply);
    return {};
  }

  Status Probe() {
    const CURLcode code = connection_.LogIn(kProbeTime);
    return code == CURLE_OK ? Status() : Fail(Code::kFailed, "{}", Explain(code));
  }

  SendResult Send(const OutgoingMail& mail) {
    const std::unique_ptr<curl_slist, void (*)(curl_slist*)> recipients(
        curl_slist_append(nullptr, fmt::format("<{}>", mail.to.text()).c_str()),
        curl_slist_free_all);
    unsent_ = mail.wire;
    connection_.Set(CURLOPT_MAIL_FROM, fmt::format("<{}>", mail.from.text()).c_str());
    connection_.Set(CURLOPT_MAIL_RCPT, recipients.get());
    connection_.Set(CURLOPT_UPLOAD, 1L);
    connection_.Set(CURLOPT_READDATA, this);
    connection_.Set(CURLOPT_READFUNCTION, &Session::Supply);
    connection_.Set(CURLOPT_SERVER_RESPONSE_TIMEOUT, kAnswerSeconds);
    connection_.Set(CURLOPT_TIMEOUT, kTotalSeconds);
    const CURLcode code = curl_easy_perform(connection_.handle());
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
  static std::size_t NoteReply(char* bytes, std::size_t /*one*/, std::size_t size, void* session) {
    const std::string_view line = Trim(std::string_view(bytes, size));
    // libcurl passes on the answer to its QUIT too.
    if (!line.starts_with("221")) {
      static_cast<Session*>(session)->last_reply_ = host::Excerpt(line);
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
    return connection_.Explain(code);
  }

  std::string last_reply_;
  std::string_view unsent_;
  // Last, so that it goes first: closing the connection still calls NoteReply.
  host::MailConnection connection_;
};

}  // namespace

Status ProbeSmtp(const host::MailServer& server) {
  Session session;
  RETURN_IF_ERROR(session.Configure(server));
  return session.Probe();
}

SendResult SendBySmtp(const host::MailServer& server, const OutgoingMail& mail) {
  Session session;
  if (const Status ready = session.Configure(server); !ready.ok()) {
    return {SendOutcome::kTryLater, ready.error().message};
  }
  return session.Send(mail);
}

}  // namespace mailcell::approval::dispatch
