// What a real Postfix brings back to the queue: colleagues' replies, and bounces.
#include "base/mail/transfer_encoding.h"
#include "tests/system/site.h"

namespace mailcell {
namespace {

using namespace std::literals;
using testing::HasSubstr;

class Colleagues : public testing::Test {
 protected:
  Colleagues() {
    Must(MakeDirectories(site.Path("postfix/etc/sasl")));
    Must(RunCommand({.argv = {FindProgram("saslpasswd2").value(), "-pc", "-f", site.Path("sasldb"),
                              "-u", "mx.shop.test", "ann"}},
                    "password", 1min));
    site.WriteFile("sasldb", Must(ReadFile(site.Path("sasldb"))));
    site.WriteFile(
        "postfix/etc/sasl/smtpd.conf",
        "pwcheck_method: auxprop\nauxprop_plugin: sasldb\nmech_list: PLAIN\nsasldb_path: " +
            site.Path("sasldb") + "\n");
    site.StartPostfix({"smtpd_sasl_auth_enable = yes", "smtpd_sasl_local_domain = mx.shop.test",
                       "cyrus_sasl_config_path = " + site.Path("postfix/etc/sasl"),
                       "transport_maps = inline:{ {gone@example.org = error:5.1.1 no such user} }",
                       "smtpd_reject_unlisted_recipient = no"});
    site.StartService();
  }

  Message Waiting(const std::string& from) {
    return site.WaitForState(site.Spool(MailAbout("Order 48221", "From: " + from + "\r\n"), from),
                             MessageState::kPending);
  }

  enum class Login { kYes, kNo };
  void Answer(const Message& message, const std::vector<std::string>& to, Login login) {
    SmtpClient client(site.smtp_port());
    if (login == Login::kYes) {
      ASSERT_THAT(client.Say("AUTH PLAIN " + EncodeBase64("\0ann\0password"sv)),
                  testing::StartsWith("235"));
    }
    const std::string mail = fmt::format(
        "From: ann@shop.test\r\nTo: {}\r\nSubject: Re: Order\r\nIn-Reply-To: {}\r\n\r\nIt left "
        "today.\r\n",
        to.front(), message.heading.message_id);
    ASSERT_THAT(client.Send(mail, to, "ann@shop.test"), testing::StartsWith("250"));
  }

  Site site;
};

TEST_F(Colleagues, AnAuthenticatedReplyToTheRequesterClosesTheDraft) {
  const Message message = Waiting("buyer@example.org");
  Answer(message, {"buyer@example.org"}, Login::kNo);
  Answer(message, {"other@example.org"}, Login::kYes);
  EXPECT_EQ(Must(site.store().Get(message.id)).state, MessageState::kPending);
  EXPECT_EQ(site.Messages().size(), 1);

  Answer(message, {"buyer@example.org", "support@shop.test"}, Login::kYes);
  const Message closed = Must(site.store().Get(message.id));
  EXPECT_EQ(closed.state, MessageState::kClosed);
  EXPECT_THAT(closed.notice, HasSubstr("ann@shop.test"));
  WaitFor("the thread", [&] { return !Must(site.store().Thread(message.id)).empty(); });
  const ThreadEntry answer = Must(site.store().Thread(message.id)).at(0);
  EXPECT_TRUE(answer.ours);
  EXPECT_THAT(answer.text, HasSubstr("It left today."));
  EXPECT_THAT(Must(site.store().List()), testing::IsEmpty());
  EXPECT_EQ(site.Delivered("example.org").size(), 3);
}

TEST_F(Colleagues, ABounceReopensTheMessage) {
  const Message message = Waiting("gone@example.org");
  site.Do({"approve", message.id, "--revision", "1"});
  site.WaitForState(message.id, MessageState::kDone);
  // Postfix shows a milter none of the bounces that it writes itself, so this one comes again as
  // another server's would.
  const std::string bounce = site.Delivered("shop.test").at(0);
  ASSERT_THAT(SmtpClient(site.smtp_port())
                  .Send(ReplaceAll(bounce.substr(bounce.find("Received:")), "\n", "\r\n"),
                        {"support@shop.test"}, ""),
              testing::StartsWith("250"));
  const Message reopened = site.WaitForState(message.id, MessageState::kPending);
  EXPECT_THAT(reopened.notice, HasSubstr("bounced"));
  EXPECT_EQ(reopened.revision, 2);
  EXPECT_EQ(reopened.reply->body, message.reply->body);
}

}  // namespace
}  // namespace mailcell
