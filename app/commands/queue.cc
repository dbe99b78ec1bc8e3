#include "app/command.h"
#include "approval/json_view.h"
#include "approval/terminal.h"
#include "approval/text_view.h"
#include "base/log.h"

namespace mailcell {
namespace {

class Queue : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Flag("--all", all_, "List the finished messages too");
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunOn(Store& store) override {
    ASSIGN_OR_RETURN(const std::vector<Message> messages, store.List({.with_finished = all_}));
    if (json_) {
      for (const Message& message : messages) RETURN_IF_ERROR(Print(MessageJson(message)));
      return {};
    }
    if (messages.empty()) return Print("The queue is empty.\n");
    return Print(QueueTable(messages, Now(), TerminalColumns()));
  }

  Status RunWithoutQueue(const Error& why) override {
    Tell(why.message);
    return {};
  }

  bool all_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeQueue() { return std::make_unique<Queue>(); }

}  // namespace mailcell
