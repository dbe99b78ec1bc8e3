#include <map>

#include "app/commands/command.h"
#include "app/commands/queue_filters.h"
#include "app/mail_folders.h"
#include "app/progress.h"
#include "app/reviewer.h"
#include "app/scan_input.h"
#include "base/enum_names.h"
#include "base/log.h"
#include "base/mail/mail_file.h"
#include "base/text.h"
#include "storage/intake/headers.h"
#include "storage/intake/intake.h"

namespace mailcell::app::commands {
namespace {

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
    RETURN_IF_ERROR(Print(Summary()));
    if (set_aside_.contains(SetAside::kDeleted) || set_aside_.contains(SetAside::kJunk))
      Tell("to import deleted mail or junk, name its own folder or file");
    if (!spool_only_ && !config.LeavesCellsToOthers() && imported_ + known_ > 0)
      RETURN_IF_ERROR(Triage(*store, config));
    return refused_ == 0 ? Status() : Error{};
  }

 private:
  std::string Summary() const {
    std::string text =
        fmt::format("{} imported, {} already there, {} refused", imported_, known_, refused_);
    if (earliest_) text += fmt::format(", {} older or not received", too_old_);
    std::vector<std::string> counts;
    counts.reserve(set_aside_.size());
    for (const auto& [why, count] : set_aside_)
      counts.push_back(fmt::format("{} {}", count, Name(why)));
    return text + (counts.empty() ? "" : "; left out: " + Join(counts, ", ")) + '\n';
  }

  intake::ImportAs KindOf(const ScanInput& input) const {
    if (!history_) return intake::ImportAs::kNew;
    return sent_ || LiesInSentFolder(input) ? intake::ImportAs::kSentHistory
                                            : intake::ImportAs::kHistory;
  }

  Status AdmitMail(const intake::Intake& intake, const intake::FromFile& source,
                   const ScanInput& input) {
    const mail::HeaderBlock header = mail::HeaderOfFile(input.content);
    if (earliest_ && intake::ArrivalTime(header) < earliest_) {
      ++too_old_;
      return {};
    }
    const storage::HeaderFacts facts = intake::ReadHeaderFacts(header, intake::LikelySender(header),
                                                               source.mailbox, intake.router());
    const bool by_team =
        source.as == intake::ImportAs::kSentHistory || facts.origin == storage::Origin::kOwn;
    if (const std::optional<SetAside> why = WhySetAside(input, header, by_team)) {
      ++set_aside_[*why];
      return {};
    }
    ASSIGN_OR_RETURN(const auto spooled, intake.Admit(input.content, source));
    ++(spooled.front().redelivery ? known_ : imported_);
    return {};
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
      } else {
        RETURN_IF_ERROR(AdmitMail(intake, {mailbox, actor, KindOf(input)}, input));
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
  std::size_t too_old_ = 0;
  std::map<SetAside, std::size_t> set_aside_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeImport() { return std::make_unique<ImportMail>(); }

}  // namespace mailcell::app::commands
