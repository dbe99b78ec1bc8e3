// A whole installation for one test: configuration, service, and a real MTA of its own.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/enum_names.h"
#include "base/files.h"
#include "base/process.h"
#include "storage/queue/store.h"
#include "tests/support/processes.h"
#include "tests/support/results.h"
#include "tests/support/shared_store.h"
#include "tests/support/smtp.h"

namespace mailcell {

inline constexpr const char* kProgram = MAILCELL_BUILD_DIR "/mailcell";

// Fails the test unless `condition` comes true. The wait is long, since it is no measure of speed.
void WaitFor(std::string_view what, const std::function<bool()>& condition);

// A mail with CRLF line ends and a Message-ID of its own. `fields` end in CRLF.
std::string MailAbout(std::string_view subject, std::string_view fields = {},
                      std::string_view body = "Where is my order 48221? It has not arrived.\r\n");

// tests/kvm-host chooses another VMM or accelerator, by keys of [sandbox] in MAILCELL_TEST_SANDBOX.
std::string ChosenSandboxKeys();
// How the names of that VMM's processes begin.
std::string VmmName();

enum class Mta { kPostfix, kSendmail };
constexpr auto NamesOf(Mta) { return std::array{"Postfix", "Sendmail"}; }
// For INSTANTIATE_TEST_SUITE_P.
inline const auto kEachMta = testing::Values(Mta::kPostfix, Mta::kSendmail);
inline std::string NameOfMta(const testing::TestParamInfo<Mta>& test) {
  return std::string(Name(test.param));
}

// The queue id in either MTA's answer to the final dot.
std::string QueueIdIn(std::string_view answer);

class Site {
 public:
  enum class Guest { kReal, kProbe };

  // Change these before the first command, or call WriteConfig.
  std::string socket;
  std::string image_dir;
  std::string milter_keys;
  std::string mailbox_keys;
  std::string sandbox_keys;
  std::string reply_keys;
  std::string more_tables;
  storage::StorageSettings storage;
  std::vector<std::string> on_host;  // Goes before Postfix, the service and each command.

  explicit Site(Guest guest = Guest::kReal);
  // Prints the logs if the test failed.
  ~Site();

  std::string Path(std::string_view name) const { return folder_.path() + '/' + std::string(name); }
  // Returns its path.
  std::string WriteFile(std::string_view name, std::string_view content,
                        unsigned mode = 0644) const;
  void WriteConfig();
  // Gives the site an image directory of its own, without templates, that it may change.
  void CopyImage();

  void StartPostfix(const std::vector<std::string>& settings = {});
  // `settings` are lines of main.cf or of sendmail.mc. Unless they join it to mailcell, the line
  // that `init` prints does. Postfix is chrooted as on Debian, so a Unix socket must stay put.
  void StartMta(Mta mta, const std::vector<std::string>& settings = {});
  void StopMta() const;
  bool has_mta() const { return mta_.has_value(); }
  int smtp_port() const { return smtp_port_; }
  // A prefix for Run under which this MTA is the machine's.
  std::vector<std::string> WithMta() const;
  // The MTA's sendmail(1).
  std::string Sendmail() const { return MtaPath("/sendmail"); }
  std::string Maildir(std::string_view domain) const;
  // Waits until the MTA has nothing to deliver, and returns the mail in the Maildir of `domain`.
  std::vector<std::string> Delivered(std::string_view domain) const;
  // The queue ids in Postfix's hold queue or Sendmail's quarantine.
  std::vector<std::string> Held() const;
  // Has the MTA deliver what was released. Call it before Delivered.
  void FlushQueue() const;

  // Returns once it is ready.
  void StartService(const std::string& roles = "milter,triage,dispatch");
  Process& service() { return *service_; }
  std::vector<int> Vmms() const { return Descendants(service_->pid(), VmmName()); }
  Exit StopService(int signal);
  std::string ServiceLog() const;

  // Runs mailcell with this site's configuration. `prefix` goes before the program, as for env(1).
  Output Run(std::vector<std::string> arguments, std::string_view input = {},
             const std::vector<std::string>& prefix = {});
  // Its output, if it succeeds.
  std::string Do(std::vector<std::string> arguments);

  storage::Store& store();
  void CloseStore() { store_.reset(); }
  std::vector<storage::QueueRow> Messages() {
    return Must(store().queue().List({.with_finished = true}));
  }
  // Spools a mail for support@shop.test as the milter would, and returns its id.
  std::string Spool(std::string_view mail, const std::string& sender = "buyer@example.org");
  storage::Ticket WaitForState(const std::string& id, storage::MessageState state);
  // Waits until there are `count` messages and all of them wait for a person.
  std::vector<storage::QueueRow> WaitForQueue(std::size_t count);

 private:
  std::string MilterTable() const;
  void EnsureConfig();
  std::string MtaPath(std::string_view name = {}) const;

  TemporaryDirectory folder_ = Must(TemporaryDirectory::Make("/tmp"));
  int smtp_port_ = ReservePort();
  std::optional<Mta> mta_;
  std::optional<Process> service_;
  std::unique_ptr<storage::Store> store_;
};

}  // namespace mailcell
