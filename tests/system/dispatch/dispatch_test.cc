// Sending, to real Postfix and to servers that fail in each possible way.

#include <csignal>

#include "base/text.h"
#include "tests/support/site.h"

namespace mailcell::storage {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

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

  // Postfix that takes mail only over TLS and after a login. Returns the keys for a client.
  std::string StartSubmissionServer() {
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
                       "smtpd_relay_restrictions = permit_sasl_authenticated, reject"});
    return site.reply_keys + "starttls = 'required'\nusername = 'mailcell'\npassword_file = 'pw'\n";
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
  behave("echo queue full >&2; exit 75");
  Start("sendmail = 'sendmail'");
  const std::string id = WaitForProblem(Approved("-oQ/x@example.org"), "status 75: queue full");
  behave("exit 67");
  EXPECT_EQ(site.WaitForState(id, MessageState::kFailed).reply->state, ProposalState::kFailed);
  behave("kill -9 $$");
  site.Do({"retry", id});
  EXPECT_EQ(site.WaitForState(id, MessageState::kFailed).reply->state, ProposalState::kUnknown);
  EXPECT_THAT(Must(ReadFile(site.Path("sendmail.calls"))),
              testing::StartsWith("-i -f support@shop.test -- -oQ/x@example.org\n"));
}

}  // namespace
}  // namespace mailcell::storage
