// Drafts and Sent, on a real Dovecot of the test's own. The tests look at its Maildir, not through
// the client that they test.

#include "approval/dispatch/imap.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <iostream>

#include "base/crypto.h"
#include "base/host/accounts.h"
#include "tests/support/reviewer.h"
#include "tests/system/dispatch/harness.h"

namespace mailcell::storage {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

// Debian 12 has Dovecot 2.3, and Debian 13 has 2.4, which renamed these settings.
constexpr const char* kDovecot23Config = R"(
ssl_cert = <{dir}/cert.pem
ssl_key = <{dir}/key.pem
mail_location = maildir:~/Maildir
passdb {{
  driver = static
  args = password=right-password
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={dir}/home
}}
)";
constexpr const char* kDovecot24Config = R"(dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
ssl_server_cert_file = {dir}/cert.pem
ssl_server_key_file = {dir}/key.pem
mail_driver = maildir
mail_path = ~/Maildir
passdb static {{
  password = right-password
}}
userdb static {{
  fields {{
    uid = {user}
    gid = {group}
    home = {dir}/home
  }}
}}
)";
constexpr const char* kDovecotConfig = R"(
base_dir = {dir}/run
state_dir = {dir}/state
log_path = {dir}/log
protocols = imap
listen = 127.0.0.1
default_login_user = {login_user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
auth_failure_delay = 0
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
)";

// "Entwürfe & Co", as IMAP and Maildir spell it.
constexpr const char* kDraftsOnDisk = "Entw&APw-rfe &- Co";

class Imap : public Executors {
 protected:
  Imap() {
    const std::string dir = site.Path("dovecot");
    const bool root = getuid() == 0;
    const std::string user = root ? "nobody" : host::UserName(getuid());
    const std::string group(Trim(Must(OutputOf({.argv = {"id", "-gn", user}}))));
    for (const char* folder : {"", "Sent", kDraftsOnDisk}) {
      for (const char* part : {"cur", "new", "tmp"})
        Must(MakeDirectories(fmt::format("{}/home/Maildir/.{}/{}", dir, folder, part)));
    }
    Must(OutputOf({.argv = {"chown", "-R", user, dir + "/home"}}));
    Must(OutputOf(
        {.argv = {"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                  "-nodes", "-subj", "/CN=imap", "-addext", "subjectAltName=IP:127.0.0.1",
                  "-keyout", dir + "/key.pem", "-out", dir + "/cert.pem"}}));
    const bool old =
        Must(OutputOf({.argv = {FindProgram("dovecot").value(), "--version"}})).starts_with("2.3");
    const std::string config = site.WriteFile(
        "dovecot/dovecot.conf",
        fmt::format(
            fmt::runtime(std::string(old ? kDovecot23Config : kDovecot24Config) + kDovecotConfig),
            fmt::arg("dir", dir), fmt::arg("user", user), fmt::arg("group", group),
            fmt::arg("login_user", root ? "dovenull" : user), fmt::arg("port", port),
            fmt::arg("tls_port", tls_port)));
    dovecot_.emplace(
        Must(Process::Start({.argv = {FindProgram("dovecot").value(), "-F", "-c", config},
                             .fds = {-1, 2, 2},
                             .own_process_group = true})));
    WaitFor("Dovecot", [&] {
      if (dovecot_->WaitUntil(Deadline())) throw std::runtime_error("Dovecot did not start");
      return ConnectToLoopback(port).valid();
    });
    site.WriteFile("pw", "right-password\n");
  }

  ~Imap() override {
    const std::vector<int> helpers = Descendants(dovecot_->pid());
    dovecot_.reset();
    for (const int helper : helpers) kill(helper, SIGKILL);
    if (HasFailure()) std::cerr << "Dovecot:\n" << ReadOrEmpty(site.Path("dovecot/log"));
  }

  void Configure(const std::string& url, const std::string& keys) {
    site.mailbox_keys = fmt::format(
        "[mailbox.imap]\nurl = '{}'\nusername = 'support'\npassword_file = 'pw'\ndrafts = "
        "'Entwürfe & Co'\n{}",
        url, keys);
  }
  static std::string Url(int to_port) { return fmt::format("imap://127.0.0.1:{}", to_port); }
  approval::dispatch::ImapSettings Settings() const {
    return {.server = {.url = Url(port), .username = "support", .password_file = site.Path("pw")}};
  }

  // A mail's flags are the end of its file's name.
  std::vector<std::string> Files(const std::string& folder) const {
    std::vector<std::string> files = Must(ListTree(site.Path("dovecot/home/Maildir/." + folder)));
    std::erase_if(files, [](const std::string& file) {
      return !Contains(file, "/cur/") && !Contains(file, "/new/");
    });
    return files;
  }

  void PutInSent(const std::string& mail) {
    const std::string name = NewId();
    const std::string written = site.WriteFile("dovecot/home/Maildir/.Sent/tmp/" + name, mail);
    ASSERT_EQ(rename(written.c_str(), site.Path("dovecot/home/Maildir/.Sent/new/" + name).c_str()),
              0);
  }

  // Relays to Dovecot, and hangs up in place of passing on bytes that hold `fatal`.
  host::Listener::Service Relay(const std::string& fatal) const {
    return [to_port = port, fatal](const Fd& client) {
      const Fd server = ConnectToLoopback(to_port);
      std::array<pollfd, 2> ends{{{client.get(), POLLIN}, {server.get(), POLLIN}}};
      while (poll(ends.data(), ends.size(), 60'000) > 0) {
        const bool from_client = ends[0].revents != 0;
        const std::string bytes = ReadSome(from_client ? client : server);
        if (bytes.empty() || Contains(bytes, fatal)) break;
        host::Say(from_client ? server : client, bytes);
      }
      return "";
    };
  }

  const int port = ReservePort();
  const int tls_port = ReservePort();

 private:
  std::optional<Process> dovecot_;
};

TEST_F(Imap, ASentReplyIsCopiedToSentAndAFailedCopyIsTriedAgain) {
  Configure(Url(port), "starttls = 'required'\nca_file = 'dovecot/cert.pem'\nwatch_sent = false");
  Start();
  const std::string copied = ApprovedReply();
  WaitFor("the copy", [&] { return Events(copied).back().starts_with("cop"); });
  ASSERT_THAT(Files("Sent"), ElementsAre(EndsWith(":2,S")));
  EXPECT_THAT(Sent(), ElementsAre(WithUnixLineEnds(Must(ReadFile(Files("Sent")[0])))));

  site.WriteFile("pw", "wrong-password\n");
  const std::string uncopied = ApprovedReply();
  WaitFor("the failure", [&] { return Events(uncopied).back() == "copy_failed"; });
  site.StopService(SIGTERM);
  EXPECT_EQ(Must(site.store().queue().Get(uncopied)).state, MessageState::kDone);
  EXPECT_THAT(site.ServiceLog() + site.Do({"audit"}), Not(HasSubstr("-password")));

  site.WriteFile("pw", "right-password\n");
  Start();
  WaitFor("the late copy", [&] { return Events(uncopied).back() == "copied"; });
  std::vector<std::string> copies;
  for (const std::string& file : Files("Sent"))
    copies.push_back(WithUnixLineEnds(Must(ReadFile(file))));
  EXPECT_THAT(copies, SizeIs(2));
  EXPECT_THAT(Sent(), testing::UnorderedElementsAreArray(copies));
}

TEST_F(Imap, ACopyWhoseAnswerIsLostIsNotMadeTwice) {
  const auto relay = Must(host::Listener::Start(Relay("Append completed")));
  Configure(Url(relay->port()), "watch_sent = false");
  Start();
  const std::string id = ApprovedReply();
  WaitFor("the copy", [&] { return Events(id).back() == "copied"; });
  EXPECT_THAT(Events(id), testing::Contains("copy_failed"));
  EXPECT_THAT(Files("Sent"), SizeIs(1));
}

TEST_F(Imap, G8_AColleaguesAnswerSinceTheLastPollStopsAnApprovedReply) {
  Configure(Url(port), "poll = '1h'");
  Start();
  WaitFor("the first poll",
          [&] { return Contains(ReadOrEmpty(site.Path("dovecot/log")), "body_bytes="); });
  const std::string request = MailAbout("Order");
  const std::string id = Drafted(request);
  PutInSent(fmt::format(
      "From: ann@shop.test\nTo: buyer@example.org\nIn-Reply-To: {}\n\nIt is on its way.\n",
      FieldOf(request, "Message-ID")));
  Must(DecideAs("bob", site.store().queue(), id, 1, decision::Approve{}));
  WaitFor("an end", [&] { return IsFinished(Must(site.store().queue().Get(id)).state); });
  EXPECT_THAT(Sent(), IsEmpty());
  EXPECT_THAT(Must(site.store().queue().Get(id)).notice, HasSubstr("ann@shop.test answered"));
}

TEST_F(Imap, AServerThatStaysAwayDelaysAReplyAWhileAndIsOnRecord) {
  Configure(Url(ReservePort()), "copy_to_sent = false");
  Start();
  const std::string id = ApprovedReply();
  site.WaitForState(id, MessageState::kDone);
  EXPECT_THAT(Events(id), testing::Contains("send_deferred").Times(4));
  EXPECT_THAT(Join(Events(id), " "), EndsWith("sending sent_folder_unread sent"));
}

TEST_F(Imap, AReplyCanBeFiledInDraftsInPlaceOfBeingSent) {
  Configure(fmt::format("imaps://127.0.0.1:{}", tls_port),
            "ca_file = 'dovecot/cert.pem'\ndeliver = 'drafts'");
  Start();
  const std::string id = Drafted();
  const std::string large = RandomBytes(3 << 20);
  Must(DecideAs("ann", site.store().queue(), id, 1,
                decision::Edit{.body = "Hello\n", .attach = {{"large.bin", large}}}));
  Must(DecideAs("ann", site.store().queue(), id, 2, decision::Approve{}));
  EXPECT_EQ(Ended(id).outcome, "filed in Entwürfe & Co, and not sent");
  site.StopService(SIGTERM);
  EXPECT_EQ(Events(id).back(), "filed_in_drafts");
  EXPECT_THAT(Must(site.store().queue().Get(id)).notice, HasSubstr("not sent"));
  ASSERT_THAT(Files(kDraftsOnDisk), ElementsAre(EndsWith(":2,DS")));
  EXPECT_GT(Must(ReadFile(Files(kDraftsOnDisk)[0])).size(), large.size() / 3 * 4);
  EXPECT_THAT(Files("Sent"), IsEmpty());
  EXPECT_THAT(Sent(), IsEmpty());
}

TEST_F(Imap, G8_AfterALostAnswerTheDraftIsLookedForAndNotFiledAgain) {
  const auto outcome_when_cut_at = [&](const std::string& fatal) {
    const auto relay = Must(host::Listener::Start(Relay(fatal)));
    Configure(Url(relay->port()), "deliver = 'drafts'\nwatch_sent = false");
    Start();
    const ProposalState state = Ended(ApprovedReply()).state;
    site.StopService(SIGTERM);
    return state;
  };
  EXPECT_EQ(outcome_when_cut_at("Append completed"), ProposalState::kDone);
  EXPECT_EQ(outcome_when_cut_at("MIME-Version"), ProposalState::kUnknown);
  EXPECT_THAT(Files(kDraftsOnDisk), SizeIs(1));
}

TEST_F(Imap, AColleaguesReplyInSentClosesTheDraftAndStaysUnread) {
  Configure(Url(port), "poll = '100ms'");
  Start();
  const std::string request = MailAbout("Order");
  const std::string id = Drafted(request);
  const std::string other = Drafted();
  PutInSent("From: ann@shop.test\nTo: bank@example.org\nSubject: Private\n\nNot for the queue.\n");
  PutInSent(
      fmt::format("From: ann@shop.test\nTo: buyer@example.org\nMessage-ID: "
                  "<a@shop.test>\nIn-Reply-To: {}\n\nmc OK it is on its way {{5}}\n",
                  FieldOf(request, "Message-ID")));
  EXPECT_THAT(site.WaitForState(id, MessageState::kClosed).notice, HasSubstr("ann@shop.test"));
  site.StopService(SIGTERM);
  EXPECT_EQ(Must(site.store().queue().Get(other)).state, MessageState::kPending);
  const std::vector<QueueRow> all = site.Messages();
  ASSERT_THAT(all, SizeIs(3));
  const auto answer =
      std::ranges::find(all, Origin::kOwn, [](const QueueRow& one) { return one.headers.origin; });
  ASSERT_NE(answer, all.end());
  EXPECT_THAT(Must(site.store().queue().RawMail(answer->id)), EndsWith("on its way {5}\r\n"));
  EXPECT_THAT(Files("Sent"), testing::Each(Not(EndsWith("S"))));
}

TEST_F(Imap, SentIsReadOnFromWhereItWasLeftAndAnewWhenItsUidsChange) {
  const intake::Intake intake(site.store().spool(), {{.address = "support@shop.test"}});
  std::size_t sessions = 0;
  // What was fetched, as Dovecot logs it when the session has ended.
  const auto read = [&] {
    Must(approval::dispatch::ReadSentFolder(site.store().outbox(), Settings(), intake, {}));
    ++sessions;
    std::vector<std::string> fetched;
    WaitFor("Dovecot's log", [&] {
      fetched.clear();
      const std::string log = Must(ReadFile(site.Path("dovecot/log")));
      for (const std::string_view line : Split(log, '\n')) {
        if (Contains(line, "body_bytes="))
          fetched.emplace_back(line.substr(line.find("hdr_count=")));
      }
      return fetched.size() == sessions;
    });
    return fetched.back();
  };
  const auto only_headers = [](int count, std::string_view headers) {
    return fmt::format("hdr_count={} hdr_bytes={} body_count=0 body_bytes=0", count,
                       headers.size());
  };
  EXPECT_EQ(read(), only_headers(0, ""));
  PutInSent("Subject: one\n\nbody\n");
  EXPECT_EQ(read(), only_headers(1, "Subject: one\r\n\r\n"));
  EXPECT_EQ(read(), only_headers(0, ""));
  PutInSent("Subject: another\n\nbody\n");
  EXPECT_EQ(read(), only_headers(1, "Subject: another\r\n\r\n"));
  Must(OutputOf({.argv = {"doveadm", "-c", site.Path("dovecot/dovecot.conf"), "mailbox", "update",
                          "-u", "support", "--uid-validity", "7", "Sent"}}));
  EXPECT_EQ(read(), only_headers(2, "Subject: one\r\n\r\nSubject: another\r\n\r\n"));
}

TEST_F(Imap, TheProbeNamesAMissingFolderAndAnUntrustedServer) {
  approval::dispatch::ImapSettings imap = Settings();
  Must(approval::dispatch::ProbeImap(imap));
  imap.sent = "Sent \"Items\"";
  EXPECT_THAT(ErrorOf(approval::dispatch::ProbeImap(imap)).message, HasSubstr("doesn't exist"));
  imap.server.starttls = host::StartTls::kRequired;
  EXPECT_THAT(ErrorOf(approval::dispatch::ProbeImap(imap)).message, HasSubstr("certificate"));
}

}  // namespace
}  // namespace mailcell::storage
