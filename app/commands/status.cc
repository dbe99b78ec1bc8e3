#include "app/commands/command.h"
#include "app/monitor/views.h"
#include "approval/views/terminal.h"

namespace mailcell::app::commands {
namespace {

class ShowStatus : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Flag("--check", check_, "Exit with 1 if an alert is raised or no role runs");
    arguments.Flag("--prometheus", prometheus_, "Print the metrics, as for a textfile collector");
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunOn(Store& store) override {
    if (json_ && prometheus_) return Fail(Code::kUsage, "take either --json or --prometheus");
    ASSIGN_OR_RETURN(const monitor::Overview overview,
                     monitor::ReadOverview(store.maintenance(), config()));
    if (prometheus_) {
      RETURN_IF_ERROR(Print(monitor::MetricsText(overview)));
    } else {
      RETURN_IF_ERROR(Print(json_ ? monitor::StatusJson(overview)
                                  : monitor::StatusText(overview, views::TerminalColumns())));
    }
    const bool well = overview.alerts.empty() && !overview.health.roles.empty();
    return well || !check_ ? Status() : Error{};
  }

  bool check_ = false;
  bool prometheus_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeStatus() { return std::make_unique<ShowStatus>(); }

}  // namespace mailcell::app::commands
