#include "tests/support/site.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <iostream>

#include "app/config/config.h"
#include "app/mta/advice.h"
#include "base/crypto.h"
#include "base/text.h"
#include "storage/intake/intake.h"

namespace mailcell {
namespace {

// In nested emulation a boot alone can take minutes.
Duration Patience() { return std::chrono::minutes(ChosenSandboxKeys().empty() ? 2 : 6); }

constexpr const char* kPostfixScript = MAILCELL_SOURCE_DIR "/packaging/private-postfix";
constexpr const char* kSendmailScript = MAILCELL_SOURCE_DIR "/packaging/private-sendmail";

// The names that begin with `prefix`, without it.
std::vector<std::string> QueueFiles(const std::string& queue, std::string_view prefix = {}) {
  std::vector<std::string> ids;
  for (const std::string& name : Must(ListDirectory(queue))) {
    if (name.starts_with(prefix)) ids.push_back(name.substr(prefix.size()));
  }
  return ids;
}

bool HoldsNoFile(const std::string& directory) {
  const auto files = ListTree(directory);
  return files.ok() && files->empty();
}

}  // namespace

void WaitFor(std::string_view what, const std::function<bool()>& condition) {
  for (const Stopwatch watch; !condition(); std::this_thread::sleep_for(Duration(20))) {
    if (watch.ElapsedMs() > static_cast<double>(Patience().count())) {
      throw std::runtime_error(fmt::format("waited in vain for {}", what));
    }
  }
}

std::string MailAbout(std::string_view subject, std::string_view fields, std::string_view body) {
  return fmt::format(
      "{}{}To: support@shop.test\r\nSubject: {}\r\nDate: Mon, 2 Mar 2026 09:00:00 +0000\r\n"
      "Message-ID: <{}@example.org>\r\n\r\n{}",
      Contains(fields, "From:") ? "" : "From: buyer@example.org\r\n", fields, subject, NewId(),
      body);
}

std::string ChosenSandboxKeys() {
  const char* keys = std::getenv("MAILCELL_TEST_SANDBOX");
  return keys != nullptr ? keys + std::string("\n") : "";
}

std::string VmmName() {
  return Contains(ChosenSandboxKeys(), "firecracker") ? "firecracker" : "qemu";
}

std::string QueueIdIn(std::string_view answer) {
  // "250 2.0.0 Ok: queued as ID" or "250 2.0.0 ID Message accepted for delivery".
  const std::vector<std::string_view> words = Split(answer, ' ');
  return std::string(Contains(answer, "queued as") ? words.back() : words.at(2));
}

Site::Site(Guest guest)
    : image_dir(guest == Guest::kReal ? MAILCELL_BUILD_DIR "/image"
                                      : MAILCELL_BUILD_DIR "/probe-image") {
  storage = MakeTestStorage(Path("state")).service;
  chmod(folder_.path().c_str(), 0755);  // For Postfix's users.
  socket = "unix:" + Path("postfix/queue/mailcell/milter.sock");
  if (guest == Guest::kProbe && ChosenSandboxKeys().empty()) sandbox_keys = "accel = 'tcg'\n";
  reply_keys = fmt::format("smtp = 'smtp://127.0.0.1:{}'\n", smtp_port_);
}

Site::~Site() {
  service_.reset();
  if (mta_) StopMta();
  if (testing::Test::HasFailure() || std::uncaught_exceptions() > 0) {
    std::cerr << "mailcell:\n" << ServiceLog() << "MTA:\n" << ReadOrEmpty(MtaPath("/log"));
  }
}

std::string Site::WriteFile(std::string_view name, std::string_view content, unsigned mode) const {
  Must(MakeDirectories(DirectoryOf(Path(name))));
  Must(ReplaceFile(Path(name), content, mode));
  return Path(name);
}

std::string Site::MilterTable() const {
  return fmt::format("[milter]\nsocket = '{}'\n{}\n", socket, milter_keys);
}

void Site::WriteConfig() {
  WriteFile("mailcell.toml",
            fmt::format("state_dir = 'state'\n{}"
                        "[[mailbox]]\naddress = 'support@shop.test'\n{}\n"
                        "[sandbox]\nimage_dir = '{}'\n{}\n[reply]\n{}\n{}\n",
                        MilterTable(), mailbox_keys, image_dir, ChosenSandboxKeys() + sandbox_keys,
                        reply_keys, StorageTable(storage) + more_tables));
}

void Site::EnsureConfig() {
  if (!Exists(Path("mailcell.toml"))) WriteConfig();
}

void Site::CopyImage() {
  const std::string shared = std::exchange(image_dir, Path("image"));
  Must(MakeDirectories(image_dir));
  for (const std::string& name : Must(ListDirectory(shared))) {
    if (name == "templates") continue;
    ASSERT_EQ(symlink(fmt::format("{}/{}", shared, name).c_str(),
                      fmt::format("{}/{}", image_dir, name).c_str()),
              0);
  }
}

void Site::StartPostfix(const std::vector<std::string>& settings) {
  const std::string milter =
      Must(milter::MilterSocket::Parse(socket, "")).ForPostfix(Path("postfix/queue"));
  const char* seconds = std::getenv("MAILCELL_POSTFIX_SECONDS");  // A long run sets it.
  Command start{
      .argv = {"env", fmt::format("MAILCELL_POSTFIX={}/postfix", MAILCELL_BUILD_DIR),
               fmt::format("MAILCELL_POSTFIX_SECONDS={}", seconds != nullptr ? seconds : "300"),
               kPostfixScript, "start", Path("postfix"), std::to_string(smtp_port_), milter}};
  start.argv.insert(start.argv.end(), settings.begin(), settings.end());
  start.argv.insert(start.argv.begin(), on_host.begin(), on_host.end());
  mta_ = Mta::kPostfix;
  Must(OutputOf(start));
}

void Site::StartMta(Mta mta, const std::vector<std::string>& settings) {
  const milter::MilterSettings milter =
      Must(app::ParseConfig(MilterTable(), Path("mailcell.toml"))).milter;
  if (mta == Mta::kPostfix) {
    std::vector<std::string> all{
        "smtpd_milters = " + app::mta::PostfixEntry(milter, Path("postfix/queue")).text(),
        "*/inet/chroot=y", "cleanup/unix/chroot=y"};
    all.insert(all.end(), settings.begin(), settings.end());
    return StartPostfix(all);
  }
  Command start{.argv = {"env", fmt::format("MAILCELL_SENDMAIL={}/sendmail", MAILCELL_BUILD_DIR),
                         "MAILCELL_SENDMAIL_SECONDS=300", kSendmailScript, "start",
                         Path("sendmail"), std::to_string(smtp_port_)}};
  start.argv.insert(start.argv.end(), settings.begin(), settings.end());
  if (!Contains(Join(settings, ""), "FILTER(`mailcell'")) {
    start.argv.push_back(app::mta::SendmailEntry(milter));
  }
  mta_ = mta;
  Must(OutputOf(start));
}

void Site::StopMta() const {
  const char* script = mta_ == Mta::kPostfix ? kPostfixScript : kSendmailScript;
  EXPECT_TRUE(OutputOf({.argv = {script, "stop", MtaPath()}}).ok());
}

std::string Site::MtaPath(std::string_view name) const {
  return Path(mta_ == Mta::kSendmail ? "sendmail" : "postfix") + std::string(name);
}

std::vector<std::string> Site::WithMta() const {
  if (mta_ == Mta::kSendmail) return {MtaPath("/enter")};
  return {"env", fmt::format("PATH={}:/usr/bin", MtaPath("/bin"))};
}

std::string Site::Maildir(std::string_view domain) const {
  return MtaPath(fmt::format("/mail/{}", domain));
}

std::vector<std::string> Site::Held() const {
  return mta_ == Mta::kSendmail ? QueueFiles(MtaPath("/queue"), "hf")
                                : QueueFiles(MtaPath("/queue/hold"));
}

void Site::FlushQueue() const {
  if (mta_ == Mta::kSendmail) {
    Must(OutputOf({.argv = {Sendmail(), "-q"}}));
    return;
  }
  Must(OutputOf({.argv = {MtaPath("/bin/postqueue"), "-f"}}));
  WaitFor("Postfix to take up its deferred mail",
          [&] { return HoldsNoFile(MtaPath("/queue/deferred")); });
}

std::vector<std::string> Site::Delivered(std::string_view domain) const {
  WaitFor("the MTA's queue to empty", [&] {
    if (mta_ == Mta::kSendmail) return QueueFiles(MtaPath("/queue"), "qf").empty();
    // In the order in which mail moves, so that none slips by between two looks.
    return std::ranges::all_of(
        std::array{"maildrop", "incoming", "active"},
        [&](const char* queue) { return HoldsNoFile(MtaPath("/queue/") + queue); });
  });
  std::vector<std::string> mails;
  const auto files = ListTree(Maildir(domain) + "/new");
  for (const std::string& file : files.ok() ? *files : std::vector<std::string>()) {
    mails.push_back(Must(ReadFile(file)));
  }
  return mails;
}

void Site::StartService(const std::string& roles) {
  EnsureConfig();
  const std::size_t old_log = ServiceLog().size();
  const Fd log = Must(OpenFile(Path("serve.log"), O_WRONLY | O_CREAT | O_APPEND, 0600));
  std::vector<std::string> argv = on_host;
  argv.insert(argv.end(), {kProgram, "serve", "--role", roles, "--config", Path("mailcell.toml")});
  service_.emplace(Must(Process::Start({.argv = argv, .fds = {-1, log.get(), log.get()}})));
  WaitFor("the service", [&] {
    if (service_->WaitUntil(Deadline())) throw std::runtime_error("the service did not start");
    return Contains('\n' + ServiceLog().substr(old_log), "\nready\n");
  });
}

Exit Site::StopService(int signal) {
  service_->Signal(signal);
  return service_->WaitUntil(DeadlineAfter(Patience())).value();
}

std::string Site::ServiceLog() const { return ReadOrEmpty(Path("serve.log")); }

Output Site::Run(std::vector<std::string> arguments, std::string_view input,
                 const std::vector<std::string>& prefix) {
  EnsureConfig();
  arguments.insert(arguments.begin(), {kProgram, "--config", Path("mailcell.toml")});
  arguments.insert(arguments.begin(), prefix.begin(), prefix.end());
  arguments.insert(arguments.begin(), on_host.begin(), on_host.end());
  return Must(RunCommand({.argv = std::move(arguments)}, input, Patience()));
}

std::string Site::Do(std::vector<std::string> arguments) {
  Output output = Run(std::move(arguments));
  if (!output.exit.succeeded()) throw std::runtime_error(output.err + output.out);
  return std::move(output.out);
}

storage::Store& Site::store() {
  if (!store_) store_ = Must(storage::Store::Open(storage, storage::Store::IfMissing::kCreate));
  return *store_;
}

std::string Site::Spool(std::string_view mail, const std::string& sender) {
  EnsureConfig();
  const storage::intake::Intake intake(
      store().spool(), Must(app::LoadConfig(Path("mailcell.toml"))).milter.mailboxes);
  const storage::intake::FromMta source{{.sender = sender}, {{"support", "shop.test"}}};
  return Must(intake.Admit(mail, source)).at(0).id;
}

storage::Ticket Site::WaitForState(const std::string& id, storage::MessageState state) {
  WaitFor(Name(state), [&] { return Must(store().queue().Get(id)).state == state; });
  return Must(store().queue().Get(id));
}

std::vector<storage::QueueRow> Site::WaitForQueue(std::size_t count) {
  WaitFor("the queue", [&] {
    const std::vector<storage::QueueRow> messages = Messages();
    return messages.size() >= count &&
           std::ranges::all_of(messages, [](const storage::QueueRow& message) {
             return message.state == storage::MessageState::kPending;
           });
  });
  EXPECT_EQ(Messages().size(), count);
  return Messages();
}

}  // namespace mailcell
