// Sending, to real Postfix and to servers that fail in each possible way.

#include <csignal>

#include "approval/dispatch/transport.h"
#include "base/host/imap_session.h"
#include "base/text.h"
#include "tests/support/site.h"

namespace mailcell::storage {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kLogin = "username = 'mailcell'\npassword_file = 'pw'\n";

host::SendOutcome OutcomeAt(const std::string& url, const char* from, const char* to) {
  const approval::dispatch::OutgoingMail mail{mail::Address::Parse(from).value(),
                                              mail::Address::Parse(to).value(), MailAbout("Order")};
  return approval::dispatch::SendBySmtp({.url = url}, mail).outcome;
}

class Dispatch : public testing::Test {
 protected:
  // Returns the id of a message whose reply has been approved. Needs no cell.
  std::string Approved(std::string_view from = "buyer@example.org") {
    std::string id = site.Spool(MailAbout("Order", fmt::format("From: {}\r\n", from)));
    const TriageJob job = Must(site.store().jobs().ClaimJob(std::chrono::hours(1), 1)).value();
    Must(site.store().jobs().FinishJob(job.lease, {.draft = "Hello\n"}, {}));
    site.Do({"approve", id, "--revision", "1"});
    return id;
  }

  void Start(const std::string& reply_keys) {
    site.reply_keys = reply_keys + "\nretry_delay = '10ms'\n";
    site.WriteConfig();
    site.StartService("dispatch");
  }
  void Start(const ScriptedSmtpServer& server) { Start("smtp = '" + server.url() + "'"); }

  // Returns `id`.
  std::string WaitForProblem(const std::string& id, std::string_view part) {
    WaitFor(part, [&] { return Contains(Must(site.store().queue().Get(id)).problem, part); });
    return id;
  }

  // What doctor says of the way out for replies.
  std::string Diagnosis(const std::string& reply_keys) {
    site.WriteFile("doctor.toml",
                   "roles = ['dispatch']\nstate_dir = 'state'\n[[mailbox]]\naddress = "
                   "'support@shop.test'\n[reply]\n" +
                       reply_keys);
    return Must(RunCommand({.argv = {kProgram, "doctor", "--config", site.Path("doctor.toml")}}, "",
                           std::chrono::minutes(2)))
        .out;
  }

  // Postfix that takes mail only over TLS and after a login. Returns the keys for a client.
  std::string StartSubmissionServer(const std::string& starttls = "required") {
    Must(OutputOf(
        {.argv = {"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                  "-nodes", "-subj", "/CN=mx", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
                  site.Path("key.pem"), "-out", site.Path("cert.pem")}}));
    const Output added =
        Must(RunCommand({.argv = {FindProgram("saslpasswd2").value(), "-pc", "-f",
                                  site.Path("sasldb"), "-u", "mx.shop.test", "mailcell"}},
                        "right password", std::chrono::minutes(1)));
    EXPECT_TRUE(added.exit.succeeded()) << added.err;
    site.WriteFile("sasldb", Must(ReadFile(site.Path("sasldb"))));
    site.WriteFile(
        "postfix/etc/sasl/smtpd.conf",
        "pwcheck_method: auxprop\nauxprop_plugin: sasldb\nmech_list: PLAIN\nsasldb_path: " +
            site.Path("sasldb") + "\n");
    site.StartPostfix({"smtpd_milters =", "smtpd_tls_security_level = encrypt",
                       "smtpd_tls_cert_file = " + site.Path("cert.pem"),
                       "smtpd_tls_key_file = " + site.Path("key.pem"),
                       "smtpd_sasl_auth_enable = yes", "smtpd_sasl_local_domain = mx.shop.test",
                       "cyrus_sasl_config_path = " + site.Path("postfix/etc/sasl"),
                       "smtpd_helo_restrictions = reject_non_fqdn_helo_hostname",
                       "smtpd_relay_restrictions = permit_sasl_authenticated, reject"});
    return fmt::format("{}starttls = '{}'\n{}", site.reply_keys, starttls, kLogin);
  }

  Site site;
};

TEST_F(Dispatch, UsesStartTlsAndAuthAndWaitsOutAWrongPassword) {
  site.WriteFile("pw", "wrong password\n");
  Start(StartSubmissionServer() + "ca_file = 'cert.pem'");
  const std::string id = WaitForProblem(Approved(), "535");

  site.WriteFile("pw", "right password\r\n");
  site.WaitForState(id, MessageState::kDone);
  EXPECT_THAT(site.Delivered("example.org"), testing::ElementsAre(HasSubstr("with ESMTPSA")));
  EXPECT_THAT(site.ServiceLog() + site.Do({"audit"}), testing::Not(HasSubstr("password")));
}

TEST_F(Dispatch, LogsInToAStrictSubmissionServiceOnThisHostByDefault) {
  site.WriteFile("pw", "right password");
  const std::string anonymous = site.reply_keys;
  const std::string keys = StartSubmissionServer("auto");
  EXPECT_THAT(Diagnosis(keys), ContainsRegex("ok +reply"));
  EXPECT_THAT(Diagnosis(anonymous), ContainsRegex("fail +reply.*530 5.7.0"));
  EXPECT_THAT(Diagnosis(ReplaceAll(keys, "auto", "off")), ContainsRegex("fail +reply.*no login"));
  EXPECT_THAT(Diagnosis(ReplaceAll(keys, "'\nstarttls", "/short'\nstarttls")),
              ContainsRegex("fail +reply.*Helo command rejected"));

  Start(anonymous);
  const std::string id = WaitForProblem(Approved(), "530");
  site.StopService(SIGTERM);
  Start(keys);
  site.WaitForState(id, MessageState::kDone);
  EXPECT_THAT(site.Delivered("example.org"), testing::ElementsAre(HasSubstr("with ESMTPSA")));
}

TEST_F(Dispatch, SendsNothingWithoutTheLoginThatIsConfigured) {
  site.WriteFile("pw", "right password");
  site.StartPostfix({"smtpd_milters ="});
  Start(site.reply_keys + kLogin);
  WaitForProblem(Approved(), "offers no login");
  EXPECT_THAT(site.Delivered("example.org"), IsEmpty());
}

TEST_F(Dispatch, AnImapServerThatSkipsOrForbidsTheLoginIsAnError) {
  for (const std::string greeting : {"* PREAUTH as somebody\r\n", "* OK\r\n"}) {
    const auto server = Must(host::Listener::Start([&](const Fd& client) {
      host::Say(client, greeting);
      while (const auto line = host::ReadThrough(client, "\r\n")) {
        host::Say(client, fmt::format("* CAPABILITY IMAP4rev1 LOGINDISABLED\r\n{} OK\r\n",
                                      Split(*line, ' ').at(0)));
      }
      return "";
    }));
    const Status opened =
        host::ImapSession().Open({.url = "imap://" + server->authority(),
                                  .username = "support",
                                  .password_file = site.WriteFile("pw", "secret")});
    EXPECT_THAT(ErrorOf(opened).message, HasSubstr("offers no login")) << greeting;
  }
}

TEST_F(Dispatch, WaitsOutEachRefusalThatIsAboutUs) {
  const char* recipients =
      "smtpd_recipient_restrictions = check_recipient_access inline:{ denied@example.org=REJECT, "
      "{helo@example.org = 550 5.2.1 gone} }";
  site.StartPostfix(
      {"smtpd_milters =", "smtpd_helo_restrictions = reject_non_fqdn_helo_hostname",
       "smtpd_sender_restrictions = check_sender_access inline:{{banned@shop.test = 550 5.1.0 no}}",
       "smtpd_data_restrictions = check_helo_access inline:{ data.test=REJECT }",
       "smtpd_end_of_data_restrictions = check_helo_access inline:{ end.test=REJECT }",
       recipients});
  const auto outcome = [&](const char* path, const char* from = "support@shop.test",
                           const char* to = "buyer@example.org") {
    return OutcomeAt(fmt::format("smtp://127.0.0.1:{}{}", site.smtp_port(), path), from, to);
  };
  for (const char* path : {"/short", "/data.test", "/end.test"}) {
    EXPECT_EQ(outcome(path), host::SendOutcome::kTryLater) << path;
  }
  EXPECT_EQ(outcome("", "banned@shop.test"), host::SendOutcome::kTryLater);
  EXPECT_EQ(outcome("", "support@shop.test", "denied@example.org"), host::SendOutcome::kTryLater);
  EXPECT_EQ(outcome("", "support@shop.test", "helo@example.org"), host::SendOutcome::kRefused);
  EXPECT_EQ(outcome(""), host::SendOutcome::kSent);
  EXPECT_EQ(outcome("/"), host::SendOutcome::kSent);
}

TEST_F(Dispatch, GreetsWithAFullNameOrAnAddressOnAHostWithAShortName) {
  site.StartPostfix({"smtpd_milters =", "smtpd_helo_restrictions = reject_non_fqdn_helo_hostname"});
  for (const auto& [hosts, name] :
       {std::pair{"box", "from [127.0.1.1] "}, {"box.shop.test box", "from box.shop.test "}}) {
    site.on_host = {"unshare",
                    "--uts",
                    "--mount",
                    "sh",
                    "-c",
                    R"(hostname box && mount --bind "$0" /etc/hosts && exec "$@")",
                    site.WriteFile("hosts", fmt::format("127.0.1.1 {}\n", hosts))};
    Start(fmt::format("smtp = 'smtp://127.0.0.1:{}'", site.smtp_port()));
    site.WaitForState(Approved(), MessageState::kDone);
    site.StopService(SIGTERM);
    EXPECT_THAT(site.Delivered("example.org"), testing::Contains(HasSubstr(name)));
  }
}

TEST_F(Dispatch, SendsNothingToAServerThatItCannotVerify) {
  site.WriteFile("pw", "right password");
  Start(StartSubmissionServer());
  WaitForProblem(Approved(), "certificate");
  EXPECT_THAT(site.Delivered("example.org"), IsEmpty());
}

TEST_F(Dispatch, SendsNothingInTheClearWhenStartTlsIsRequired) {
  const ScriptedSmtpServer server({});
  Start("starttls = 'required'\nsmtp = '" + server.url() + "'");
  WaitForProblem(Approved(), "STARTTLS");
  site.StopService(SIGTERM);
  EXPECT_EQ(server.mails(), 0);
}

TEST_F(Dispatch, ARefusedRecipientFailsAndAnInternationalOneIsServed) {
  site.StartPostfix({"smtpd_milters ="});
  Start(site.reply_keys);
  const Ticket refused = site.WaitForState(Approved("buyer@elsewhere.test"), MessageState::kFailed);
  EXPECT_EQ(refused.reply->state, ProposalState::kFailed);
  EXPECT_THAT(refused.problem, HasSubstr("the server said: 550"));

  site.WaitForState(Approved("jörg@example.org"), MessageState::kDone);
  EXPECT_THAT(site.Delivered("example.org").at(0), HasSubstr("\nTo: jörg@example.org\n"));
}

TEST_F(Dispatch, TriesAgainAfterATemporaryRefusalButNotAfterAPermanentOne) {
  const ScriptedSmtpServer server({"451 later", "554 never"});
  Start(server);
  const std::string id = Approved();
  EXPECT_EQ(site.WaitForState(id, MessageState::kFailed).problem, "the server said: 554 never");
  EXPECT_EQ(server.mails(), 2);
  site.Do({"retry", id});
  site.WaitForState(id, MessageState::kDone);
  EXPECT_EQ(server.mails(), 3);
}

TEST_F(Dispatch, GivesUpOnAServerThatStaysAway) {
  Start(site.reply_keys + "attempts = 3");
  const Ticket message = site.WaitForState(Approved(), MessageState::kFailed);
  EXPECT_EQ(message.reply->state, ProposalState::kFailed);
  EXPECT_THAT(message.problem, HasSubstr("gave up after 3 attempts: Failed to connect"));
}

TEST_F(Dispatch, G8_ALostAnswerIsUnknownAndRepeatsOnlyOnAPersonsWord) {
  const ScriptedSmtpServer server({ScriptedSmtpServer::kHangUp});
  Start(server);
  const std::string id = Approved();
  EXPECT_EQ(site.WaitForState(id, MessageState::kFailed).reply->state, ProposalState::kUnknown);
  EXPECT_THAT(site.Do({"queue"}), HasSubstr("may have gone out"));
  EXPECT_EQ(site.Run({"retry", id}).exit.status, 1);
  EXPECT_EQ(server.mails(), 1);
  site.Do({"retry", id, "--send-again"});
  site.WaitForState(id, MessageState::kDone);
  EXPECT_EQ(server.mails(), 2);
}

TEST_F(Dispatch, G8_Kill9WhileSendingIsUnknownAndNotRepeated) {
  const ScriptedSmtpServer server({ScriptedSmtpServer::kStall});
  Start(server);
  const std::string id = Approved();
  WaitFor("the mail", [&] { return server.mails() == 1; });
  site.StopService(SIGKILL);
  site.StartService("dispatch");
  EXPECT_EQ(site.WaitForState(id, MessageState::kFailed).reply->state, ProposalState::kUnknown);
  site.StopService(SIGTERM);
  EXPECT_EQ(server.mails(), 1);
}

TEST_F(Dispatch, SendmailGetsAnExplicitRecipientAndItsExitIsRead) {
  const auto behave = [&](std::string_view how) {
    site.WriteFile("sendmail", fmt::format("#!/bin/sh\necho \"$@\" >>\"$0.calls\"\n{}\n", how),
                   0755);
  };
  Start("sendmail = 'sendmail'");
  const std::string id = WaitForProblem(Approved("-oQ/x@example.org"), "cannot run");
  behave("exit 67");
  EXPECT_EQ(site.WaitForState(id, MessageState::kFailed).reply->state, ProposalState::kFailed);
  for (const char* how : {"kill -9 $$", "exit 75", "exit 74", "exit 137"}) {
    behave(how);
    const Ticket message = site.WaitForState(Approved(), MessageState::kFailed);
    EXPECT_EQ(message.reply->state, ProposalState::kUnknown) << how;
  }
  EXPECT_EQ(Split(Must(ReadFile(site.Path("sendmail.calls"))), '\n').size(), 5);
  EXPECT_THAT(Must(ReadFile(site.Path("sendmail.calls"))),
              testing::StartsWith("-i -f support@shop.test -- -oQ/x@example.org\n"));
}

}  // namespace
}  // namespace mailcell::storage
