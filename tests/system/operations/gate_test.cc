// Gate mode behind each real MTA, with real cells.

#include <csignal>
#include <future>

#include "tests/support/mail.h"
#include "tests/support/mock_model.h"

namespace mailcell::storage {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

class GateMode : public testing::TestWithParam<Mta> {
 protected:
  void Start(const std::string& gate_keys, const std::string& roles = "milter,triage",
             const std::vector<std::string>& mta_settings = {}) {
    site.mailbox_keys = "[mailbox.gate]\n" + gate_keys;
    site.StartMta(GetParam(), mta_settings);
    site.StartService(roles);
  }

  std::string Send(const std::string& mail,
                   const std::vector<std::string>& to = {"support@shop.test"}) const {
    return SmtpClient(site.smtp_port()).Send(mail, to);
  }

  Output Release(const std::vector<std::string>& arguments) {
    return site.Run(arguments, {}, site.WithMta());
  }

  Site site;
};

INSTANTIATE_TEST_SUITE_P(With, GateMode, kEachMta, NameOfMta);

TEST_P(GateMode, AcceptsCleanMailWithItsVerdictAndRejectsDangerousMailWithoutADraft) {
  Start("dangerous = 'reject'");
  EXPECT_THAT(Send(DangerousMail()), StartsWith("550 5.7.1"));
  ASSERT_THAT(Send(MailAbout("Order", "X-Mailcell-Gate: forged\r\n")), StartsWith("250"));
  const std::vector<std::string> delivered = site.Delivered("shop.test");
  ASSERT_THAT(delivered, SizeIs(1));
  EXPECT_THAT(FieldsIn(delivered[0], "X-Mailcell-Verdict"), ElementsAre("clean"));
  EXPECT_THAT(FieldsIn(delivered[0], "X-Mailcell-Gate"), ElementsAre("accept"));
  EXPECT_TRUE(
      site.WaitForState(FieldsIn(delivered[0], "X-Mailcell-Id").at(0), MessageState::kPending)
          .reply);

  const QueueRow rejected = site.Messages().at(0);
  EXPECT_EQ(rejected.state, MessageState::kRejected);
  EXPECT_EQ(rejected.revision, 0);
  EXPECT_THAT(site.Do({"show", rejected.id}), HasSubstr("rejected as dangerous"));
  EXPECT_THAT(site.ServiceLog(),
              HasSubstr(fmt::format("gated id={} queue_id={} verdict=dangerous action=reject\n",
                                    rejected.id, rejected.envelope.queue_id)));
}

TEST_P(GateMode, WithOtherRecipientsItQuarantinesAndReleaseDeliversToAll) {
  Start("dangerous = 'reject'");
  const std::string answer = Send(DangerousMail(), {"support@shop.test", "other@example.org"});
  ASSERT_THAT(answer, StartsWith("250"));
  ASSERT_THAT(Send(DangerousMail("Another"), {"support@shop.test", "other@example.org"}),
              StartsWith("250"));
  ASSERT_THAT(site.Held(), SizeIs(2));
  EXPECT_THAT(site.Delivered("shop.test"), IsEmpty());
  const std::string id = site.Messages().at(0).id;
  const std::string other = site.Messages().at(1).id;
  EXPECT_THAT(site.Do({"queue", "--held"}), HasSubstr(id.substr(0, 8)));

  // The helper, which sudo may run for anyone who asks, frees nothing but what it is told by both
  // ids.
  const auto helper = [&](const std::string& queue_id, const std::string& message_id) {
    Command command{.argv = site.WithMta()};
    command.argv.insert(command.argv.end(),
                        {MAILCELL_BUILD_DIR "/mailcell-release", "release", queue_id, message_id});
    return Must(RunCommand(command, {}, std::chrono::minutes(1))).exit.status;
  };
  EXPECT_EQ(helper(QueueIdIn(answer), other), 3);
  EXPECT_EQ(helper("ALL", id), 2);
  EXPECT_EQ(helper(QueueIdIn(answer), "mailcell"), 2);
  ASSERT_THAT(site.Held(), SizeIs(2));

  const Output released = Release({"release", id});
  ASSERT_TRUE(released.exit.succeeded()) << released.err;
  EXPECT_THAT(site.Held(), SizeIs(1));
  WaitFor("the delivery", [&] {
    return !site.Delivered("shop.test").empty() && !site.Delivered("example.org").empty();
  });
  const std::string delivered = site.Delivered("example.org").at(0);
  EXPECT_THAT(FieldsIn(delivered, "X-Mailcell-Verdict"), ElementsAre("dangerous"));
  EXPECT_THAT(FieldsIn(delivered, "X-Mailcell-Findings"), ElementsAre(HasSubstr("executable")));
  EXPECT_THAT(Release({"release", id}).err, HasSubstr("is not held"));

  const Output discarded = Release({"release", "--discard", other});
  ASSERT_TRUE(discarded.exit.succeeded()) << discarded.err;
  EXPECT_THAT(site.Held(), IsEmpty());
  EXPECT_THAT(site.Delivered("shop.test"), SizeIs(1));
  EXPECT_THAT(site.Do({"queue", "--held"}), HasSubstr("No message"));
  EXPECT_THAT(site.Do({"audit", id}), HasSubstr("released"));
}

TEST_P(GateMode, ProgressKeepsAnImpatientMtaWaitingAndTheDeadlineIsNeverClean) {
  const std::string impatient =
      GetParam() == Mta::kPostfix
          ? "milter_content_timeout = 6s"
          : "INPUT_MAIL_FILTER(`mailcell', `S=" + site.socket + ", F=T, T=S:30s;R:6s;E:5m')dnl";
  Start("deadline = '9s'\non_deadline = 'accept'", "milter", {impatient});
  ASSERT_THAT(Send(DangerousMail()), StartsWith("250"));
  const std::string delivered = site.Delivered("shop.test").at(0);
  EXPECT_THAT(FieldsIn(delivered, "X-Mailcell-Verdict"), ElementsAre("unchecked"));
  EXPECT_THAT(FieldsIn(delivered, "X-Mailcell-Gate"), ElementsAre("accept; reason=deadline"));
}

TEST_P(GateMode, ByDefaultTheDeadlineDefersAndTheNextTryGetsTheVerdict) {
  Start("deadline = '1s'", "milter");
  const std::string mail = DangerousMail();
  EXPECT_THAT(Send(mail), StartsWith("451 4.7.1"));
  site.StopService(SIGTERM);
  site.StartService("milter,triage");
  site.WaitForQueue(1);
  EXPECT_THAT(Send(mail), StartsWith("250"));
  EXPECT_THAT(site.Held(), SizeIs(1));
  EXPECT_THAT(site.Messages(), SizeIs(1));
}

TEST(GateOnPostfix, NeverWaitsForALanguageModel) {
  const MockModel model({MockModel::Reply{.status = 0}});
  Site site;
  site.mailbox_keys = "[mailbox.gate]\n";
  site.sandbox_keys = "workers = 1\n";
  site.more_tables = model.Table();
  site.StartMta(Mta::kPostfix);
  site.StartService("milter,triage");
  ASSERT_THAT(SmtpClient(site.smtp_port()).Send(MailAbout("First")), StartsWith("250"));
  WaitFor("the model's call", [&] { return !model.requests().empty(); });
  for (const char* subject : {"Second", "Third"}) {
    ASSERT_THAT(SmtpClient(site.smtp_port()).Send(MailAbout(subject)), StartsWith("250"));
  }
  EXPECT_EQ(site.Messages().at(0).state, MessageState::kTriaging);
  EXPECT_EQ(site.Messages().at(2).gate->verdict, Verdict::kClean);
}

TEST(GateOnPostfix, ClosingAMessageKeepsTheReportThatTheGateJudged) {
  Site site;
  site.mailbox_keys = "[mailbox.gate]\n";
  const GateWait visit{"visit"};
  const std::string id =
      Must(site.store().spool().Add({}, MailAbout("Harmless to a lighter reading"),
                                    {{.mailbox = "support@shop.test"}}, {.gate = visit}))
          .at(0)
          .id;
  const TriageJob job = Must(site.store().jobs().ClaimJob(std::chrono::hours(1), 1)).value();
  Must(site.store().jobs().StoreReport(
      job.lease, {.findings = {{"executable", Severity::kDangerous}}}, {}, {}));
  site.Do({"close", id});
  site.StartService("triage");
  WaitForLog(site, "triaged id=");
  EXPECT_EQ(Must(site.store().queue().Get(id)).verdict, Verdict::kDangerous);
}

TEST(GateOnPostfix, AShutdownDefersWhatWaitsEvenIfTheDeadlineWouldAccept) {
  Site site;
  site.mailbox_keys = "[mailbox.gate]\non_deadline = 'accept'\n";
  site.StartMta(Mta::kPostfix);
  site.StartService("milter");
  auto answer = std::async(std::launch::async,
                           [&] { return SmtpClient(site.smtp_port()).Send(DangerousMail()); });
  WaitForLog(site, "spooled id=");
  EXPECT_TRUE(site.StopService(SIGTERM).succeeded());
  EXPECT_THAT(answer.get(), StartsWith("451 4.3.0"));
}

}  // namespace
}  // namespace mailcell::storage
