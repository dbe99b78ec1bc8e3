#include <deque>
#include <future>

#include "app/commands/command.h"
#include "app/progress.h"
#include "app/scan_input.h"
#include "approval/views/json_view.h"
#include "approval/views/terminal.h"
#include "approval/views/text_view.h"
#include "base/escape.h"
#include "base/log.h"
#include "base/mail/mail_file.h"
#include "base/mail/subject.h"
#include "sandbox/cell_factory.h"
#include "storage/intake/headers.h"
#include "triage/detonation.h"
#include "triage/preview_png.h"

namespace mailcell::app::commands {
namespace {

// Does for one file what the milter and the triage role do for a mail. Any thread may call.
class Scanner {
 public:
  // `triager` gave `materials`, and must outlive the scanner.
  Scanner(const Config& config, storage::intake::Mailbox mailbox, triage::Triager& triager,
          triage::MailboxResources resources, Rules rules)
      : sandbox_(&config.sandbox),
        router_(config.milter.mailboxes),
        mailbox_(std::move(mailbox)),
        triager_(&triager),
        resources_(std::move(resources)),
        rules_(std::move(rules)) {}

  storage::Ticket Scan(const ScanInput& input) {
    storage::Ticket message{.mailbox = mailbox_.address, .size = input.content.size()};
    const Status status = input.fault ? *input.fault : Triage(input, message);
    if (!status.ok()) message.problem = status.error().message;
    return message;
  }

 private:
  // Opened on first use, so that a mistyped path is reported at once.
  Result<sandbox::OpenCell> MakeCell() {
    std::call_once(opened_, [this] { factory_.emplace(sandbox::CellFactory::Open(*sandbox_)); });
    RETURN_IF_ERROR(*factory_);
    return (**factory_)->MakeCell();
  }

  void AddOutcome(storage::TriageOutcome outcome, storage::Ticket& message) const {
    const storage::HeaderFacts& headers = message.headers;
    message.triage = std::move(outcome.triage);
    message.triaged_by = outcome.author;
    message.evidence = std::move(outcome.evidence);
    AddProposals({outcome.draft, outcome.actions, outcome.author}, headers, message);
    for (const storage::Resolution& other : outcome.alternatives) {
      message.alternatives.push_back({.number = std::ssize(message.alternatives) + 2});
      AddProposals(other, headers, message.alternatives.back());
    }
  }

  // `to` is a message or an alternative.
  void AddProposals(const storage::Resolution& resolution, const storage::HeaderFacts& headers,
                    auto& to) const {
    for (const storage::VettedAction& action : resolution.actions) {
      to.actions.push_back(
          {.author = resolution.author, .to = headers.requester, .action = action});
    }
    if (resolution.draft.empty()) return;
    to.reply = storage::Proposal{.author = resolution.author,
                                 .from = mailbox_.reply_from,
                                 .to = headers.requester,
                                 .subject = mail::ReplySubject(headers.subject),
                                 .body = resolution.draft};
  }

  Status Triage(const ScanInput& input, storage::Ticket& message) {
    storage::HeaderFacts& headers = message.headers;
    if (input.document_name.empty()) {
      const mail::HeaderBlock header = mail::HeaderOfFile(input.content);
      headers = storage::intake::ReadHeaderFacts(header, storage::intake::LikelySender(header),
                                                 mailbox_, router_);
    }
    ASSIGN_OR_RETURN(sandbox::OpenCell open, MakeCell());
    message.cell = open.info();
    ASSIGN_OR_RETURN(
        triage::Detonation done,
        triage::Detonate(std::move(open), *sandbox_, rules_, input.content,
                         {.document_name = input.document_name, .may_follow_links = true}));
    const Report& report = message.report.emplace(std::move(done.report));
    ASSIGN_OR_RETURN(message.previews, triage::EncodePngs(done.previews));
    message.verdict = VerdictOf(report);
    headers.Refine(report);

    ASSIGN_OR_RETURN(
        storage::TriageOutcome outcome,
        triager_->Triage(done.cell, resources_, {.message = message}, host::Unrecorded));
    message.cell = done.cell.info();
    AddOutcome(std::move(outcome), message);
    if (!input.document_name.empty() && report.findings.empty() && report.subject.empty() &&
        !report.attachments.empty() &&
        report.attachments.front().status == ReadStatus::kUnsupported &&
        report.attachments.front().text.empty()) {
      return Fail(Code::kMalformed, "not a mail message, nor a document that mailcell reads ({})",
                  report.attachments.front().type);
    }
    return {};
  }

  const sandbox::SandboxSettings* sandbox_;
  const storage::intake::Router router_;
  const storage::intake::Mailbox mailbox_;
  triage::Triager* triager_;
  const triage::MailboxResources resources_;
  const Rules rules_;
  std::once_flag opened_;
  std::optional<Result<std::unique_ptr<sandbox::CellFactory>>> factory_;
};

class Scan : public Subcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Path("PATH", paths_,
                   "A mail (.eml or .msg), an mbox, a Maildir, a document, or - for stdin",
                   Arguments::Need::kRequired);
    arguments.Value("--mailbox", mailbox_, "Draft as this mailbox would; else as the first does");
    arguments.Path("--previews", previews_, "Write pictures of pages and images into this folder");
    arguments.Flag("--builtin", builtin_, "Use the built-in model alone, and no language model");
    arguments.Flag("--full", full_, "Show all text, not excerpts");
    arguments.Flag("--json", json_, kJsonHelp);
  }

  Status Run(const std::string& config_flag) override {
    ASSIGN_OR_RETURN(Config config, LoadConfig(config_flag));
    ASSIGN_OR_RETURN(const storage::intake::Mailbox mailbox, ChooseMailbox(config, mailbox_));
    if (builtin_) config.triage.model.url.clear();
    triage::Triager triager(config.triage, nullptr);
    ASSIGN_OR_RETURN(const triage::MailboxResources resources, triager.Gather(mailbox.address));
    ASSIGN_OR_RETURN(const Rules rules, triage::LoadRules(config.sandbox));
    if (previews_.empty()) config.sandbox.limits.previews = 0;  // Nobody would see them.
    Scanner scanner(config, mailbox, triager, resources, rules);
    Progress progress("scanned", CountInputs(paths_));

    // Several cells work at once, and their results are printed in the order of the input.
    std::deque<Pending> pending;
    const auto print_down_to = [&](std::size_t left) -> Status {
      for (; pending.size() > left; pending.pop_front()) {
        pending.front().message.wait();
        progress.Clear();
        RETURN_IF_ERROR(Show(pending.front()));
        progress.Advance();
      }
      return {};
    };
    const auto begin = [&](ScanInput input) {
      Pending next{input.source, input.item};
      next.message = std::async(std::launch::async,
                                [&scanner, mine = std::move(input)] { return scanner.Scan(mine); });
      pending.push_back(std::move(next));
      return print_down_to(config.sandbox.workers);
    };
    for (const std::string& path : paths_) RETURN_IF_ERROR(ForEachInput(path, begin));
    RETURN_IF_ERROR(print_down_to(0));
    return all_worked_ ? Status() : Error{};
  }

 private:
  struct Pending {
    std::string source;
    std::string item;
    std::future<storage::Ticket> message;
  };

  Status Show(Pending& done) {
    const storage::Ticket message = done.message.get();
    const std::string place = PlaceOf(done.source, done.item);
    RETURN_IF_ERROR(SavePreviews(message, previews_, std::to_string(++shown_)));
    if (!message.problem.empty()) {
      all_worked_ = false;
      Tell(fmt::format("{}: {}", place, message.problem));
    }
    if (json_) return Print(approval::views::ScanJson(done.source, done.item, message));
    if (!message.report) return {};
    return Print(fmt::format(
        "{}== {}\n{}", shown_ == 1 ? "" : "\n", ForTerminalLine(place),
        approval::views::MessageText(
            message,
            full_ ? approval::views::Extent::kFullText : approval::views::Extent::kExcerpts,
            approval::views::TerminalColumns(), approval::views::TerminalColour())));
  }

  std::vector<std::string> paths_;
  std::string mailbox_;
  std::string previews_;
  bool full_ = false;
  bool builtin_ = false;
  bool json_ = false;
  std::size_t shown_ = 0;
  bool all_worked_ = true;
};

}  // namespace

std::unique_ptr<Subcommand> MakeScan() { return std::make_unique<Scan>(); }

}  // namespace mailcell::app::commands
