#include "app/commands/command.h"
#include "approval/views/json_view.h"
#include "approval/views/text_view.h"
#include "base/log.h"
#include "base/text.h"

namespace mailcell::app::commands {
namespace {

class Audit : public DeskSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", id_, kIdHelp);
    arguments.Flag("--verify", verify_, "Check the whole hash chain, and print its head");
    arguments.Value(
        "--head", kept_head_,
        "With --verify: a head that it printed before, which must still be in the chain");
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunAtDesk() override {
    if (verify_) return Verify();
    if (!kept_head_.empty()) return Fail(Code::kUsage, "--head goes with --verify");
    std::string id;
    if (!id_.empty()) {
      ASSIGN_OR_RETURN(id, desk().Find(actor(), id_));
    }
    ASSIGN_OR_RETURN(const std::vector<storage::AuditEntry> entries, desk().Audit(actor(), id));
    if (!json_) return Print(views::AuditTable(entries));
    for (const storage::AuditEntry& entry : entries)
      RETURN_IF_ERROR(Print(views::AuditJson(entry)));
    return {};
  }

  Status Verify() const {
    if (!id_.empty()) return Fail(Code::kUsage, "--verify checks the whole log, and takes no id");
    ASSIGN_OR_RETURN(const storage::AuditHead head,
                     store().audit().Verify(ToLower(Trim(kept_head_))));
    if (head.erased > 0)
      Tell(fmt::format("the details of {} entries have been erased", head.erased));
    return Print(json_ ? views::AuditHeadJson(head)
                       : fmt::format("{} entries are intact; head {}\n", head.entries, head.hash));
  }

  std::string id_;
  std::string kept_head_;
  bool verify_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeAudit() { return std::make_unique<Audit>(); }

}  // namespace mailcell::app::commands
