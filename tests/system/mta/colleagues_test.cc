// What a real MTA brings back to the queue: colleagues' replies, and bounces.
#include "base/mail/transfer_encoding.h"
#include "base/text.h"
#include "tests/support/site.h"

namespace mailcell::storage {
namespace {

using namespace std::literals;
using testing::HasSubstr;

class Colleagues : public testing::TestWithParam<Mta> {
 protected:
  Colleagues() {
    const Mta mta = GetParam();
    Must(RunCommand({.argv = {FindProgram("saslpasswd2").value(), "-pc", "-f", site.Path("sasldb"),
                              "-u", "mx.shop.test", "ann"}},
                    "password", 1min));
    const std::string sasl =
        "pwcheck_method: auxprop\nauxprop_plugin: sasldb\nmech_list: PLAIN\nsasldb_path: " +
        site.WriteFile("sasldb", Must(ReadFile(site.Path("sasldb"))),
                       mta == Mta::kPostfix ? 0644 : 0600) +
        "\n";
    if (mta == Mta::kPostfix) {
      site.WriteFile("postfix/etc/sasl/smtpd.conf", sasl);
      site.StartPostfix({"smtpd_sasl_auth_enable = yes", "smtpd_sasl_local_domain = mx.shop.test",
                         "cyrus_sasl_config_path = " + site.Path("postfix/etc/sasl")});
    } else {
      site.WriteFile("sendmail/root/usr/lib/sasl2/Sendmail.conf", sasl);
      site.StartMta(mta, {"define(`confAUTH_MECHANISMS', `PLAIN')dnl"});
    }
    site.StartService();
  }

  Ticket Waiting(const std::string& from) {
    return site.WaitForState(site.Spool(MailAbout("Order 48221", "From: " + from + "\r\n"), from),
                             MessageState::kPending);
  }

  enum class Login { kYes, kNo };
  void Answer(const Ticket& message, const std::vector<std::string>& to, Login login) {
    SmtpClient client(site.smtp_port());
    if (login == Login::kYes) {
      ASSERT_THAT(client.Say("AUTH PLAIN " + mail::EncodeBase64("\0ann\0password"sv)),
                  testing::StartsWith("235"));
    }
    const std::string mail = fmt::format(
        "From: ann@shop.test\r\nTo: {}\r\nSubject: Re: Order\r\nIn-Reply-To: {}\r\n\r\nIt left "
        "today.\r\n",
        to.front(), message.headers.message_id);
    ASSERT_THAT(client.Send(mail, to, "ann@shop.test"), testing::StartsWith("250"));
  }

  Site site;
};

INSTANTIATE_TEST_SUITE_P(On, Colleagues, kEachMta, NameOfMta);

TEST_P(Colleagues, AnAuthenticatedReplyToTheRequesterClosesTheDraft) {
  const Ticket message = Waiting("buyer@example.org");
  Answer(message, {"buyer@example.org"}, Login::kNo);
  Answer(message, {"other@example.org"}, Login::kYes);
  EXPECT_EQ(Must(site.store().queue().Get(message.id)).state, MessageState::kPending);
  EXPECT_EQ(site.Messages().size(), 1);

  Answer(message, {"buyer@example.org", "support@shop.test"}, Login::kYes);
  const Ticket closed = Must(site.store().queue().Get(message.id));
  EXPECT_EQ(closed.state, MessageState::kClosed);
  EXPECT_THAT(closed.notice, HasSubstr("ann@shop.test"));
  WaitFor("the thread", [&] { return !Must(site.store().jobs().Thread(message.id)).empty(); });
  const ThreadEntry answer = Must(site.store().jobs().Thread(message.id)).at(0);
  EXPECT_TRUE(answer.ours);
  EXPECT_THAT(answer.text, HasSubstr("It left today."));
  EXPECT_THAT(Must(site.store().queue().List()), testing::IsEmpty());
  EXPECT_EQ(site.Delivered("example.org").size(), 3);
}

TEST(Bounces, PostfixsOwnReopenTheMessageWithTheShippedSetting) {
  const std::string snippet = Must(ReadFile(MAILCELL_SOURCE_DIR "/configs/postfix/bounces.cf"));
  Site site;
  site.StartMta(Mta::kPostfix,
                {std::string(Split(snippet, '\n').back()), "smtpd_reject_unlisted_recipient = no",
                 "transport_maps = inline:{ {gone@example.org = error:5.1.1 no such user} }"});
  site.StartService();
  const std::string id = site.Spool(MailAbout("Order 48221", "From: gone@example.org\r\n"));
  site.WaitForState(id, MessageState::kPending);
  site.Do({"approve", id, "--revision", "1"});
  WaitFor("the bounce",
          [&] { return mailcell::Contains(Must(site.store().queue().Get(id)).notice, "bounced"); });
  EXPECT_EQ(Must(site.store().queue().Get(id)).state, MessageState::kPending);
}

TEST(Bounces, AnotherServersReopenTheMessage) {
  Site site;
  site.StartPostfix({"smtpd_reject_unlisted_recipient = no",
                     "transport_maps = inline:{ {gone@example.org = error:5.1.1 no such user} }"});
  site.StartService();
  const Ticket message = site.WaitForState(
      site.Spool(MailAbout("Order 48221", "From: gone@example.org\r\n")), MessageState::kPending);
  site.Do({"approve", message.id, "--revision", "1"});
  site.WaitForState(message.id, MessageState::kDone);
  // By default Postfix shows a milter none of its own bounces, so this one comes again as
  // another server's would.
  const std::string bounce = site.Delivered("shop.test").at(0);
  ASSERT_THAT(SmtpClient(site.smtp_port())
                  .Send(ReplaceAll(bounce.substr(bounce.find("Received:")), "\n", "\r\n"),
                        {"support@shop.test"}, ""),
              testing::StartsWith("250"));
  const Ticket reopened = site.WaitForState(message.id, MessageState::kPending);
  EXPECT_THAT(reopened.notice, HasSubstr("bounced"));
  EXPECT_EQ(reopened.revision, 2);
  EXPECT_EQ(reopened.reply->body, message.reply->body);
}

}  // namespace
}  // namespace mailcell::storage
