// Taking messages out of the queue without a reply, and bringing them back.
#include "app/commands/command.h"
#include "app/commands/queue_filters.h"
#include "app/reviewer.h"
#include "approval/views/terminal.h"
#include "approval/views/text_view.h"
#include "base/log.h"
#include "base/utf8.h"

namespace mailcell::app::commands {
namespace {

// One message that cannot be changed does not stop the others.
class BulkCommand : public QueueSubcommand {
 protected:
  Status Tally(const Result<storage::Ticket>& changed, std::string_view outcome) {
    if (changed.ok()) return PrintDecision(*changed, json_, outcome);
    if (changed.error().code == Code::kBusy) return changed.error();
    Tell(changed.error().message);
    all_worked_ = false;
    return {};
  }
  Status Overall() const { return all_worked_ ? Status() : Error{}; }
  void DeclareJson(Arguments& arguments) { arguments.Flag("--json", json_, kJsonHelp); }

 private:
  bool json_ = false;
  bool all_worked_ = true;
};

class Close : public BulkCommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", ids_, kIdHelp);
    filters_.Declare(arguments);
    arguments.Flag("--yes", yes_,
                   "Close all that the filters find; without it they are only listed");
    arguments.Value("--reason", reason_, "Why, for colleagues and the audit log");
    DeclareJson(arguments);
  }

 private:
  Status RunOn(storage::Store& store) override {
    if (ids_.empty() != filters_.any())
      return Fail(Code::kUsage, "name either messages or filters, such as --category spam");
    const std::string actor = CurrentReviewer();
    const auto close = [&](const Result<storage::Ticket>& seen) {
      return Tally(seen.ok() ? store.queue().Close(seen->id, seen->revision,
                                                   Utf8OrWindows1252(reason_), actor)
                             : seen,
                   "closed");
    };
    for (const std::string& id : ids_) RETURN_IF_ERROR(close(FindMessage(store, id)));
    if (!ids_.empty()) return Overall();

    ASSIGN_OR_RETURN(const storage::QueueQuery query, filters_.Query(config()));
    ASSIGN_OR_RETURN(std::vector<storage::Ticket> found, store.queue().List(query));
    std::erase_if(
        found, [](const storage::Ticket& message) { return storage::IsFinished(message.state); });
    if (found.empty()) {
      Tell("no open message matches");
    } else if (!yes_) {
      RETURN_IF_ERROR(
          Print(approval::views::QueueTable(found, Now(), approval::views::TerminalColumns())));
      return Fail(Code::kUsage, "nothing was closed; add --yes to close these {}", found.size());
    }
    for (const storage::Ticket& message : found) RETURN_IF_ERROR(close(message));
    return Overall();
  }

  std::vector<std::string> ids_;
  QueueFilters filters_;
  std::string reason_;
  bool yes_ = false;
};

class ReopenCommand : public BulkCommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", ids_, kIdHelp, Arguments::Need::kRequired);
    DeclareJson(arguments);
  }

 private:
  Status RunOn(storage::Store& store) override {
    for (const std::string& prefix : ids_) {
      const Result<std::string> id = store.queue().ResolveId(prefix);
      RETURN_IF_ERROR(Tally(id.ok() ? store.queue().Reopen(*id, CurrentReviewer()) : id.error(),
                            "back in the queue"));
    }
    return Overall();
  }

  std::vector<std::string> ids_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeClose() { return std::make_unique<Close>(); }
std::unique_ptr<Subcommand> MakeReopen() { return std::make_unique<ReopenCommand>(); }

}  // namespace mailcell::app::commands
