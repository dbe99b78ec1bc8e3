#include "approval/dispatcher.h"

#include "base/log.h"
#include "storage/work_loop.h"

namespace mailcell {
namespace {

// So that one slow connection does not hold up every reply.
constexpr std::size_t kParallelSends = 2;

SendResult Send(const ReplySettings& settings, const Delivery& delivery) {
  if (delivery.proposal.action) return RunAction(settings.actions, delivery);
  const auto name = settings.from_names.find(delivery.message.mailbox);
  const Result<OutgoingMail> mail =
      ComposeReply(delivery, name == settings.from_names.end() ? "" : name->second, Now());
  if (!mail.ok()) return {SendOutcome::kRefused, mail.error().message};
  return settings.sendmail.empty() ? SendBySmtp(settings.smtp, *mail)
                                   : SendBySendmail(settings.sendmail, *mail);
}

void Dispatch(Store& store, const ReplySettings& settings, const Delivery& delivery) {
  SendResult result = Send(settings, delivery);
  if (result.outcome == SendOutcome::kTryLater && delivery.attempt >= settings.attempts) {
    result = {SendOutcome::kRefused,
              fmt::format("gave up after {} attempts: {}", delivery.attempt, result.detail)};
  }
  Log(delivery.proposal.action ? "action" : "reply", {{"id", delivery.message.id},
                                                      {"outcome", Name(result.outcome)},
                                                      {"message_id", delivery.header_id},
                                                      {"detail", result.detail}});
  RecordPatiently(delivery.lease, [&] {
    return store.FinishDelivery(delivery.lease, result.outcome, result.detail,
                                BackOff(settings.retry_delay, delivery.attempt));
  });
}

}  // namespace

Status RunDispatcher(Store& store, const ReplySettings& settings, const WorkEvents& events) {
  const auto claim = [&]() -> Result<std::optional<Task>> {
    ASSIGN_OR_RETURN(const std::optional<Delivery> delivery, store.ClaimDelivery(kLeaseTerm));
    if (!delivery) return std::optional<Task>();
    return std::optional(Task{delivery->lease, [&store, &settings, claimed = *delivery] {
                                Dispatch(store, settings, claimed);
                              }});
  };
  return RunWorkLoop(
      store,
      {.work = Work::kDispatch, .threads = kParallelSends, .claim = claim, .events = events});
}

}  // namespace mailcell
