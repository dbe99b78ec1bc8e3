// The commands that copy, restore, set up or move the queue.
#include <algorithm>

#include <nlohmann/json.hpp>

#include "app/commands/command.h"
#include "app/owner_login.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/json.h"
#include "storage/queue/backup.h"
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

// What is left to a person after the queue has gone back.
std::string AfterRestoring(const storage::Restored& restored, std::string_view when) {
  std::string text;
  if (restored.erased_again > 0)
    text += fmt::format("Purged messages that were erased again: {}.\n", restored.erased_again);
  if (!restored.with_hindsight) {
    text +=
        "What was sent, done or purged since is not known on this host. Check before you approve, "
        "and purge again.\n";
  }
  return text +
         fmt::format(
             "Approved replies or actions that may have happened{}: {}.{}\n"
             "Mail that came meanwhile: `mailcell import --spool-only --since AGE MAILDIR`.\n",
             when, restored.in_doubt,
             restored.in_doubt == 0 ? ""
                                    : " None runs until you `confirm` or `retry` it; see "
                                      "`mailcell queue --state failed`.");
}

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
      text +=
          fmt::format("The queue that was there is in {}. Delete it when you no longer need it.\n",
                      restored.old_store);
    }
    if (std::ranges::any_of(config.milter.mailboxes,
                            [](const intake::Mailbox& one) { return one.gate.has_value(); })) {
      text +=
          "Mail that was quarantined after the backup is only in the MTA: see `postqueue -p` or "
          "`mailq -qQ`, and free it with `postsuper -H` or `sendmail -qQ -qIID -Q`.\n";
    }
    return Print(ForTerminal(text + AfterRestoring(restored, " since")));
  }

 private:
  std::string path_;
  bool replace_ = false;
  OwnerLogin owner_;
};

Result<std::string> InitSharedStore(const StorageSettings& storage) {
  ASSIGN_OR_RETURN(const bool has_roles, storage::SetUpSharedStore(storage));
  return fmt::format(
      "The queue in {} is up to date.\n{}\n", storage::PlaceOfQueue(storage),
      has_roles ? "Each role has its rights."
                : "The server has none of mailcell's roles, so every host needs this login, and "
                  "can approve. postgresql/roles.sql among the examples makes them.");
}

Result<std::string> MoveLocalStore(const StorageSettings& storage) {
  ASSIGN_OR_RETURN(const storage::Moved moved, storage::MoveToSharedStore(storage));
  return fmt::format(
      "Moved {} {} to {}.\nIts {} audit entries are intact; head {}\n"
      "The old file is in {}. Delete it when you no longer need it.\n",
      moved.messages, moved.messages == 1 ? "message" : "messages", storage::PlaceOfQueue(storage),
      moved.head.entries, moved.head.hash, moved.old_store);
}

Result<std::string> NoteRestoredStore(const StorageSettings& storage) {
  ASSIGN_OR_RETURN(const storage::Restored restored, storage::SettleSetBack(storage));
  return AfterRestoring(restored, "");
}

class StorageCommand : public Subcommand {
 public:
  using Job = Result<std::string> (*)(const storage::StorageSettings&);
  explicit StorageCommand(Job job) : job_(job) {}

  void Declare(Arguments& arguments) override { owner_.Declare(arguments); }

  Status Run(const std::string& config_flag) override {
    ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
    const StorageSettings storage = owner_.AppliedTo(config.storage);
    if (!storage.shared() && job_ != NoteRestoredStore) {
      return Fail(Code::kUsage,
                  "the configuration names no PostgreSQL; add [storage] and below it "
                  "url = \"postgresql://USER@HOST/DATABASE\"");
    }
    ASSIGN_OR_RETURN(const std::string outcome, job_(storage));
    return Print(ForTerminal(outcome));
  }

 private:
  Job job_;
  OwnerLogin owner_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeBackup() { return std::make_unique<Backup>(); }
std::unique_ptr<Subcommand> MakeRestore() { return std::make_unique<Restore>(); }
std::unique_ptr<Subcommand> MakeStorageInit() {
  return std::make_unique<StorageCommand>(InitSharedStore);
}
std::unique_ptr<Subcommand> MakeStorageMove() {
  return std::make_unique<StorageCommand>(MoveLocalStore);
}
std::unique_ptr<Subcommand> MakeStorageRestored() {
  return std::make_unique<StorageCommand>(NoteRestoredStore);
}

}  // namespace mailcell::app::commands
