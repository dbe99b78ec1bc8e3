#include <algorithm>
#include <array>
#include <memory>

#include "approval/dispatch/transport.h"
#include "base/host/http.h"
#include "base/host/mail_connection.h"
#include "base/text.h"

namespace mailcell::approval::dispatch {
namespace {

// A server may take ten minutes over the final dot (RFC 5321, 4.5.3.2.6).
constexpr long kAnswerSeconds = 10 * 60;
constexpr long kTotalSeconds = 2 * kAnswerSeconds;
constexpr Duration kProbeTime = std::chrono::seconds(15);

// Whether a 5xx in answer to `command` would meet any mail of ours. That is the operator's to fix,
// and the reply can wait for it. Postfix holds back its objections to the client, its greeting and
// the sender until RCPT, and has no codes of their own for them.
bool IsAboutUs(std::string_view command, std::string_view answer) {
  if ((command != "RCPT" && command != "DATA") || answer.starts_with("53")) return true;
  const std::string_view status = answer.substr(std::min<std::size_t>(4, answer.size()));
  if (status.starts_with("5.1.1 ")) return false;  // No such recipient.
  // A policy that refuses us this recipient, as when we may not relay.
  if (command == "RCPT" && status.starts_with("5.7.")) return true;
  const auto names_us = [](std::string_view word) {
    return !Contains(word, "@") &&
           std::ranges::any_of(
               std::array{"helo", "ehlo", "client", "sender", "relay", "authenticat"},
               [&](const char* start) { return StartsWithIgnoreCase(word, start); });
  };
  return std::ranges::any_of(Split(status, ' '), names_us);
}

// One connection to the server.
class Session {
 public:
  Status Configure(const host::MailServer& server) {
    return connection_.Configure(server, host::MailProtocol::kSmtp);
  }

  Status Probe(const std::string& address) {
    connection_.Set(CURLOPT_NOBODY, 1L);
    connection_.Set(CURLOPT_TIMEOUT_MS, static_cast<long>(kProbeTime.count()));
    if (address.empty() || !IsAscii(address)) return Ask("NOOP");
    RETURN_IF_ERROR(Ask(fmt::format("MAIL FROM:<{}>", address)));
    return Refused() ? Status() : Ask(fmt::format("RCPT TO:<{}>", address));
  }

  SendResult Send(const OutgoingMail& mail) {
    const std::unique_ptr<curl_slist, void (*)(curl_slist*)> recipients(
        curl_slist_append(nullptr, fmt::format("<{}>", mail.to.wire()).c_str()),
        curl_slist_free_all);
    unsent_ = mail.wire;
    connection_.Set(CURLOPT_MAIL_FROM, fmt::format("<{}>", mail.from.wire()).c_str());
    connection_.Set(CURLOPT_MAIL_RCPT, recipients.get());
    connection_.Set(CURLOPT_UPLOAD, 1L);
    connection_.Set(CURLOPT_READDATA, this);
    connection_.Set(CURLOPT_READFUNCTION, &Session::Supply);
    connection_.Set(CURLOPT_SERVER_RESPONSE_TIMEOUT, kAnswerSeconds);
    connection_.Set(CURLOPT_TIMEOUT, kTotalSeconds);
    const CURLcode code = connection_.Perform();
    if (code == CURLE_OK) return {SendOutcome::kSent, connection_.answer()};

    // With all of the mail handed over, only the server's word can say that it was not taken.
    if (unsent_.empty() && !Refused()) {
      return {SendOutcome::kUnknown,
              fmt::format("the server did not answer the end of the reply, which may have gone out "
                          "({})",
                          Explain(code))};
    }
    const bool permanent = connection_.answer().starts_with('5') && !RefusedUs();
    return {permanent ? SendOutcome::kRefused : SendOutcome::kTryLater, Explain(code)};
  }

 private:
  // A refusal that will pass, or that concerns only this recipient, is no fault of the set-up.
  Status Ask(const std::string& command) {
    connection_.Set(CURLOPT_CUSTOMREQUEST, host::EncodeForUrl(command).c_str());
    const CURLcode code = connection_.Perform();
    const bool harmless =
        connection_.command() == command.substr(0, 4) && Refused() && !RefusedUs();
    return code == CURLE_OK || harmless ? Status() : Fail(Code::kFailed, "{}", Explain(code));
  }

  static std::size_t Supply(char* buffer, std::size_t /*one*/, std::size_t room, void* session) {
    std::string_view& unsent = static_cast<Session*>(session)->unsent_;
    const std::size_t size = unsent.copy(buffer, room);
    unsent.remove_prefix(size);
    return size;
  }

  bool Refused() const {
    return connection_.answer().starts_with('4') || connection_.answer().starts_with('5');
  }
  bool RefusedUs() const {
    return connection_.answer().starts_with('5') &&
           IsAboutUs(connection_.command(), connection_.answer());
  }

  std::string Explain(CURLcode code) const {
    if (Refused()) return "the server said: " + connection_.answer();
    return connection_.Explain(code);
  }

  std::string_view unsent_;
  host::MailConnection connection_;
};

}  // namespace

Status ProbeSmtp(const host::MailServer& server, const std::string& address) {
  Session session;
  RETURN_IF_ERROR(session.Configure(server));
  return session.Probe(address);
}

SendResult SendBySmtp(const host::MailServer& server, const OutgoingMail& mail) {
  Session session;
  if (const Status ready = session.Configure(server); !ready.ok()) {
    return {SendOutcome::kTryLater, ready.error().message};
  }
  return session.Send(mail);
}

}  // namespace mailcell::approval::dispatch
