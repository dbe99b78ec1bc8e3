// Terminal reviewers, as Unix users of their own, through the service's socket.
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "app/caller/errands.h"
#include "base/host/listener.h"
#include "base/text.h"
#include "milter/socket.h"
#include "storage/queue/account_store.h"
#include "tests/support/review_fixture.h"

namespace mailcell {
namespace {

using app::caller::Fields;
using testing::AllOf;
using testing::HasSubstr;

constexpr unsigned kAnn = 42001;
constexpr unsigned kBob = 42002;
constexpr unsigned kOutsider = 42003;
constexpr unsigned kNameless = 42004;
constexpr const char* kSecret = "open-sesame";

class Reviewers : public Review {
 protected:
  // The service has a user database of its own, in a mount namespace.
  void SetUp() override {
    site.more_tables =
        "[[mailbox]]\naddress = 'invoices@shop.test'\n[review]\nsocket = 'run/review.sock'\n";
    site.on_host = with_users = {
        "unshare",
        "--mount",
        "sh",
        "-ec",
        R"(mount --bind "$0/passwd" /etc/passwd; mount --bind "$0/group" /etc/group; exec "$@")",
        site.Path("etc")};
    site.WriteFile("etc/passwd",
                   fmt::format("root:x:0:0:::\nann:x:{}:1:::\nbob:x:{}:1:::\neve:x:{}:1:::\n", kAnn,
                               kBob, kOutsider));
    site.WriteFile("etc/group", "mailcell-review:x:42000:ann,bob\n");
    secret = site.WriteFile("secret", kSecret, 0600);
    Must(MakeDirectories(site.Path("home"), 0777));
    // Other users may not be able to read the build.
    std::filesystem::copy_file(kProgram, site.Path("mailcell"));
    id = Add();
    site.StartService("review");
    site.on_host.clear();
  }

  // Goes before the program. The process has the reviewers' group, whoever it is.
  std::vector<std::string> As(unsigned uid, std::vector<std::string> variables = {}) const {
    variables.insert(variables.begin(), {"env", "-u", "VISUAL", "TMPDIR=" + site.Path("home")});
    variables.insert(
        variables.end(),
        {"setpriv", fmt::format("--reuid={}", uid), "--regid=1", "--groups=42000", "sh", "-c",
         R"(cd "$0/home"; shift; exec "$0/mailcell" "$@")", site.Path("")});
    return variables;
  }
  Output Ann(const std::vector<std::string>& arguments, std::string_view input = {}) {
    return site.Run(arguments, input, As(kAnn));
  }

  // For a program that is not ours.
  Fd ConnectAs(unsigned uid) const {
    EXPECT_EQ(seteuid(uid), 0);
    Result<Fd> connection = app::caller::ConnectTo(site.Path("run/review.sock"));
    EXPECT_EQ(seteuid(0), 0);
    return Must(std::move(connection));
  }
  // All that the service says, as one text. Each errand gets `answer`.
  std::string Converse(Fields words, const Fields& answer = {""}) const {
    const Fd connection = ConnectAs(kAnn);
    words.insert(words.begin(), {"", "0", ""});
    Must(app::caller::SendFields(connection.get(), words));
    for (std::string said;;) {
      const Fields errand = Must(app::caller::ReceiveFields(connection.get(), 1 << 20));
      said += Join(errand, " ") + '\n';
      if (errand.front() == "exit") return said;
      Must(app::caller::SendFields(connection.get(), answer));
    }
  }

  std::string id;
  std::string secret;
  std::vector<std::string> with_users;
};

TEST_F(Reviewers, G8_DecideAsThemselves) {
  for (const std::vector<std::string>& reading : std::vector<std::vector<std::string>>{
           {"queue", "--json"}, {"show", id, "--raw"}, {"export"}, {"audit", id}}) {
    EXPECT_EQ(Ann(reading).out, site.Do(reading));
  }
  EXPECT_THAT(Ann({"edit", id, "--file", "-"}, "Gr\xFC\xDF").out, HasSubstr("revision 2"));
  EXPECT_EQ(Get(id).reply->body, "Grüß\n");
  const Output stale = Ann({"approve", id, "--revision", "1"});
  EXPECT_EQ(stale.exit.status, 1);
  EXPECT_EQ(stale.out, "");
  EXPECT_THAT(stale.err, HasSubstr("is at revision 2"));
  EXPECT_EQ(Ann({"queue", "--state", "lost"}).exit.status, 2);
  EXPECT_TRUE(site.Run({"approve", id, "--revision", "2"}, "",
                       As(kAnn, {"USER=bob", "LOGNAME=bob", "SUDO_USER=bob"}))
                  .exit.succeeded());
  EXPECT_EQ(Get(id).reply->approved_by(), "ann");

  // No cell is started for them.
  const Output redraft = Ann({"redraft", Add({.from = "b@example.org"})});
  EXPECT_EQ(redraft.exit.status, 75);
  EXPECT_THAT(redraft.err, HasSubstr("no host runs the triage role"));
}

TEST_F(Reviewers, FilesAndTheEditorHaveOnlyTheirRights) {
  for (const char* flag : {"--file", "--attach"})
    EXPECT_THAT(Ann({"edit", id, flag, secret}).err, HasSubstr("Permission denied"));
  EXPECT_THAT(site.Run({"edit", id}, "", As(kAnn, {"EDITOR=cp " + secret})).err,
              AllOf(HasSubstr("Permission denied"), HasSubstr("your text is kept in")));
  EXPECT_EQ(Get(id).revision, 1);
  EXPECT_TRUE(site.Run({"edit", id}, "", As(kAnn, {"EDITOR=id -u >"})).exit.succeeded());
  EXPECT_EQ(Get(id).reply->body, fmt::format("{}\n", kAnn));
  EXPECT_EQ(Must(ListDirectory(site.Path("home"))).size(), 1);  // Only the text that was kept.
  site.WriteFile("home/terms.txt", "Ours");
  EXPECT_TRUE(Ann({"edit", id, "--attach", "terms.txt"}).exit.succeeded());
  EXPECT_THAT(Ann({"show", id}).out, HasSubstr("terms.txt"));

  const std::string pictured = site.Spool(MailAbout("Photo"));
  const storage::Lease lease =
      Must(store().jobs().ClaimJob(std::chrono::hours(1), 3, pictured)).value().lease;
  Must(store().jobs().StoreReport(lease, {}, {{.where = "photo", .page = 1, .png = "pixels"}}, {}));
  EXPECT_THAT(Ann({"show", pictured, "--previews", site.Path("etc")}).err,
              HasSubstr("Permission denied"));
  EXPECT_THAT(Ann({"show", pictured, "--previews", "pages"}).err, HasSubstr("shows page 1"));
  const std::string page = Must(ListTree(site.Path("home/pages"))).at(0);
  struct stat file {};
  ASSERT_EQ(stat(page.c_str(), &file), 0);
  EXPECT_EQ(file.st_uid, kAnn);
  EXPECT_EQ(Must(ReadFile(page)), "pixels");
}

TEST_F(Reviewers, AnotherProgramGetsNoMore) {
  for (const Fields& words : std::vector<Fields>{{"purge", id},
                                                 {"status"},
                                                 {"account", "list"},
                                                 {"backup", site.Path("home")},
                                                 {"restore", secret},
                                                 {"storage", "init"},
                                                 {"train", secret},
                                                 {"import", secret},
                                                 {"scan", secret},
                                                 {"doctor"},
                                                 {"release", id},
                                                 {"serve", "--for-reviewer"}}) {
    EXPECT_THAT(Converse(words),
                AllOf(HasSubstr("does not run `" + words[0]), HasSubstr("exit 2")));
  }
  EXPECT_THAT(Converse({"--config", secret, "queue"}),
              AllOf(HasSubstr("buyer@example.org"), HasSubstr("exit 0")));
  EXPECT_THAT(Converse({"edit", id, "--file", secret}, {"", "My own"}), HasSubstr("exit 0"));
  EXPECT_EQ(Get(id).reply->body, "My own\n");
  EXPECT_THAT(Converse({"edit", id}), HasSubstr("a bad answer"));
  EXPECT_THAT(Converse({"review"}, {"", ""}), HasSubstr("a bad answer"));
  EXPECT_THAT(Converse({"show", std::string("a\0b", 3)}), HasSubstr("no command line"));
}

TEST_F(Reviewers, KeepToTheMailboxesOfTheirAccount) {
  const auto accounts = Must(storage::AccountStore::Open(site.storage));
  Must(accounts->Add({"books", "", {"invoices@shop.test"}}, "root"));
  Must(accounts->SetLogin("books", "ann", "root"));
  EXPECT_EQ(Ann({"queue"}).out, "The queue is empty.\n");
  for (const Fields& words : std::vector<Fields>{{"show", id},
                                                 {"close", id},
                                                 {"audit"},
                                                 {"purge", "--dry-run", id},
                                                 {"status"},
                                                 {"account", "rights", "books"}}) {
    const Output refused = Ann(words);
    EXPECT_FALSE(refused.exit.succeeded()) << words[0];
    EXPECT_EQ(refused.out, "");
  }
  EXPECT_THAT(site.Run({"queue"}, "", As(kBob)).out, HasSubstr("buyer@example.org"));
  for (const Fields& words :
       {Fields{"account", "remove", "books"}, Fields{"account", "link", "books", "bob"}})
    EXPECT_THAT(site.Run(words, "", with_users).err, HasSubstr("deluser ann mailcell-review"));
  EXPECT_EQ(Ann({"queue"}).out, "The queue is empty.\n");
}

TEST_F(Reviewers, AreToldWhyTheyCannotGetIn) {
  const Output outsider = site.Run({"queue"}, "", As(kOutsider));
  EXPECT_EQ(outsider.exit.status, 1);
  EXPECT_THAT(outsider.err, HasSubstr("adduser eve mailcell-review"));
  EXPECT_THAT(site.Run({"queue"}, "", As(kNameless)).err, HasSubstr("uid 42004 is none"));

  site.StopService(SIGKILL);
  WaitFor("the role to end",
          [&] { return !app::caller::ConnectTo(site.Path("run/review.sock")).ok(); });
  const Output down = Ann({"queue"});
  EXPECT_EQ(down.exit.status, 75);
  EXPECT_THAT(down.err, HasSubstr("systemctl status mailcell"));
  EXPECT_THAT(site.Do({"queue"}), HasSubstr("buyer@example.org"));
}

TEST_F(Reviewers, KeepTheirTextOverAReload) {
  const std::string editor =
      site.WriteFile("editor", "#!/bin/sh\necho Mine >\"$1\"; echo editing; read -r _\n", 0755);
  Start(As(kAnn, {"EDITOR=" + editor}));
  Press("e", "editing");
  // With a terminal, as where a test is run by hand, SIGHUP would stop the service.
  const int role = Descendants(site.service().pid()).at(0);
  ASSERT_EQ(kill(role, SIGTERM), 0);
  WaitFor("a new role", [&] {
    const std::string log = site.ServiceLog();
    return log.find("review-listening") != log.rfind("review-listening");
  });
  Press("\n", "your text is kept in");
  EXPECT_EQ(process->Wait().status, 75);
  EXPECT_TRUE(Echoes());
  EXPECT_EQ(Must(ReadFile(Must(ListTree(site.Path("home"))).at(0))), "Mine\n");
  EXPECT_TRUE(Ann({"queue"}).exit.succeeded());
}

TEST_F(Reviewers, HaveTheWholeScreen) {
  Add({.from = "b@example.org"});
  Start(As(kAnn, {"EDITOR=echo Mine >"}));
  EXPECT_THAT(output, HasSubstr("\x1b[7m"));
  Resize(50, 100);
  Await("\x1b[50;1H");
  Press("e", "Saved as revision 2");
  Approve("b@example.org");
  EXPECT_EQ(Get(id).reply->approved_by(), "ann");

  const std::vector<int> serving = Descendants(site.service().pid());
  ASSERT_EQ(serving.size(), 2);
  for (const int pid : serving)
    EXPECT_THAT(ReadOrEmpty(fmt::format("/proc/{}/status", pid)), HasSubstr("Uid:\t0\t0\t0\t0"));
  process->Signal(SIGINT);
  EXPECT_EQ(process->Wait().signal, SIGINT);
  EXPECT_TRUE(Echoes());
  WaitFor("its process to end", [&] { return Descendants(site.service().pid()).size() == 1; });
}

TEST_F(Reviewers, LoseAnOpenSessionWithTheirRights) {
  Start(As(kAnn));
  Must(Must(storage::AccountStore::Open(site.storage))
           ->Add({"ann", "", {"invoices@shop.test"}}, "root"));
  Await(storage::NoSuchMessage().message);
  Must(WriteAll(Must(OpenFile(site.Path("etc/group"), O_WRONLY | O_TRUNC)).get(),
                "mailcell-review:x:42000:bob\n"));
  Await("the service broke off");
  EXPECT_THAT(Ann({"queue"}).err, HasSubstr("ann is none"));
}

TEST_F(Reviewers, CannotHoldEachOtherUp) {
  const Fd garbled = ConnectAs(kAnn);
  Must(WriteAll(garbled.get(), "\xFF\xFF\xFF\xFF"));
  EXPECT_THAT(Must(app::caller::ReceiveFields(garbled.get(), 1 << 20)).back(),
              HasSubstr("more than"));
  std::vector<Fd> stalled(40);
  for (Fd& connection : stalled) connection = ConnectAs(kAnn);
  for (int i = 0; i < 500; ++i) ConnectAs(i % 2 == 0 ? kAnn : kOutsider);
  const Output refused = Ann({"queue"});
  EXPECT_EQ(refused.exit.status, 75);
  EXPECT_THAT(refused.err, HasSubstr("16 commands running"));
  EXPECT_TRUE(site.Run({"close", id}, "", As(kBob)).exit.succeeded());
  stalled.clear();
  EXPECT_TRUE(Ann({"queue"}).exit.succeeded());
}

TEST_F(Reviewers, AreNotHeldUpByADescriptorThatIsSlowToClose) {
  const Fd deaf = Must(host::ListenOnLoopback());
  Fd lingering = Must(milter::MilterSocket{.host = "127.0.0.1", .port = host::PortOf(deaf)}.Open());
  const std::string filler(1 << 20, 'x');
  while (send(lingering.get(), filler.data(), filler.size(), MSG_DONTWAIT) > 0) {
  }
  const linger an_hour{1, 3600};
  ASSERT_EQ(setsockopt(lingering.get(), SOL_SOCKET, SO_LINGER, &an_hour, sizeof an_hour), 0);
  // Stopped, so that the role's copy is the last.
  const int role = Descendants(site.service().pid()).at(0);
  ASSERT_EQ(kill(role, SIGSTOP), 0);
  WaitFor("the stop", [&] {
    return Contains(ReadOrEmpty(fmt::format("/proc/{}/status", role)), "T (stopped)");
  });
  Must(SendWithFd(ConnectAs(kOutsider).get(), "x", lingering.get()));
  lingering.Close();
  ASSERT_EQ(kill(role, SIGCONT), 0);
  EXPECT_TRUE(Ann({"queue"}).exit.succeeded());
}

TEST(ReviewersErrands, TouchOnlyTheFilesThatWereNamed) {
  const TemporaryDirectory folder = Must(TemporaryDirectory::Make());
  const std::string other = folder.path() + "/other";
  Must(ReplaceFile(other, "Private"));
  app::caller::Errands errands(std::set<std::string>{folder.path() + "/pages"});
  using app::caller::Errand;
  EXPECT_FALSE(errands.Do(Errand::kReadFile, {other, "100"}).ok());
  EXPECT_FALSE(errands.Do(Errand::kSaveFile, {folder.path(), "other", ""}).ok());
  EXPECT_FALSE(errands.Do(Errand::kSaveFile, {folder.path() + "/pages", "../other", ""}).ok());
  EXPECT_TRUE(errands.Do(Errand::kSaveFile, {folder.path() + "/pages", "other", ""}).ok());
  EXPECT_EQ(Must(ReadFile(other)), "Private");
}

}  // namespace
}  // namespace mailcell
