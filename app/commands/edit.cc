#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "app/command.h"
#include "approval/reviewer.h"
#include "approval/text_view.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/process.h"
#include "base/text.h"
#include "base/text_file.h"

namespace mailcell {
namespace {

// As the reviewer will be shown it and as it will be sent.
std::string TidyDraft(std::string_view text) {
  std::string draft = WithoutControls(text);
  draft.erase(draft.find_last_not_of(" \t\n") + 1);
  return draft.empty() ? draft : draft + '\n';
}

Result<std::string> ReadDraft(const std::string& path) {
  if (path != "-") return ReadTextFile(path, kMaxDraftBytes);
  ASSIGN_OR_RETURN(const std::string bytes, ReadToEnd(STDIN_FILENO, kMaxDraftBytes));
  return DecodeTextFile(bytes);
}

Result<std::string> ChooseEditor() {
  for (const char* variable : {"VISUAL", "EDITOR"}) {
    const char* editor = std::getenv(variable);
    if (editor != nullptr && *editor != '\0') return std::string(editor);
  }
  if (isatty(STDIN_FILENO) == 0) {
    return Fail(Code::kUsage, "there is no terminal to edit in; pass --file or set EDITOR");
  }
  return FindProgram("sensible-editor").value_or("vi");
}

Status RunEditor(const std::string& editor, const std::string& path) {
  // $EDITOR is a shell command by convention. It is the reviewer's own, and the path is ours.
  ASSIGN_OR_RETURN(Process child,
                   Process::Start({.argv = {"/bin/sh", "-c", editor + R"( "$1")", "sh", path},
                                   .fds = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}}));
  // Ctrl-C is for the editor.
  const auto usual = std::signal(SIGINT, SIG_IGN);
  const Exit exit = child.Wait();
  std::signal(SIGINT, usual);
  if (!exit.succeeded()) return Fail(Code::kFailed, "{} {}", editor, exit.Describe());
  return {};
}

class Edit : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", id_, kIdHelp, Arguments::Need::kRequired);
    arguments.Value("--file", file_, "Take the reply's text from this file, or - for stdin");
    arguments.Value("--revision", revision_, "Refuse if the draft is no longer at this revision");
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunOn(Store& store) override {
    ASSIGN_OR_RETURN(const Message message, FindMessage(store, id_));
    // Asked first, so that nobody writes a reply that could not be saved.
    RETURN_IF_ERROR(store.CheckEditable(message.id, revision_.value_or(message.revision)));
    if (!file_.empty()) return Save(store, message, file_);

    ASSIGN_OR_RETURN(const std::string editor, ChooseEditor());
    ASSIGN_OR_RETURN(TemporaryDirectory scratch, TemporaryDirectory::Make());
    const std::string path = fmt::format("{}/reply-{}.txt", scratch.path(), ShortId(message.id));
    RETURN_IF_ERROR(ReplaceFile(path, message.reply ? message.reply->body : "", 0600));
    Status status = RunEditor(editor, path);
    if (status.ok()) status = Save(store, message, path);
    if (status.ok()) return status;
    scratch.Keep();
    return Fail(status.error().code, "{}\nthe draft is unchanged; your text is kept in {}",
                status.error().message, path);
  }

  Status Save(Store& store, const Message& seen, const std::string& path) const {
    ASSIGN_OR_RETURN(const std::string text, ReadDraft(path));
    const std::string body = TidyDraft(text);
    if (seen.reply && body == TidyDraft(seen.reply->body)) {
      return PrintDecision(seen, json_, fmt::format("unchanged, at revision {}", seen.revision));
    }
    ASSIGN_OR_RETURN(const Message message,
                     store.Edit(seen.id, seen.revision, {body}, CurrentReviewer()));
    return PrintDecision(
        message, json_,
        fmt::format("saved as revision {0}; to send it: mailcell approve {1} --revision {0}",
                    message.revision, ShortId(message.id)));
  }

  std::string id_;
  std::string file_;
  std::optional<std::int64_t> revision_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeEdit() { return std::make_unique<Edit>(); }

}  // namespace mailcell
