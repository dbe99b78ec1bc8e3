// The commands that take several messages out of the queue or the MTA's hold, or bring them back.
#include "app/commands/command.h"
#include "app/commands/queue_filters.h"
#include "app/hold_queue.h"
#include "approval/views/terminal.h"
#include "approval/views/text_view.h"
#include "base/log.h"
#include "storage/queue/presence.h"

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

class Release : public DeskSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", ids_, kIdHelp, Need::kRequired);
    arguments.Flag("--discard", discard_, "Delete the MTA's copy instead of delivering it");
    arguments.Flag("--here", here_,
                   "Take this host's MTA for the one that holds it, as after a renaming");
  }

 private:
  Status RunAtDesk() override {
    bool all_worked = true;
    for (const std::string& prefix : ids_) {
      const Status done = Free(prefix);
      if (done.ok()) continue;
      if (done.error().code != Code::kConflict && done.error().code != Code::kNotFound)
        return done.error();
      Tell(done.error().message);
      all_worked = false;
    }
    return all_worked ? Status() : Error{};
  }

  Status Free(const std::string& prefix) const {
    ASSIGN_OR_RETURN(const std::string id, desk().Find(actor(), prefix));
    ASSIGN_OR_RETURN(const std::vector<storage::GateDecision> copies,
                     store().queue().HeldCopies(id));
    if (copies.empty())
      return Fail(Code::kConflict, "{} is not held; `mailcell queue --held` lists what is", id);
    const storage::Hold wanted = discard_ ? storage::Hold::kDiscarded : storage::Hold::kReleased;
    bool found = false;
    std::string elsewhere;
    for (const storage::GateDecision& copy : copies) {
      if (config().storage.shared() && !here_ && copy.host != storage::HostName()) {
        elsewhere = copy.host;
        continue;
      }
      ASSIGN_OR_RETURN(const storage::Hold outcome,
                       TakeFromHold(config().milter, wanted, copy.queue_id, id));
      RETURN_IF_ERROR(store().queue().EndHold(copy.visit, outcome, actor().label()));
      found = found || outcome == wanted;
    }
    if (!elsewhere.empty()) {
      return Fail(Code::kConflict, "the MTA of {} holds {}{}; run this there", elsewhere,
                  found ? "another copy of " : "", id);
    }
    if (!found && !discard_) {
      return Fail(Code::kConflict, "the MTA no longer holds {}; look for {} in its log", id,
                  copies.back().queue_id);
    }
    ASSIGN_OR_RETURN(const Ticket message, desk().Get(actor(), id));
    return PrintDecision(message, json(),
                         discard_ ? "the MTA holds no copy now"
                                  : "released; the MTA delivers it to all its recipients");
  }

  std::vector<std::string> ids_;
  bool discard_ = false;
  bool here_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeClose() { return std::make_unique<Close>(); }
std::unique_ptr<Subcommand> MakeReopen() { return std::make_unique<ReopenCommand>(); }
std::unique_ptr<Subcommand> MakeRelease() { return std::make_unique<Release>(); }

}  // namespace mailcell::app::commands
