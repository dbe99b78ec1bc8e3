// Copying the queue while the service runs, and putting a copy back.

#include "storage/queue/backup.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "app/commands/command.h"
#include "app/owner_login.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/json.h"
#include "storage/queue/moving.h"

namespace mailcell::app::commands {
namespace {

class Backup : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Path("PATH", path_,
                   "The file to write, or a folder for one that is named by the time",
                   Need::kRequired);
  }

 private:
  Status RunOn(Store& store) override {
    if (path_ == "-")
      return Fail(Code::kUsage, "a backup is checked after it is written, so it needs a file");
    std::string path = AbsolutePath(path_);
    if (IsDirectory(path) || path_.ends_with('/')) {
      path = AbsolutePath(
          fmt::format("mailcell-{}.db", ReplaceAll(FormatTimestamp(Now()), ":", "")), path);
    }
    if (!IsDirectory(DirectoryOf(path)))
      return Fail(Code::kNotFound, "there is no folder {}", DirectoryOf(path));
    ASSIGN_OR_RETURN(const storage::AuditHead head, store.maintenance().BackUp(path));
    if (json())
      return Print(
          DumpJsonForTerminal({{"path", path}, {"entries", head.entries}, {"head", head.hash}}) +
          '\n');
    return Print(
        ForTerminal(fmt::format("Wrote and checked {}\nIts audit log has {} entries; head {}\n",
                                path, head.entries, head.hash)));
  }

  std::string path_;
};

class Restore : public Subcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Path("FILE", path_, "A file that `mailcell backup` wrote", Need::kRequired);
    arguments.Flag("--replace", replace_, "Move the present queue aside, if there is one");
    owner_.Declare(arguments);
  }

  Status Run(const std::string& config_flag) override {
    ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
    const StorageSettings storage = owner_.AppliedTo(config.storage);
    if (storage.shared() && replace_)
      return Fail(Code::kUsage,
                  "--replace is for SQLite. Point storage.url at a new, empty database");
    ASSIGN_OR_RETURN(const storage::Restored restored,
                     storage.shared()
                         ? storage::RestoreSharedStore(AbsolutePath(path_), storage)
                         : storage::RestoreStore(AbsolutePath(path_), storage.state_dir,
                                                 replace_ ? storage::IfPresent::kMoveAside
                                                          : storage::IfPresent::kRefuse));
    std::string text = fmt::format("Restored the queue in {}; {} audit entries are intact.\n",
                                   storage::PlaceOfQueue(storage), restored.head.entries);
    if (!restored.old_store.empty()) {
      text += fmt::format(
          "The queue that was there is in {}. No purge reaches it; delete it when you can.\n",
          restored.old_store);
    }
    if (!restored.with_hindsight)
      text +=
          "What was sent, done or purged after the backup is not known. Check before you approve, "
          "and purge again.\n";
    if (std::ranges::any_of(config.milter.mailboxes,
                            [](const intake::Mailbox& one) { return one.gate.has_value(); })) {
      text +=
          "Mail that was quarantined after the backup is only in the MTA: see `postqueue -p` or "
          "`mailq -qQ`, and free it with `postsuper -H` or `sendmail -qQ -qIID -Q`.\n";
    }
    if (restored.in_doubt > 0) {
      text += fmt::format(
          "Approved replies or actions that may have happened since: {}. None runs until you "
          "`confirm` or `retry` it; see `mailcell queue --state failed`.\n",
          restored.in_doubt);
    }
    return Print(ForTerminal(
        text + "Mail that came after the backup: `mailcell import --since AGE MAILDIR`.\n"));
  }

 private:
  std::string path_;
  bool replace_ = false;
  OwnerLogin owner_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeBackup() { return std::make_unique<Backup>(); }
std::unique_ptr<Subcommand> MakeRestore() { return std::make_unique<Restore>(); }

}  // namespace mailcell::app::commands
