#include "app/commands/command.h"
#include "app/reviewer.h"
#include "approval/views/text_view.h"
#include "base/utf8.h"

namespace mailcell::app::commands {
namespace {

class Propose : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", id_, kIdHelp, Arguments::Need::kRequired);
    arguments.Value("ACTION", call_.name, "The name of a declared action",
                    Arguments::Need::kRequired);
    arguments.Value("ARG", args_, "Its arguments, as in order=48221");
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunOn(storage::Store& store) override {
    for (const std::string& arg : args_) {
      const std::size_t equals = arg.find('=');
      if (equals == std::string::npos) return Fail(Code::kUsage, "{} is not like order=48221", arg);
      call_.args[arg.substr(0, equals)] = Utf8OrWindows1252(arg.substr(equals + 1));
    }
    ASSIGN_OR_RETURN(const storage::Ticket seen, FindMessage(store, id_));
    ASSIGN_OR_RETURN(const storage::Ticket message,
                     approval::Desk(store, DeskSettingsOf(config()))
                         .Propose(seen.id, seen.revision, call_, CurrentReviewer()));
    return PrintDecision(message, json_,
                         fmt::format("proposed in revision {0}; to run it: mailcell approve {1} "
                                     "--revision {0} --proposal {2}",
                                     message.revision, storage::ShortId(message.id), call_.name));
  }

  std::string id_;
  Call call_;
  std::vector<std::string> args_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakePropose() { return std::make_unique<Propose>(); }

}  // namespace mailcell::app::commands
