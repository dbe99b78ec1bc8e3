#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "app/drafting.h"
#include "base/files.h"
#include "base/process.h"
#include "base/text_file.h"

namespace mailcell::app {
namespace {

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

}  // namespace

Result<QueueRow> EditInEditor(const approval::Desk& desk, const Actor& actor, const Seen& seen,
                              decision::Edit start) {
  ASSIGN_OR_RETURN(const std::string editor, ChooseEditor());
  ASSIGN_OR_RETURN(TemporaryDirectory scratch, TemporaryDirectory::Make());
  const std::string path =
      fmt::format("{}/reply-{}.txt", scratch.path(), storage::ShortId(seen.id));
  RETURN_IF_ERROR(ReplaceFile(path, start.body, 0600));
  const auto edit_and_save = [&]() -> Result<QueueRow> {
    RETURN_IF_ERROR(RunEditor(editor, path));
    ASSIGN_OR_RETURN(start.body, ReadTextFile(path, kMaxDraftBytes));
    return desk.Decide(actor, seen, std::move(start));
  };
  Result<QueueRow> saved = edit_and_save();
  if (saved.ok()) return saved;
  scratch.Keep();
  return Fail(saved.error().code, "{}\nthe draft is unchanged; your text is kept in {}",
              saved.error().message, path);
}

}  // namespace mailcell::app
