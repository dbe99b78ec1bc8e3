#include "app/commands/command.h"
#include "app/reviewer.h"

namespace mailcell::app::commands {
namespace {

class Pick : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", id_, kIdHelp, Arguments::Need::kRequired);
    arguments.Value("ALTERNATIVE", alternative_, "Its number, as `show` gives it",
                    Arguments::Need::kRequired);
    arguments.Value("--revision", revision_, "The revision that you read",
                    Arguments::Need::kRequired);
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunOn(storage::Store& store) override {
    ASSIGN_OR_RETURN(const std::string id, store.queue().ResolveId(id_));
    ASSIGN_OR_RETURN(const storage::Ticket message,
                     store.queue().Pick(id, *revision_, *alternative_, CurrentReviewer()));
    return PrintDecision(
        message, json_,
        fmt::format("alternative {} waits for approval as revision {}; the others are void",
                    *alternative_, message.revision));
  }

  std::string id_;
  std::optional<std::int64_t> alternative_;
  std::optional<std::int64_t> revision_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakePick() { return std::make_unique<Pick>(); }

}  // namespace mailcell::app::commands
