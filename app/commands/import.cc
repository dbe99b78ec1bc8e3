#include <algorithm>
#include <array>

#include "app/commands/command.h"
#include "app/commands/queue_filters.h"
#include "app/progress.h"
#include "app/reviewer.h"
#include "app/scan_input.h"
#include "base/files.h"
#include "base/log.h"
#include "base/mail/mail_file.h"
#include "base/text.h"
#include "storage/intake/headers.h"
#include "storage/intake/intake.h"

namespace mailcell::app::commands {
namespace {

// Mail programs call it "Sent", ".Sent", "INBOX.Sent", "Sent Items", "sent-mail" or "Sent.mbox".
bool IsSentFolder(std::string_view name) {
  std::string letters = ToLower(name);
  std::erase_if(letters, [](char c) { return c != '.' && !IsAlpha(c); });
  constexpr std::array kNames{"sent", "sentitems", "sentmail", "sentmessages"};
  const std::vector<std::string_view> parts = Split(letters, '.');
  return !letters.ends_with(".eml") && std::ranges::find_first_of(parts, kNames) != parts.end();
}

// Folders above the path that was given do not count, except for the Maildir that it lies in.
bool LiesInSentFolder(const ScanInput& input) {
  std::string given = AbsolutePath(input.source);
  for (const std::string& folder : {given, DirectoryOf(given)}) {
    if (BaseName(folder) == "cur" || BaseName(folder) == "new") given = DirectoryOf(folder);
  }
  const std::string place = BaseName(given) + '/' + input.file;
  // The name of a file in a Maildir means nothing.
  const std::string holder = BaseName(DirectoryOf(AbsolutePath(input.source + '/' + input.file)));
  std::vector<std::string_view> names = Split(place, '/');
  if (!input.file.empty() && (holder == "cur" || holder == "new")) names.pop_back();
  return std::ranges::any_of(names, IsSentFolder);
}

class ImportMail : public Subcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Path("PATH", paths_, "A mail (.eml or .msg), an mbox, a Maildir, or - for stdin",
                   Need::kRequired);
    arguments.Value("--mailbox", mailbox_, "The queue to put it in, if there are several");
    arguments.Flag("--history", history_,
                   "File it as closed threads, with no drafts, for drafts to draw on");
    arguments.Flag("--sent", sent_,
                   "With --history: the team wrote all of it, whatever its folder is called");
    arguments.Value("--since", since_,
                    "Only mail that was received within this time, such as 2d: to catch up");
    arguments.Flag("--spool-only", spool_only_, "Leave the triage to the service");
  }

  Status Run(const std::string& config_flag) override {
    ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
    if (sent_ && !history_) return Fail(Code::kUsage, "--sent goes with --history");
    ASSIGN_OR_RETURN(const std::optional<Duration> age, ParseAge("--since", since_));
    if (age) earliest_ = Now() - *age;
    if (mailbox_.empty() && config.milter.mailboxes.size() != 1) {
      return Error{Code::kUsage, config.milter.mailboxes.empty()
                                     ? "there is no [[mailbox]] to import into"
                                     : "name a mailbox with --mailbox"};
    }
    ASSIGN_OR_RETURN(const intake::Mailbox mailbox, ChooseMailbox(config, mailbox_));
    ASSIGN_OR_RETURN(const auto store, Store::Open(config.storage, Store::IfMissing::kCreate));
    RETURN_IF_ERROR(Admit({store->spool(), config.milter.mailboxes}, mailbox));
    RETURN_IF_ERROR(Print(
        fmt::format("{} imported, {} already there, {} refused{}\n", imported_, known_, refused_,
                    earliest_ ? fmt::format(", {} older or not received", left_out_) : "")));
    if (!spool_only_ && !config.LeavesCellsToOthers() && imported_ + known_ > 0)
      RETURN_IF_ERROR(Triage(*store, config));
    return refused_ == 0 ? Status() : Error{};
  }

 private:
  intake::ImportAs KindOf(const ScanInput& input) const {
    if (!history_) return intake::ImportAs::kNew;
    return sent_ || LiesInSentFolder(input) ? intake::ImportAs::kSentHistory
                                            : intake::ImportAs::kHistory;
  }

  Status Admit(const intake::Intake& intake, const intake::Mailbox& mailbox) {
    const std::string actor = CurrentReviewer().label();
    Progress progress("imported", CountInputs(paths_));
    const auto take = [&](const ScanInput& input) -> Status {
      if (input.fault || !input.document_name.empty()) {
        ++refused_;
        progress.Clear();
        Tell(fmt::format("{}: {}", PlaceOf(input.source, input.item),
                         input.fault ? input.fault->message : "not a mail message"));
      } else if (earliest_ && intake::ArrivalTime(mail::HeaderOfFile(input.content)) < earliest_) {
        ++left_out_;
      } else {
        const intake::FromFile source{mailbox, actor, KindOf(input)};
        ASSIGN_OR_RETURN(const auto spooled, intake.Admit(input.content, source));
        ++(spooled.front().redelivery ? known_ : imported_);
      }
      progress.Advance();
      return {};
    };
    for (const std::string& path : paths_) RETURN_IF_ERROR(ForEachInput(path, take));
    return {};
  }

  // Works as one more triage role, beside the service if that runs.
  Status Triage(Store& store, const Config& config) const {
    SilenceLog();
    {
      Progress progress("triaged", imported_);
      RETURN_IF_ERROR(
          triage::RunTriage(store.jobs(), config.sandbox, config.triage,
                            {.on_ready = [] {}, .on_batch_progress = [&] { progress.Advance(); }}));
    }
    ASSIGN_OR_RETURN(const std::optional<Duration> left,
                     store.jobs().TimeUntilDue(storage::Work::kTriage));
    if (left)
      Tell(
          "some mail is still to be triaged; `mailcell serve` does that, and `mailcell queue` says "
          "why");
    return {};
  }

  std::vector<std::string> paths_;
  std::string mailbox_;
  std::string since_;
  std::optional<Timestamp> earliest_;
  bool spool_only_ = false;
  bool history_ = false;
  bool sent_ = false;
  std::size_t imported_ = 0;
  std::size_t known_ = 0;
  std::size_t refused_ = 0;
  std::size_t left_out_ = 0;
};

}  // namespace

std::unique_ptr<Subcommand> MakeImport() { return std::make_unique<ImportMail>(); }

}  // namespace mailcell::app::commands
