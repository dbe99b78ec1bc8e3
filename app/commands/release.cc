#include "app/commands/command.h"
#include "app/hold_queue.h"
#include "base/log.h"
#include "storage/queue/presence.h"

namespace mailcell::app::commands {
namespace {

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

std::unique_ptr<Subcommand> MakeRelease() { return std::make_unique<Release>(); }

}  // namespace mailcell::app::commands
