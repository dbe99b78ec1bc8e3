#include <algorithm>

#include "app/commands/command.h"
#include "app/commands/queue_filters.h"
#include "approval/views/csv_view.h"
#include "approval/views/json_view.h"

namespace mailcell::app::commands {
namespace {

class Export : public DeskSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    filters_.Declare(arguments);
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunAtDesk() override {
    ASSIGN_OR_RETURN(QueueQuery query, filters_.Query(config()));
    query.with_finished = true;
    query.order = QueueQuery::Order::kNewest;  // So that --limit keeps the newest.
    ASSIGN_OR_RETURN(std::vector<QueueRow> listed, desk().List(actor(), query));
    std::ranges::reverse(listed);
    if (!json_) RETURN_IF_ERROR(Print(views::CsvHeader()));
    for (const QueueRow& one : listed) {
      ASSIGN_OR_RETURN(const Ticket message, desk().Open(actor(), one.id));
      RETURN_IF_ERROR(Print(json_ ? views::MessageJson(message) : views::CsvRow(message)));
    }
    return {};
  }

  QueueFilters filters_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeExport() { return std::make_unique<Export>(); }

}  // namespace mailcell::app::commands
