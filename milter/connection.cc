#include "milter/connection.h"

#include <netdb.h>

#include <algorithm>
#include <array>

#include "base/crypto.h"
#include "base/log.h"
#include "base/mail/subject.h"
#include "base/text.h"

namespace mailcell::milter {
namespace {

constexpr std::string_view kOurFields = "x-mailcell-";
// The MTA's own size limit comes long before; this one only bounds our memory.
constexpr std::size_t kMaxMessageBytes = 512 << 20;

}  // namespace

sfsistat Connection::Connect(const sockaddr* client) {
  std::array<char, NI_MAXHOST> host{};
  if (client != nullptr) {
    const socklen_t size =
        client->sa_family == AF_INET6 ? sizeof(sockaddr_in6) : sizeof(sockaddr_in);
    getnameinfo(client, size, host.data(), host.size(), nullptr, 0, NI_NUMERICHOST);
  }
  client_address_ = host.data();
  return SMFIS_CONTINUE;
}

sfsistat Connection::Helo(const char* name) {
  helo_ = mail::TidyHeaderText(name != nullptr ? name : "");
  tls_version_ = Macro("{tls_version}");
  return SMFIS_CONTINUE;
}

sfsistat Connection::From(std::string_view sender) {
  if (sender.starts_with('<') && sender.ends_with('>')) {
    sender = sender.substr(1, sender.size() - 2);
  }
  mail_ = {.sender = mail::TidyHeaderText(sender), .authenticated_as = Macro("{auth_authen}")};
  return SMFIS_CONTINUE;
}

// Always continues. Accepting would skip the recipients that follow, and Postfix strands mail
// from sendmail(1) if one of its recipients is deferred.
sfsistat Connection::To(const std::string& text) {
  ++mail_.all_recipients;
  if (!mail_.authenticated_as.empty()) mail_.answered.push_back(text);
  const storage::intake::Rcpt rcpt{text, RawMacro("{rcpt_addr}"), Macro("{rcpt_mailer}")};
  if (auto recipient = context_->intake->router().Recognise(rcpt, *context_->respell)) {
    mail_.recipients.push_back(*std::move(recipient));
  }
  return SMFIS_CONTINUE;
}

sfsistat Connection::Append(std::string_view bytes) {
  if (!mail_.unstorable.empty()) return SMFIS_CONTINUE;
  if (!mail_.pass) mail_.pass = context_->drain->Admit();
  if (mail_.IsOthers()) return SMFIS_CONTINUE;
  if (mail_.pass && mail_.raw.size() + bytes.size() <= kMaxMessageBytes) {
    mail_.raw += bytes;
    return SMFIS_CONTINUE;
  }
  if (mail_.recipients.empty()) {
    mail_.answered.clear();
    return SMFIS_CONTINUE;
  }
  mail_.unstorable = mail_.pass ? "the message is larger than " + FormatSize(kMaxMessageBytes)
                                : "the service is shutting down";
  mail_.raw = {};
  // Forged fields can be removed only at the end.
  return MayPassUnstored() ? SMFIS_CONTINUE : Defer(mail_.unstorable);
}

sfsistat Connection::Header(std::string_view name, std::string_view value) {
  if (StartsWithIgnoreCase(name, kOurFields)) ++mail_.forged[ToLower(name)];
  // Folds arrive as bare LF.
  return Append(fmt::format("{}:{}{}\r\n", name, exact_headers_ ? "" : " ",
                            ReplaceAll(ReplaceAll(value, "\r\n", "\n"), "\n", "\r\n")));
}

sfsistat Connection::EndOfHeader() {
  if (!mail_.answered.empty()) {
    const Result<bool> answers = context_->intake->IsAnswer(mail_.raw, mail_.answered);
    if (!answers.ok() || !*answers) mail_.answered.clear();
  }
  // Others' mail loses forged fields too, since an alias may yet lead it to a mailbox.
  if (mail_.IsOthers() && mail_.forged.empty()) return End(SMFIS_ACCEPT);
  return Append("\r\n");
}

sfsistat Connection::EndOfMessage() {
  const Deadline began = std::chrono::steady_clock::now();
  if (const sfsistat status = Append(""); status != SMFIS_CONTINUE) return status;
  if (!mail_.unstorable.empty()) return CannotStore(mail_.unstorable);
  const storage::Envelope envelope{.sender = mail_.sender,
                                   .client_address = client_address_,
                                   .helo = helo_,
                                   .tls_version = tls_version_,
                                   .authenticated_as = mail_.authenticated_as,
                                   .queue_id = Macro("i")};
  if (!mail_.answered.empty()) TakeColleaguesAnswer(envelope);
  // A colleague's mail to others never waits for us.
  if (mail_.recipients.empty()) return Deliver({});

  storage::SpoolTerms terms{.limits = context_->settings->spool};
  if (const std::optional<storage::GatePolicy> policy = Policy()) terms.gate = {NewId(), *policy};
  const Result<std::vector<storage::Spooled>> spooled = context_->intake->Admit(
      mail_.raw, storage::intake::FromMta{envelope, mail_.recipients, terms});
  if (!spooled.ok()) return CannotStore(spooled.error().message);
  std::vector<std::string> ids;
  for (const storage::Spooled& one : *spooled) ids.push_back(one.id);
  ++context_->stored;
  if (!terms.gate) return Deliver(ids);

  std::string().swap(mail_.raw);  // A hundred may wait at once.
  const Result<storage::GateDecision> decision =
      context_->gate->Await(*terms.gate, began + terms.gate->policy.deadline,
                            [this] { return smfi_progress(session_) == MI_SUCCESS; });
  if (decision.ok()) return Enforce(*decision, ids);
  // If it is to pass, the store should know, or it would record a rejection when the report comes.
  if (MayPassUnstored()) {
    const auto forced = context_->spool->DecideGate(*terms.gate, /*time_is_up=*/true);
    if (forced.ok()) return Enforce(**forced, ids);
  }
  return CannotStore(decision.error().message, ids);
}

std::string Connection::RawMacro(const char* name) const {
  const char* value = smfi_getsymval(session_, Mutable(name));
  return value != nullptr ? value : "";
}

std::string Connection::Macro(const char* name) const {
  return mail::TidyHeaderText(RawMacro(name));
}

std::optional<storage::GatePolicy> Connection::Policy() const {
  return PolicyFor(context_->intake->router(), mail_.recipients, mail_.all_recipients);
}

// Or a sender could open the gate by filling their share of the spool.
bool Connection::MayPassUnstored() const {
  const std::optional<storage::GatePolicy> policy = Policy();
  return context_->settings->when_down == WhenDown::kAccept &&
         (!policy || policy->on_deadline == storage::GateAction::kAccept);
}

void Connection::TakeColleaguesAnswer(const storage::Envelope& envelope) {
  const auto taken =
      context_->intake->Admit(mail_.raw, storage::intake::FromColleague{envelope, mail_.answered});
  if (!taken.ok()) {
    return Log("answer-not-noted",
               {{"queue_id", envelope.queue_id}, {"reason", taken.error().message}});
  }
  // A copy to the same mailbox is that answer, and no new request. But no login opens a gate.
  std::erase_if(mail_.recipients, [&](const storage::intake::Recipient& recipient) {
    const storage::intake::Mailbox& mailbox = *context_->intake->router().Route(recipient);
    return !mailbox.gate &&
           std::ranges::count(*taken, mailbox.address, &storage::Spooled::mailbox) > 0;
  });
}

sfsistat Connection::Enforce(const storage::GateDecision& decision,
                             const std::vector<std::string>& ids) {
  const std::string action(Name(decision.action));
  const std::string verdict(Name(decision.verdict));
  for (const std::string& id : ids) {
    Log("gated", {{"id", id},
                  {"queue_id", decision.queue_id},
                  {"verdict", verdict},
                  {"action", action},
                  {"reason", decision.late ? "deadline" : ""}});
  }
  if (decision.action == storage::GateAction::kReject) {
    return Refuse("550", "5.7.1",
                  decision.verdict == Verdict::kUnchecked
                      ? "Message refused: its content could not be checked"
                      : "Message refused: its content or an attachment is not allowed here");
  }
  if (decision.action == storage::GateAction::kDefer) {
    return Refuse("451", "4.7.1", "The message is still being checked, please try again later");
  }
  if (decision.action == storage::GateAction::kQuarantine) {
    // Sendmail keeps the reason, and mailcell-release knows our mail by it.
    std::string reason = fmt::format("mailcell: {} {}", verdict, Join(ids, " "));
    if (smfi_quarantine(session_, reason.data()) != MI_SUCCESS)
      return Defer("the MTA took no quarantine");
  }
  Fields fields{{"X-Mailcell-Verdict", verdict},
                {"X-Mailcell-Gate", action + (decision.late ? "; reason=deadline" : "")}};
  if (!decision.findings.empty())
    fields.emplace_back("X-Mailcell-Findings", Join(decision.findings, ", "));
  return Deliver(ids, std::move(fields));
}

// `ids` are given if only the gate's decision is missing.
sfsistat Connection::CannotStore(const std::string& reason, const std::vector<std::string>& ids) {
  if (!MayPassUnstored()) return Defer(reason);
  context_->NoteUnstored(context_->passed);
  Log("passed", {{"id", Join(ids, ",")}, {"queue_id", Macro("i")}, {"reason", reason}});
  if (!Policy()) return Deliver(ids);
  return Deliver(ids, {{"X-Mailcell-Verdict", std::string(Name(Verdict::kUnchecked))},
                       {"X-Mailcell-Gate", "accept; reason=unavailable"}});
}

sfsistat Connection::Deliver(const std::vector<std::string>& ids, Fields fields) {
  bool sent = true;
  for (const auto& [name, count] : mail_.forged) {
    // From the last, since Postfix renumbers after each removal and Sendmail does not.
    for (int index = count; index > 0; --index) {
      sent &= smfi_chgheader(session_, Mutable(name.c_str()), index, nullptr) == MI_SUCCESS;
    }
  }
  for (const std::string& id : ids) fields.emplace_back(storage::intake::kIdField, id);
  for (auto& [name, value] : fields) {
    if (exact_headers_) value.insert(0, " ");
    sent &= smfi_addheader(session_, Mutable(name), value.data()) == MI_SUCCESS;
  }
  return sent ? End(SMFIS_CONTINUE) : Defer("the MTA took no header change");
}

// The reason is for our log; the sender learns nothing about this host.
sfsistat Connection::Defer(std::string_view reason) {
  context_->NoteUnstored(context_->deferred);
  Log("deferred", {{"queue_id", Macro("i")}, {"reason", reason}});
  return Refuse("451", "4.3.0", "Cannot store the message now, please try again later");
}

sfsistat Connection::Refuse(const char* code, const char* status, const char* text) {
  smfi_setreply(session_, Mutable(code), Mutable(status), Mutable(text));
  return End(code[0] == '4' ? SMFIS_TEMPFAIL : SMFIS_REJECT);
}

sfsistat Connection::End(sfsistat status) {
  mail_ = {};
  return status;
}

}  // namespace mailcell::milter
