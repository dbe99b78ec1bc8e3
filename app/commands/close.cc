// Taking messages out of the queue without a reply, and bringing them back.
#include "app/commands/command.h"
#include "app/commands/queue_filters.h"
#include "approval/views/terminal.h"
#include "approval/views/text_view.h"
#include "base/log.h"

namespace mailcell::app::commands {
namespace {

// One message that cannot be changed does not stop the others.
class BulkCommand : public DeskSubcommand {
 protected:
  Status Decide(Seen seen, const Decision& decision, std::string_view outcome) {
    const Result<std::string> id = desk().Find(actor(), seen.id);
    if (id.ok()) seen.id = *id;
    const Result<QueueRow> changed = id.ok() ? desk().Decide(actor(), seen, decision) : id.error();
    if (changed.ok()) return PrintDecision(*changed, json(), outcome);
    if (changed.error().code == Code::kBusy) return changed.error();
    const Error error = WithRemedy(changed.error());
    Tell(
        (changed.error().reason == Reason::kColleague ? error.In(storage::ShortId(seen.id)) : error)
            .message);
    all_worked_ = false;
    return {};
  }
  Status Overall() const { return all_worked_ ? Status() : Error{}; }

 private:
  bool all_worked_ = true;
};

class Close : public BulkCommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", ids_, kIdHelp);
    filters_.Declare(arguments);
    arguments.Flag("--yes", yes_,
                   "Close all that the filters find; without it they are only listed");
    arguments.Value("--reason", close_.reason, "Why, for colleagues and the audit log");
    arguments.Value("--seen", seen_, kSeenHelp);
  }

 private:
  Status RunAtDesk() override {
    if (ids_.empty() != filters_.any())
      return Fail(Code::kUsage, "name either messages or filters, such as --category spam");
    for (const std::string& id : ids_)
      RETURN_IF_ERROR(Decide({.id = id, .last_entry = seen_}, close_, "closed"));
    if (!ids_.empty()) return Overall();

    ASSIGN_OR_RETURN(const QueueQuery query, filters_.Query(config()));
    ASSIGN_OR_RETURN(std::vector<QueueRow> found, desk().List(actor(), query));
    std::erase_if(found,
                  [](const QueueRow& message) { return storage::IsFinished(message.state); });
    if (found.empty()) {
      Tell("no open message matches");
    } else if (!yes_) {
      RETURN_IF_ERROR(Print(views::QueueTable(found, Now(), views::TerminalColumns())));
      return Fail(Code::kUsage, "nothing was closed; add --yes to close these {}", found.size());
    }
    for (const QueueRow& message : found)
      RETURN_IF_ERROR(Decide({.id = message.id, .last_entry = seen_}, close_, "closed"));
    return Overall();
  }

  std::vector<std::string> ids_;
  QueueFilters filters_;
  decision::Close close_;
  std::optional<std::int64_t> seen_;
  bool yes_ = false;
};

class ReopenCommand : public BulkCommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", ids_, kIdHelp, Need::kRequired);
  }

 private:
  Status RunAtDesk() override {
    for (const std::string& id : ids_)
      RETURN_IF_ERROR(Decide({id}, decision::Reopen(), "back in the queue"));
    return Overall();
  }

  std::vector<std::string> ids_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeClose() { return std::make_unique<Close>(); }
std::unique_ptr<Subcommand> MakeReopen() { return std::make_unique<ReopenCommand>(); }

}  // namespace mailcell::app::commands
