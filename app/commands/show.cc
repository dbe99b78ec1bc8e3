#include <unistd.h>

#include "app/commands/command.h"
#include "approval/views/json_view.h"
#include "approval/views/terminal.h"
#include "approval/views/text_view.h"
#include "base/escape.h"
#include "base/text.h"

namespace mailcell::app::commands {
namespace {

class Show : public DeskSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", id_, kIdHelp, Arguments::Need::kRequired);
    arguments.Flag("--full", full_, "Show all text, not excerpts");
    arguments.Path("--previews", previews_,
                   "Write pictures of its pages and images into this folder");
    arguments.Flag("--raw", raw_, "Print the mail as it was received");
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunAtDesk() override {
    if (raw_ && json_) return Fail(Code::kUsage, "--raw and --json exclude each other");
    ASSIGN_OR_RETURN(const std::string id, desk().Find(actor(), id_));
    ASSIGN_OR_RETURN(const Ticket message, desk().Open(actor(), id));
    if (!previews_.empty())
      RETURN_IF_ERROR(SavePreviews(message, previews_, storage::ShortId(message.id)));
    if (raw_) {
      ASSIGN_OR_RETURN(const std::string raw, desk().RawMail(actor(), id));
      // Byte for byte into a file or a pipe, but never into a terminal.
      return Print(isatty(STDOUT_FILENO) != 0 ? ForTerminal(ReplaceAll(raw, "\r\n", "\n")) : raw);
    }
    if (!json_) {
      return Print(views::MessageText(message,
                                      full_ ? views::Extent::kFullText : views::Extent::kExcerpts,
                                      views::TerminalColumns(), views::TerminalColour()));
    }
    return Print(views::MessageJson(message));
  }

  std::string id_;
  std::string previews_;
  bool full_ = false;
  bool raw_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeShow() { return std::make_unique<Show>(); }

}  // namespace mailcell::app::commands
