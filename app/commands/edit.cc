#include <unistd.h>

#include "app/commands/command.h"
#include "app/editor.h"
#include "app/reviewer.h"
#include "approval/views/text_view.h"
#include "base/files.h"
#include "base/text_file.h"

namespace mailcell::app::commands {
namespace {

// The store has the real limit, and explains it.
constexpr std::size_t kMaxFileBytes = 64 << 20;

Result<std::string> ReadDraft(const std::string& path) {
  if (path != "-") return ReadTextFile(path, kMaxDraftBytes);
  ASSIGN_OR_RETURN(const std::string bytes, ReadToEnd(STDIN_FILENO, kMaxDraftBytes));
  return DecodeTextFile(bytes);
}

class Edit : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", id_, kIdHelp, Arguments::Need::kRequired);
    arguments.Value("--file", file_, "Take the reply's text from this file, or - for stdin");
    arguments.Value("--revision", revision_, "Refuse if the draft is no longer at this revision");
    arguments.Value("--attach", attach_, "Attach these files");
    arguments.Value("--detach", edit_.detach, "Remove the attached files of these names");
    arguments.Flag("--sign", sign_, "Add the mailbox's signature");
    arguments.Flag("--quote", quote_, "Add the customer's text, quoted");
    arguments.Flag("--follow-up", edit_.follow_up, "Write again on a message that is finished");
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunOn(storage::Store& store) override {
    const approval::Desk desk(store, DeskSettingsOf(config()));
    ASSIGN_OR_RETURN(storage::Ticket seen, FindMessage(store, id_));
    seen.revision = revision_.value_or(seen.revision);
    RETURN_IF_ERROR(Prepare(desk, seen));
    const bool only_files =
        seen.reply && !edit_.follow_up && (!attach_.empty() || !edit_.detach.empty());
    ASSIGN_OR_RETURN(const storage::Ticket message,
                     file_.empty() && !only_files
                         ? EditInEditor(desk, seen, edit_)
                         : desk.Edit(seen.id, seen.revision, edit_, CurrentReviewer()));
    if (message.revision == seen.revision) {
      return PrintDecision(message, json_, fmt::format("unchanged, at revision {}", seen.revision));
    }
    return PrintDecision(
        message, json_,
        fmt::format("saved as revision {0}; to send it: mailcell approve {1} --revision {0}{2}",
                    message.revision, storage::ShortId(message.id),
                    message.actions.empty() ? "" : " --proposal reply"));
  }

  Status Prepare(const approval::Desk& desk, const storage::Ticket& seen) {
    if (!file_.empty()) {
      ASSIGN_OR_RETURN(edit_.body, ReadDraft(file_));
    } else if (seen.reply && seen.reply->state != storage::ProposalState::kDone) {
      edit_.body = seen.reply->body;
    }
    if (sign_) edit_.body = desk.Signed(seen, edit_.body);
    if (quote_) edit_.body = approval::WithQuote(seen, edit_.body);
    for (const std::string& path : attach_) {
      ASSIGN_OR_RETURN(std::string content, ReadFile(path, kMaxFileBytes));
      edit_.attach.push_back({BaseName(path), std::move(content)});
    }
    return {};
  }

  std::string id_;
  std::string file_;
  std::optional<std::int64_t> revision_;
  std::vector<std::string> attach_;
  storage::ReplyEdit edit_;
  bool sign_ = false;
  bool quote_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeEdit() { return std::make_unique<Edit>(); }

}  // namespace mailcell::app::commands
