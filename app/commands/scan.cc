#include <deque>
#include <future>

#include "app/command.h"
#include "app/scan_input.h"
#include "approval/json_view.h"
#include "approval/terminal.h"
#include "approval/text_view.h"
#include "base/escape.h"
#include "base/log.h"
#include "base/mail/subject.h"
#include "base/text.h"
#include "milter/heading.h"
#include "sandbox/cell_factory.h"

namespace mailcell {
namespace {

// Does for one file what the milter and the triage role do for a mail. Any thread may call.
class Scanner {
 public:
  Scanner(const Config& config, Mailbox mailbox, TriageContext context)
      : sandbox_(&config.sandbox),
        router_(config.milter.mailboxes),
        mailbox_(std::move(mailbox)),
        context_(std::move(context)) {}

  Message Scan(const ScanInput& input) {
    Message message{.size = input.content.size()};
    const Status status = input.fault ? *input.fault : Triage(input, message);
    if (!status.ok()) message.problem = status.error().message;
    return message;
  }

 private:
  // Opened on first use, so that a mistyped path is reported at once.
  Result<OpenCell> MakeCell() {
    std::call_once(opened_, [this] { factory_.emplace(CellFactory::Open(*sandbox_)); });
    RETURN_IF_ERROR(*factory_);
    return (**factory_)->MakeCell();
  }

  Heading HeadingOf(std::string_view mail) const {
    const HeaderBlock header = HeaderBlock::Parse(mail);
    // All that a file keeps of its envelope.
    std::optional<std::string> sender;
    if (header.Has("Return-Path")) {
      sender = ReplaceAll(ReplaceAll(header.First("Return-Path"), "<", ""), ">", "");
    }
    return ReadHeading(header, sender, mailbox_, router_);
  }

  Status Triage(const ScanInput& input, Message& message) {
    Heading& heading = message.heading;
    if (input.document_name.empty()) heading = HeadingOf(input.content);
    ASSIGN_OR_RETURN(OpenCell open, MakeCell());
    message.cell = open.info();
    ASSIGN_OR_RETURN(message.report, open.Detonate({Now(), sandbox_->limits, input.document_name},
                                                   input.content, sandbox_->deadline));
    const Report& report = *message.report;
    message.verdict = VerdictOf(report);
    if (!report.subject.empty()) heading.subject = TidyHeaderText(report.subject);
    if (!report.from_name.empty()) heading.from_name = TidyHeaderText(report.from_name);

    SealedCell cell = std::move(open).Seal();
    TriageContext context = context_;
    context.wants_draft = heading.WantsDraft();
    ASSIGN_OR_RETURN(const TriageResult result, cell.Triage(context));
    message.cell = cell.info();
    message.triage = result.triage;
    if (!result.draft.empty()) {
      message.reply = {.author = std::string(kBuiltinAuthor),
                       .from = mailbox_.reply_from,
                       .to = heading.requester,
                       .subject = ReplySubject(heading.subject),
                       .body = result.draft};
    }
    if (!input.document_name.empty() && !report.attachments.empty() &&
        report.attachments.front().status == ReadStatus::kUnsupported &&
        report.attachments.front().text.empty()) {
      return Fail(Code::kMalformed, "not a mail message, nor a document that mailcell reads ({})",
                  report.attachments.front().type);
    }
    return {};
  }

  const SandboxSettings* sandbox_;
  const Router router_;
  const Mailbox mailbox_;
  const TriageContext context_;
  std::once_flag opened_;
  std::optional<Result<std::unique_ptr<CellFactory>>> factory_;
};

class Scan : public Subcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("PATH", paths_, "A mail, an mbox, a Maildir, a document, or - for stdin",
                    Arguments::Need::kRequired);
    arguments.Value("--mailbox", mailbox_, "Draft as this mailbox would; else as the first does");
    arguments.Flag("--full", full_, "Show all text, not excerpts");
    arguments.Flag("--json", json_, kJsonHelp);
  }

  Status Run(const std::string& config_flag) override {
    ASSIGN_OR_RETURN(Config config, LoadConfig(config_flag));
    ASSIGN_OR_RETURN(const Mailbox mailbox, ChooseMailbox(config));
    ASSIGN_OR_RETURN(const TriageContext context,
                     LoadTriageContext(config.triage.mailboxes[mailbox.address]));
    Scanner scanner(config, mailbox, context);

    // Several cells work at once, and their results are printed in the order of the input.
    std::deque<Pending> pending;
    const auto print_down_to = [&](std::size_t left) -> Status {
      for (; pending.size() > left; pending.pop_front()) RETURN_IF_ERROR(Show(pending.front()));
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
    std::future<Message> message;
  };

  Result<Mailbox> ChooseMailbox(const Config& config) const {
    for (const Mailbox& mailbox : config.milter.mailboxes) {
      if (mailbox_.empty() || mailbox.address == ParsePattern(mailbox_)) return mailbox;
    }
    if (mailbox_.empty()) return Mailbox();
    return Fail(Code::kUsage, "the configuration has no mailbox {}", mailbox_);
  }

  Status Show(Pending& done) {
    const Message message = done.message.get();
    const std::string place = done.source + (done.item.empty() ? "" : ", " + done.item);
    if (!message.problem.empty()) {
      all_worked_ = false;
      Tell(fmt::format("{}: {}", place, message.problem));
    }
    if (json_) return Print(ScanJson(done.source, done.item, message));
    if (!message.report) return {};
    return Print(fmt::format(
        "{}== {}\n{}", std::exchange(first_, false) ? "" : "\n", ForTerminalLine(place),
        MessageText(message, full_ ? Extent::kFullText : Extent::kExcerpts, TerminalColumns())));
  }

  std::vector<std::string> paths_;
  std::string mailbox_;
  bool full_ = false;
  bool json_ = false;
  bool first_ = true;
  bool all_worked_ = true;
};

}  // namespace

std::unique_ptr<Subcommand> MakeScan() { return std::make_unique<Scan>(); }

}  // namespace mailcell
