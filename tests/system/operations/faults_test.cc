// Each fault gives a clear error, and the same service carries on once it is over.

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include "storage/sqlite/sqlite_database.h"
#include "tests/support/mail.h"
#include "tests/support/mock_model.h"

namespace mailcell::storage {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* kQuickRetries = "[triage]\nretry_delay = '100ms'\n";

// A small file system that only this process and its children see.
class SmallDisk {
 public:
  explicit SmallDisk(std::string path) : path_(std::move(path)) {
    Must(MakeDirectories(path_));
    if (unshare(CLONE_NEWNS) != 0 ||
        mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0 ||
        mount("small", path_.c_str(), "tmpfs", 0, "size=8m") != 0) {
      Must(SystemError("mount", path_));
    }
  }
  SmallDisk(const SmallDisk&) = delete;
  SmallDisk& operator=(const SmallDisk&) = delete;
  ~SmallDisk() { umount2(path_.c_str(), MNT_DETACH); }

  void Fill() const {
    EXPECT_FALSE(WriteAll(Must(OpenFile(path_ + "/filler", O_WRONLY | O_CREAT, 0600)).get(),
                          std::string(8 << 20, 'x'))
                     .ok());
  }
  void Free() const { unlink((path_ + "/filler").c_str()); }

 private:
  std::string path_;
};

class FullDisk : public testing::TestWithParam<const char*> {};

// With no reserve, the database itself runs into the end of the disk.
INSTANTIATE_TEST_SUITE_P(WithReserve, FullDisk, testing::Values("0B", "1MB"),
                         [](const auto& test) { return std::string(test.param); });

TEST_P(FullDisk, G1_DefersAlertsAndRecovers) {
  Site site;
  const SmallDisk disk(site.Path("state"));
  site.more_tables = fmt::format(
      "[spool]\nmin_free = '{}'\n[alerts]\nlow_disk = '1MB'\nstalled_after = '1s'\nto = "
      "'ops@example.org'\n{}",
      GetParam(), kQuickRetries);
  site.StartPostfix();
  site.StartService("milter,triage,monitor");
  ASSERT_THAT(SmtpClient(site.smtp_port()).Send(MailAbout("Before")), StartsWith("250"));
  disk.Fill();
  const std::string mail = MailAbout("During", {}, std::string(900, 'x') + "\r\n");
  EXPECT_THAT(SmtpClient(site.smtp_port()).Send(mail), StartsWith("451"));
  EXPECT_THAT(site.ServiceLog(),
              testing::ContainsRegex("deferred [^\n]*(disk is full|spool.min_free is)"));
  WaitFor("the alert",
          [&] { return Contains(Join(site.Delivered("example.org"), ""), "low disk"); });

  disk.Free();
  EXPECT_THAT(SmtpClient(site.smtp_port()).Send(mail), StartsWith("250"));
  site.WaitForQueue(2);
  WaitForLog(site, "alert-over alert=low_disk");
  EXPECT_THAT(site.ServiceLog(), Not(HasSubstr("role-ended")));
  Must(site.store().audit().Verify());
}

TEST(Faults, ALockedDatabaseHoldsUpEveryRoleAndLosesNothing) {
  Site site;
  site.more_tables = kQuickRetries;
  site.StartPostfix();
  site.StartService();
  const std::string id =
      site.WaitForState(site.Spool(MailAbout("Drafted")), MessageState::kPending).id;
  const std::string mail = MailAbout("During");
  const auto database = Must(sqlite::SqliteDatabase::Open(site.Path("state")));
  const std::string newer = site.Spool(MailAbout("In a cell"));
  Must(database->Write([&](Transaction&) {
    EXPECT_THAT(SmtpClient(site.smtp_port()).Send(mail), StartsWith("451"));
    const Output approval = site.Run({"approve", id, "--revision", "1", "--seen-newer", newer});
    EXPECT_EQ(approval.exit.status, 75);
    EXPECT_THAT(approval.err, HasSubstr("database is locked"));
    EXPECT_TRUE(site.Run({"status"}).exit.succeeded());
    return Status();
  }));
  EXPECT_THAT(SmtpClient(site.smtp_port()).Send(mail), StartsWith("250"));
  site.Do({"approve", id, "--revision", "1", "--seen-newer", site.WaitForQueue(3).back().id});
  site.WaitForState(id, MessageState::kDone);
  EXPECT_THAT(site.ServiceLog(), Not(HasSubstr("role-ended")));
}

TEST(Faults, G1_ACorruptImageStopsOnlyTriageWhichCatchesUpOnceItIsMended) {
  Site site;
  site.CopyImage();
  const std::vector<std::string> names = Must(ListDirectory(site.image_dir));
  const std::string kernel =
      site.image_dir + '/' + *std::ranges::find_if(names, [](const std::string& name) {
        return name.starts_with("kernel-");
      });
  const std::string sound = Must(ReadFile(kernel));
  Must(ReplaceFile(kernel, sound.substr(1)));
  site.more_tables = "[alerts]\nstalled_after = '1s'\n";
  site.StartPostfix();
  site.StartService("milter,triage,monitor");
  EXPECT_THAT(SmtpClient(site.smtp_port()).Send(MailAbout("Meanwhile")), StartsWith("250"));
  EXPECT_THAT(site.ServiceLog(),
              testing::ContainsRegex("the guest image is damaged.*mailcell image build"));
  WaitForLog(site, "The triage role is not running");
  const Output doctor = site.Run({"doctor", "--json"});
  EXPECT_EQ(doctor.exit.status, 1);
  EXPECT_THAT(doctor.out,
              testing::ContainsRegex(
                  R"("check":"image","status":"fail"[^}]*"fix":" *mailcell image build)"));

  Must(ReplaceFile(kernel, sound));
  site.WaitForQueue(1);
  WaitForLog(site, "alert-over alert=triage_stalled");
}

TEST(Faults, ADeadModelLeavesBuiltInDraftsAndIsUsedAgainWhenItIsBack) {
  const MockModel model({{.status = 503},
                         {.status = 503},
                         {.status = 503},
                         {.status = 503},
                         MockModel::Finishes("It is on its way.")});
  Site site;
  site.more_tables = model.Table() + "attempts = 1\npause = '1s'\n";
  site.StartService("triage");
  const auto next = [&] {
    return site.WaitForState(site.Spool(MailAbout("Order")), MessageState::kPending);
  };
  const Ticket first = next();
  EXPECT_THAT(first.triage->note, testing::ContainsRegex("The language model failed: .*503"));
  EXPECT_TRUE(first.reply);
  EXPECT_THAT(site.ServiceLog(), HasSubstr("model-failed id=" + first.id));
  WaitFor("the model's return",
          [&] { return next().triaged_by.starts_with("the language model"); });
}

}  // namespace
}  // namespace mailcell::storage
