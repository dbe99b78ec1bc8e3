#include "tests/system/dispatch/harness.h"

#include <fcntl.h>
#include <sys/socket.h>

#include <algorithm>

#include "app/config/config.h"
#include "base/mail/header_block.h"
#include "base/mail/transfer_encoding.h"
#include "tests/support/reviewer.h"

namespace mailcell {

std::string ReadSome(const Fd& socket) {
  std::string bytes(64 << 10, '\0');
  bytes.resize(static_cast<std::size_t>(
      std::max<ssize_t>(0, recv(socket.get(), bytes.data(), bytes.size(), 0))));
  return bytes;
}

std::string HttpAnswer(int status, std::string_view fields) {
  return fmt::format("HTTP/1.1 {} Status\r\n{}Content-Length: 0\r\n\r\n", status, fields);
}

std::string FieldOf(std::string_view message, std::string_view name) {
  return std::string(mail::HeaderBlock::Parse(message).First(name));
}

std::string BodyOf(std::string_view message) {
  return std::string(message.substr(mail::HeaderBlock::Parse(message).size()));
}

Webhook::Webhook(std::vector<std::string> answers) {
  server_ = Must(host::Listener::Start([this, script = std::move(answers)](const Fd& connection) {
    std::string request = host::ReadHttpRequest(connection);
    const std::scoped_lock lock(mutex_);
    host::Say(connection,
              requests_.size() < script.size() ? script[requests_.size()] : HttpAnswer(200));
    requests_.push_back(std::move(request));
    return "";
  }));
}

std::string Webhook::url() const {
  return fmt::format("http://{}/hidden-path", server_->authority());
}

std::vector<std::string> Webhook::requests() {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

Executors::Executors() {
  site.WriteFile("secret", "whsec_" + mail::EncodeBase64(kWebhookKey) + "\r\n");
  site.WriteFile(
      "sendmail",
      "#!/bin/sh\ncd \"${0%/*}\" && mkdir -p sent && cat >\"mail.$$\" && mv \"mail.$$\" sent\n",
      0755);
  site.reply_keys = "sendmail = 'sendmail'\nretry_delay = '10ms'\n";
}

void Executors::Declare(const std::string& executor) {
  site.more_tables =
      "[[action]]\nname = 'act'\nargs.note = { type = 'string' }\nneeds_verified_sender = false\n" +
      executor + '\n';
  site.WriteConfig();
}

std::string Executors::WebhookKeys(const std::string& url) {
  return fmt::format("webhook = '{}'\nsecret_file = 'secret'\n", url);
}

void Executors::Start() {
  site.WriteConfig();
  site.StartService("dispatch");
}

Process Executors::StartSecondDispatcher() {
  const Fd log = Must(OpenFile(site.Path("second.log"), O_WRONLY | O_CREAT | O_TRUNC, 0600));
  Process second = Must(Process::Start(
      {.argv = {kProgram, "serve", "--role", "dispatch", "--config", site.Path("mailcell.toml")},
       .fds = {-1, log.get(), log.get()}}));
  WaitFor("the second dispatcher",
          [&] { return Contains(ReadOrEmpty(site.Path("second.log")), "ready\n"); });
  return second;
}

std::string Executors::Drafted(const std::string& mail) {
  std::string id = site.Spool(mail);
  const storage::TriageJob job =
      Must(site.store().jobs().ClaimJob(std::chrono::hours(1), 1, id)).value();
  Must(site.store().jobs().FinishJob(job.lease, {.draft = "Hello\n"}, {}));
  return id;
}

std::string Executors::Proposed(const std::string& mail, const std::string& note) {
  std::string id = site.Spool(mail);
  const storage::TriageJob job =
      Must(site.store().jobs().ClaimJob(std::chrono::hours(1), 1, id)).value();
  const storage::VettedAction action = Must(storage::lookup::VetAction(
      Must(app::LoadConfig(site.Path("mailcell.toml"))).triage.actions, {"act", {{"note", note}}},
      job.message.headers.requester, DeadlineAfter(std::chrono::minutes(1))));
  Must(site.store().jobs().FinishJob(job.lease, {.draft = "Hello\n", .actions = {action}}, {}));
  return id;
}

std::string Executors::ApprovedReply() {
  return Must(DecideAs("ann", site.store().queue(), Drafted(), 1, decision::Approve{})).id;
}

std::string Executors::ApprovedAction() {
  return Must(DecideAs("ann", site.store().queue(), Proposed(), 1, decision::Approve{"act"})).id;
}

storage::Proposal Executors::Ended(const std::string& id) {
  storage::Proposal first;
  WaitFor("the outcome", [&] {
    first = Must(site.store().queue().Get(id)).proposals().at(0);
    return first.state != storage::ProposalState::kApproved &&
           first.state != storage::ProposalState::kExecuting;
  });
  return first;
}

std::vector<std::string> Executors::Events(const std::string& id) {
  std::vector<std::string> events;
  for (const storage::AuditEntry& entry : Must(site.store().audit().Entries(id)))
    events.push_back(entry.event);
  return events;
}

std::string Executors::Fault() {
  site.WriteConfig();
  return ErrorOf(app::LoadConfig(site.Path("mailcell.toml"))).message;
}

std::vector<std::string> Executors::Sent() const {
  std::vector<std::string> mails;
  if (!Exists(site.Path("sent"))) return mails;
  for (const std::string& file : Must(ListTree(site.Path("sent"))))
    mails.push_back(Must(ReadFile(file)));
  return mails;
}

}  // namespace mailcell
