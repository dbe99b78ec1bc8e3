// Behind real OpenDKIM with OpenDMARC, and behind real rspamd, set up by the snippets of configs/.

#include <fcntl.h>
#include <sched.h>

#include <csignal>
#include <iostream>
#include <tuple>

#include "app/config/config.h"
#include "app/mta/advice.h"
#include "base/mail/header_block.h"
#include "base/text.h"
#include "tests/support/site.h"

namespace mailcell::storage {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// Addresses of the test's own loopback device. Only the second is in example.org's SPF record.
constexpr const char* kStranger = "192.0.2.1";
constexpr const char* kCustomersServer = "192.0.2.25";
constexpr const char* kFilterTree = MAILCELL_BUILD_DIR "/filters";

// While it lives, this process and its children have no network but a loopback of their own.
class PrivateNetwork {
 public:
  PrivateNetwork() {
    if (unshare(CLONE_NEWNET) != 0) throw std::runtime_error(SystemError("unshare").message);
    const std::string ip = FindProgram("ip").value();
    Must(OutputOf({.argv = {ip, "link", "set", "lo", "up"}}));
    for (const char* address : {kStranger, kCustomersServer}) {
      Must(OutputOf({.argv = {ip, "address", "add", address, "dev", "lo"}}));
    }
  }
  ~PrivateNetwork() { EXPECT_EQ(setns(before_.get(), CLONE_NEWNET), 0); }

 private:
  Fd before_ = Must(OpenFile("/proc/self/ns/net", O_RDONLY));
};

class Filters : public testing::TestWithParam<std::tuple<Mta, std::string>> {
 protected:
  explicit Filters(const std::vector<std::string>& opendmarc_settings = {}) {
    const Fd log = Must(OpenFile(site.Path("filters.log"), O_WRONLY | O_CREAT | O_APPEND, 0600));
    Command run{.argv = {MAILCELL_SOURCE_DIR "/tests/system/mta/run-filters", filter_, kFilterTree,
                         site.Path("filters")},
                .fds = {-1, log.get(), log.get()}};
    run.argv.insert(run.argv.end(), opendmarc_settings.begin(), opendmarc_settings.end());
    filters_.emplace(Must(Process::Start(run)));
    if (mta_ == Mta::kSendmail) site.socket = "inet:8894@127.0.0.1";
    site.more_tables = "[authentication]\ntrust = ['mx.shop.test']";
    site.StartMta(mta_, Snippet());
    for (const int port : filter_ == "rspamd" ? std::vector{11332} : std::vector{8891, 8893}) {
      WaitFor(filter_, [&] {
        if (filters_->WaitUntil(Deadline())) throw std::runtime_error(FilterLog());
        return Contains(Must(ReadFile("/proc/self/net/tcp")),
                        fmt::format(":{:04X} 00000000:0000 0A", port));
      });
    }
    site.StartService("milter,dispatch");
  }

  ~Filters() override {
    if (HasFailure()) std::cerr << "Filters:\n" << FilterLog();
  }

  std::string FilterLog() const { return ReadOrEmpty(site.Path("filters.log")); }

  std::vector<std::string> Snippet() const {
    const bool postfix = mta_ == Mta::kPostfix;
    const std::string shipped =
        Must(ReadFile(fmt::format("{}/configs/{}/{}.{}", MAILCELL_SOURCE_DIR, ToLower(Name(mta_)),
                                  filter_, postfix ? "cf" : "mc")));
    const std::string text = ReplaceAll(shipped, "unix:/run/mailcell/milter.sock", site.socket);
    const milter::MilterSettings milter{.socket =
                                            Must(milter::MilterSocket::Parse(site.socket, ""))};
    EXPECT_THAT(
        text, HasSubstr(postfix ? app::mta::PostfixEntry(milter, site.Path("postfix/queue")).text()
                                : app::mta::SendmailEntry(milter)));
    std::vector<std::string> lines;
    for (const std::string_view line : Split(text, '\n')) {
      if (!line.starts_with('#')) lines.emplace_back(line);
    }
    return lines;
  }

  // With no arguments it verifies.
  Output DkimTool(std::string_view mail, std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), {MAILCELL_SOURCE_DIR "/packaging/private-root", kFilterTree,
                                         site.Path("filters"), "/usr/sbin/opendkim-testmsg"});
    return Must(RunCommand({.argv = arguments}, mail, std::chrono::minutes(1)));
  }

  std::string Signed(const std::string& mail) const {
    const Output output = DkimTool(mail, {"-C", "-d", "example.org", "-s", "mail", "-k",
                                          site.Path("filters/example.org.key")});
    EXPECT_THAT(output.out, StartsWith("DKIM-Signature:")) << output.err;
    return output.out;
  }

  void ExpectSignatureHolds(const std::string& mail) const {
    const Output verified = DkimTool(mail);
    EXPECT_TRUE(verified.exit.succeeded() && verified.err.empty()) << verified.err << mail;
    EXPECT_THAT(DkimTool(mail + "Added\n").err, HasSubstr("Bad signature"));
  }

  QueueRow Receive(const std::string& mail, const char* client,
                   const std::string& sender = "buyer@example.org") {
    const std::size_t before = site.Messages().size();
    EXPECT_THAT(SmtpClient(site.smtp_port(), client).Send(mail, {"support@shop.test"}, sender),
                StartsWith("250"));
    return site.Messages().at(before);
  }

  // Fields at which a filter gives up.
  static std::vector<std::string> ConfusingFields() {
    const std::string from = "From: buyer@example.org";
    const std::string signature =
        from + "\r\nDKIM-Signature: v=1; a=rsa-sha256; d=example.org; s=mail; b=AA";
    const std::string line = std::string(900, 'x') + "\r\n ";
    const std::string blanks = std::string(900, ' ') + "\r\n ";
    return {from + " (",
            from + "\r\n" + from,
            "From: <buyer@example.org> \"",
            "From: [ <buyer@example.org>",
            "From: Doe, Jo <buyer@example.org>",
            "From: \")\" (a, b) <buyer@example.org>",
            "From: (\") \"a, b\" <buyer@example.org>",
            "From: (" + line + line + line + ") buyer@example.org",
            "From:" + blanks + blanks + blanks + "buyer@example.org",
            "From : buyer@example.org",
            signature,
            signature + "; h=from;;",
            signature + "; h=from; t=soon",
            signature + "; h=from; bh=AA; c=none; l=-1",
            from + "\r\nOdd;Name: x",
            from + "\r\nOdd\t: x",
            from + "\r\nOdd\x7F: x",
            from +
                "\r\n\xC3\x96"
                "dd: x"};
  }

  void ExpectNoForgeryVerifies() {
    // OpenDKIM leaves a field that it cannot parse, and OpenDMARC believes a DKIM pass.
    const std::string claims =
        "Authentication-Results: mx.shop.test; dkim=pass header.d=example.org\r\n"
        "Authentication-Results: mx.shop.test; dmarc=pass header.from=example.org; ; = broken\r\n";
    for (const std::string& fields : ConfusingFields()) {
      const std::string mail =
          claims + ReplaceAll(MailAbout("Forged"), "From: buyer@example.org", fields);
      const std::size_t before = site.Messages().size();
      if (!SmtpClient(site.smtp_port(), kStranger).Send(mail).starts_with("250")) continue;
      EXPECT_FALSE(site.Messages().at(before).headers.verified) << fields.substr(0, 160);
    }
  }

 private:
  PrivateNetwork network_;
  const Mta mta_ = std::get<Mta>(GetParam());
  const std::string filter_ = std::get<std::string>(GetParam());

 protected:
  Site site;

 private:
  std::optional<Process> filters_;
};

// OpenDMARC as it comes, which lets pass what it cannot judge. It also adds the job's id.
class LaxFilters : public Filters {
 protected:
  LaxFilters()
      : Filters(
            {"RequiredHeaders false", "RejectMultiValueFrom false", "AuthservIDWithJobID true"}) {}
};

std::string NameOfPair(const testing::TestParamInfo<Filters::ParamType>& test) {
  return fmt::format("{}_{}", Name(std::get<0>(test.param)), std::get<1>(test.param));
}

INSTANTIATE_TEST_SUITE_P(Behind, Filters,
                         testing::Combine(kEachMta,
                                          testing::Values<std::string>("opendkim", "rspamd")),
                         NameOfPair);
INSTANTIATE_TEST_SUITE_P(Behind, LaxFilters,
                         testing::Combine(kEachMta, testing::Values<std::string>("opendkim")),
                         NameOfPair);

TEST_P(LaxFilters, AJobIdIsReadAndAHeaderThatConfusesThemVerifiesNobody) {
  const QueueRow genuine = Receive(Signed(MailAbout("Signed")), kStranger);
  EXPECT_THAT(site.Do({"show", genuine.id, "--raw"}),
              HasSubstr("mx.shop.test/" + genuine.envelope.queue_id + "; dmarc=pass"));
  EXPECT_TRUE(genuine.headers.verified);
  ExpectNoForgeryVerifies();
}

TEST_P(Filters, ASubdomainIsVerifiedAndAHeaderThatConfusesThemIsNot) {
  for (const char* from : {"buyer@billing.example.org", "\"Doe, Jo (Acme)\" <buyer@example.org>"}) {
    const std::string mail = Signed(MailAbout("Signed", fmt::format("From: {}\r\n", from)));
    EXPECT_TRUE(Receive(mail, kStranger).headers.verified) << from;
  }
  ExpectNoForgeryVerifies();
  // Nor does another reader of the mailbox get to see a pass for a From that was never judged.
  for (const std::string& mail : site.Delivered("shop.test")) {
    if (!Contains(mail, "From: buyer@example.org (\n")) continue;
    EXPECT_THAT(mail, testing::Not(HasSubstr("mx.shop.test; dmarc=pass header.from")));
  }
}

TEST_P(Filters, G1_ASignatureOutlivesOurStampAndOurRepliesAreSigned) {
  const QueueRow message =
      Receive("X-Mailcell-Verdict: forged\r\n" + Signed(MailAbout("Signed")), kStranger);
  EXPECT_TRUE(message.headers.verified);
  const std::string delivered = site.Delivered("shop.test").at(0);
  EXPECT_EQ(mail::HeaderBlock::Parse(delivered).First("X-Mailcell-Id"), message.id);
  ExpectSignatureHolds(delivered);

  const auto reply = [&] {
    const TriageJob job = Must(site.store().jobs().ClaimJob(std::chrono::hours(1), 1)).value();
    Must(site.store().jobs().FinishJob(job.lease, {.draft = "Grüße\n.\nThe Shop\n"}, {}));
    const std::string id = site.Messages().back().id;
    site.Do({"approve", id, "--revision", "1"});
    site.WaitForState(id, MessageState::kDone);
  };
  reply();
  site.StopService(SIGTERM);
  site.reply_keys = fmt::format("sendmail = '{}'", site.Sendmail());
  site.WriteConfig();
  site.StartService("milter,dispatch");
  Receive(MailAbout("Second"), kStranger);
  reply();

  const std::vector<std::string> replies = site.Delivered("example.org");
  EXPECT_EQ(replies.size(), 2);
  for (const std::string& sent : replies) {
    EXPECT_THAT(std::string(mail::HeaderBlock::Parse(sent).First("DKIM-Signature")),
                HasSubstr("d=shop.test"));
    ExpectSignatureHolds(sent);
  }
}

TEST_P(Filters, AForgedResultVerifiesNobody) {
  EXPECT_TRUE(Receive(MailAbout("By SPF"), kCustomersServer).headers.verified);
  EXPECT_FALSE(Receive(Signed(MailAbout("Altered")) + "Pay me.\r\n", kStranger).headers.verified);

  const std::vector<std::string> claims{
      "Authentication-Results: mx.shop.test; dmarc=pass header.from=DOMAIN\r\n",
      "authentication-results: MX.Shop.Test 1; dmarc=pass header.from=DOMAIN\r\n",
      "Authentication-Results: (a) \"mx.shop.test\";\r\n\tdmarc=pass header.from=DOMAIN\r\n",
      "Authentication-Results: mx.shop.test; dmarc=pass header.from=DOMAIN; ; = broken\r\n",
      "Authentication-Results : mx.shop.test; dmarc=pass header.from=DOMAIN\r\n",
      "Authentication-Results: mx.shop.test; dkim=pass header.d=DOMAIN\r\n",
      "Authentication-Results: mx.shop.test/1A2B; dkim=pass header.d=DOMAIN\r\n",
      "Authentication-Results: mx.shop.test; spf=pass smtp.mailfrom=buyer@DOMAIN\r\n",
      "Received-SPF: pass (mx.shop.test) identity=mailfrom; envelope-from=buyer@DOMAIN\r\n"};
  std::vector<std::string> forgeries = claims;
  forgeries.push_back(Join(claims, "") + Join(claims, ""));
  // The second domain has no DMARC record, and the second client is one that filters trust.
  for (const std::string domain : {"example.org", "example.net"}) {
    for (const char* client : {kStranger, "127.0.0.1"}) {
      for (const std::string& forgery : forgeries) {
        const std::string fields = ReplaceAll(forgery + "From: buyer@DOMAIN\r\n", "DOMAIN", domain);
        // From this host itself, SPF may really pass, so the envelope names another domain.
        const std::string sender = client == kStranger ? "buyer@" + domain : "www-data@shop.test";
        EXPECT_FALSE(Receive(MailAbout("Forged", fields), client, sender).headers.verified)
            << "from " << client << ":\n"
            << fields;
      }
    }
  }
}

}  // namespace
}  // namespace mailcell::storage
