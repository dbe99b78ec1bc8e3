#include <nlohmann/json.hpp>

#include "app/commands/command.h"
#include "app/commands/queue_filters.h"
#include "app/monitor/monitor.h"
#include "app/reviewer.h"
#include "approval/views/json_view.h"
#include "approval/views/text_view.h"
#include "base/json.h"
#include "base/log.h"
#include "storage/queue/erasure.h"

namespace mailcell::app::commands {
namespace {

class Purge : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", ids_, kIdHelp);
    arguments.Value("--sender", sender_,
                    "Erase all mail from and to this address, or @domain, open or finished");
    arguments.Value("--older-than", older_than_,
                    "Erase what was finished so long ago, such as 90d");
    arguments.Flag("--dry-run", dry_run_, "Only list what --sender or ID would erase");
    arguments.Flag("--yes", yes_, "Needed for a whole domain, and for an age under a day");
  }

 private:
  Status RunOn(Store& store) override {
    const bool named = !ids_.empty() || !sender_.empty();
    if (named != older_than_.empty())
      return Fail(Code::kUsage, "name either --sender, ids or --older-than");
    if (dry_run_ && !named) return Fail(Code::kUsage, "--dry-run goes with --sender or an id");
    RETURN_IF_ERROR(named ? EraseNamed(store) : EraseOld(store));
    if (dry_run_) return {};
    RETURN_IF_ERROR(Print(
        json() ? DumpJsonForTerminal({{"erased", erased_}, {"mentioned_in", mentioned_in_}}) + '\n'
               : fmt::format("{} {} erased\n", erased_, erased_ == 1 ? "message" : "messages")));
    if (config().storage.shared() && erased_ > 0) {
      Tell(
          "PostgreSQL keeps deleted rows until it reuses their room, and in its log and backups; "
          "see scaling.md");
    }
    // Also if nothing matched, so that running it again finishes a purge that was cut short.
    if (const Status compacted = store.maintenance().Compact(); !compacted.ok()) {
      return Fail(compacted.error().code, "traces may remain in the file, so run this again: {}",
                  compacted.error().message);
    }
    return all_erased_ ? Status() : Error{};
  }

  Status EraseOld(Store& store) {
    ASSIGN_OR_RETURN(const std::optional<Duration> age, ParseAge("--older-than", older_than_));
    if (*age < std::chrono::days(1) && !yes_) {
      return Fail(Code::kUsage,
                  "{} is less than a day (m means minutes); if you mean it, add --yes",
                  older_than_);
    }
    ASSIGN_OR_RETURN(erased_,
                     monitor::ApplyRetention(store.maintenance(), *age, CurrentReviewer().label()));
    return {};
  }

  Result<storage::ErasureQuery> Query(Store& store) const {
    storage::ErasureQuery query;
    for (const std::string& prefix : ids_) {
      ASSIGN_OR_RETURN(query.ids.emplace_back(), store.queue().ResolveId(prefix));
    }
    if (sender_.empty()) return query;
    const std::optional<std::string> pattern = intake::ParsePattern(sender_);
    if (!pattern)
      return Fail(Code::kUsage,
                  R"(--sender cannot be "{}"; it is like buyer@example.org or @example.org)",
                  sender_);
    if (pattern->starts_with('@') && !yes_ && !dry_run_) {
      return Fail(Code::kUsage,
                  "that is all mail of a domain; see it with --dry-run, and erase it with --yes");
    }
    // A header may spell an international domain in either way.
    query.spellings = {*pattern};
    if (const std::string written = ToLower(Trim(sender_)); written != *pattern)
      query.spellings.push_back(written);
    return query;
  }

  Status EraseNamed(Store& store) {
    ASSIGN_OR_RETURN(const storage::ErasureQuery query, Query(store));
    ASSIGN_OR_RETURN(const storage::ErasurePlan plan, store.maintenance().PlanErasure(query));
    mentioned_in_ = plan.mentioned_in;
    if (!mentioned_in_.empty()) {
      Tell(
          fmt::format("other people's mail names that address too, and is kept; `mailcell purge "
                      "ID` erases it: {}",
                      Join(mentioned_in_, " ")));
    }
    if (dry_run_) return List(plan.messages);
    const std::string actor = CurrentReviewer().label();
    for (const QueueRow& message : plan.messages) {
      const Status erased = store.maintenance().Erase(message.id, actor);
      if (erased.ok()) {
        ++erased_;
        continue;
      }
      if (erased.error().code != Code::kConflict) return erased.error();
      Tell(WithRemedy(erased.error()).message);
      all_erased_ = false;
    }
    return {};
  }

  Status List(const std::vector<QueueRow>& messages) const {
    if (!json())
      return Print(messages.empty() ? "No message matches.\n"
                                    : views::QueueTable(messages, Now(), views::TerminalColumns()));
    for (const QueueRow& message : messages) RETURN_IF_ERROR(Print(views::MessageJson(message)));
    return {};
  }

  std::vector<std::string> ids_;
  std::string sender_;
  std::string older_than_;
  bool dry_run_ = false;
  bool yes_ = false;
  std::int64_t erased_ = 0;
  std::vector<std::string> mentioned_in_;
  bool all_erased_ = true;
};

}  // namespace

std::unique_ptr<Subcommand> MakePurge() { return std::make_unique<Purge>(); }

}  // namespace mailcell::app::commands
