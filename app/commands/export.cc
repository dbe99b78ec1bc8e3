#include <algorithm>

#include "app/commands/command.h"
#include "app/commands/queue_filters.h"
#include "approval/views/csv_view.h"
#include "approval/views/json_view.h"

namespace mailcell {
namespace {

class Export : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    filters_.Declare(arguments);
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunOn(Store& store) override {
    ASSIGN_OR_RETURN(QueueQuery query, filters_.Query(config()));
    query.with_finished = true;
    query.order = QueueQuery::Order::kNewest;  // So that --limit keeps the newest.
    ASSIGN_OR_RETURN(std::vector<Ticket> listed, store.List(query));
    std::ranges::reverse(listed);
    const Desk desk(store, DeskSettingsOf(config()));
    if (!json_) RETURN_IF_ERROR(Print(CsvHeader()));
    for (const Ticket& one : listed) {
      ASSIGN_OR_RETURN(const Ticket message, desk.Open(one.id));
      RETURN_IF_ERROR(Print(json_ ? MessageJson(message) : CsvRow(message)));
    }
    return {};
  }

  QueueFilters filters_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeExport() { return std::make_unique<Export>(); }

}  // namespace mailcell
