// What the owner of a shared store does.

#include "app/commands/command.h"
#include "app/owner_login.h"
#include "base/escape.h"
#include "storage/queue/moving.h"

namespace mailcell::app::commands {
namespace {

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
      "The old file is in {}. No purge reaches it; delete it when you can.\n",
      moved.messages, moved.messages == 1 ? "message" : "messages", storage::PlaceOfQueue(storage),
      moved.head.entries, moved.head.hash, moved.old_store);
}

Result<std::string> NoteRestoredStore(const StorageSettings& storage) {
  ASSIGN_OR_RETURN(const std::int64_t unknown, storage::DoubtSharedStore(storage));
  return fmt::format(
      "Approved replies or actions that may have happened: {}. None runs until you `confirm` or "
      "`retry` it; see `mailcell queue --state failed`.\n"
      "Mail that came meanwhile: `mailcell import --since AGE MAILDIR`.\n",
      unknown);
}

class StorageCommand : public Subcommand {
 public:
  using Job = Result<std::string> (*)(const storage::StorageSettings&);
  explicit StorageCommand(Job job) : job_(job) {}

  void Declare(Arguments& arguments) override { owner_.Declare(arguments); }

  Status Run(const std::string& config_flag) override {
    ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
    const StorageSettings storage = owner_.AppliedTo(config.storage);
    if (!storage.shared()) {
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
