#include "app/command.h"
#include "approval/reviewer.h"

namespace mailcell {
namespace {

class Approve : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", id_, kIdHelp, Arguments::Need::kRequired);
    arguments.Value("--revision", revision_, "The revision that you read, as `show` gives it",
                    Arguments::Need::kRequired);
    arguments.Value("--proposal", proposal_, "The proposal's id, or the start of it");
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunOn(Store& store) override {
    ASSIGN_OR_RETURN(const Message seen, FindMessage(store, id_));
    if (seen.reply && seen.revision == *revision_ && !seen.reply->id.starts_with(proposal_)) {
      return Fail(Code::kNotFound, "revision {} of {} has no proposal {}", seen.revision, seen.id,
                  proposal_);
    }
    ASSIGN_OR_RETURN(const Message message, store.Approve(seen.id, *revision_, CurrentReviewer()));
    return PrintDecision(
        message, json_,
        fmt::format("revision {} approved by {}; the service sends it to {}", message.revision,
                    message.reply->approved_by, message.reply->to));
  }

  std::string id_;
  std::optional<std::int64_t> revision_;
  std::string proposal_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeApprove() { return std::make_unique<Approve>(); }

}  // namespace mailcell
