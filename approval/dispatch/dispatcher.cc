#include "approval/dispatch/dispatcher.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "base/host/periodic_task.h"
#include "base/log.h"
#include "storage/queue/presence.h"
#include "storage/queue/work_loop.h"

namespace mailcell::approval::dispatch {
namespace {

// So that one slow connection does not hold up every reply.
constexpr std::size_t kParallelSends = 2;
constexpr Duration kFirstPause = std::chrono::seconds(1);
constexpr Duration kDigestCheck = std::chrono::minutes(1);

std::string SenderName(const ReplySettings& settings, const Delivery& delivery) {
  const auto name = settings.from_names.find(delivery.message.mailbox);
  return name == settings.from_names.end() ? "" : name->second;
}

void Record(storage::Outbox& outbox, const ReplySettings& settings, const Delivery& delivery,
            SendResult result) {
  if (result.outcome == SendOutcome::kTryLater && delivery.attempt >= settings.attempts) {
    result = {SendOutcome::kRefused,
              fmt::format("gave up after {} attempts: {}", delivery.attempt, result.detail)};
  }
  // What an executor says can be anything, so it stays in the store, where it can be erased.
  const bool acts = delivery.proposal.action.has_value();
  Log(acts ? "action" : "reply", {{"id", delivery.message.id},
                                  {"queue_id", delivery.message.envelope.queue_id},
                                  {"action", acts ? delivery.proposal.name() : ""},
                                  {"outcome", Name(result.outcome)},
                                  {"message_id", delivery.header_id},
                                  {"detail", acts ? "" : result.detail}});
  storage::RecordPatiently(delivery.lease, [&] {
    return outbox.FinishDelivery(
        delivery.lease, result.outcome, result.detail,
        std::max(BackOff(settings.retry_delay, delivery.attempt), result.retry_after));
  });
}

void Act(storage::Outbox& outbox, const ReplySettings& settings, const Delivery& delivery) {
  const auto forward = [&](const std::string& to) -> SendResult {
    const Result<std::string> original = outbox.RawMail(delivery.message.id);
    if (!original.ok()) return {SendOutcome::kTryLater, original.error().message};
    const Result<OutgoingMail> mail =
        ComposeForward(delivery, SenderName(settings, delivery), to, *original, Now());
    return mail.ok() ? SendMail(settings, *mail)
                     : SendResult{SendOutcome::kRefused, mail.error().message};
  };
  Record(outbox, settings, delivery,
         RunAction(settings.actions, delivery,
                   {forward, std::min(settings.retry_delay, kFirstPause)}));
}

// The reply has gone and is recorded, and nothing that happens here changes that.
void KeepCopy(storage::Outbox& outbox, const ImapSettings& imap, const QueueRow& message,
              const OutgoingMail& mail) {
  const Status copied = CopyToSent(imap, mail);
  const std::string reason = copied.ok() ? "" : copied.error().message;
  if (!copied.ok())
    Log("copy-failed",
        {{"id", message.id}, {"queue_id", message.envelope.queue_id}, {"reason", reason}});
  const Status noted = outbox.Note(message.id, copied.ok() ? "copied" : "copy_failed", "mailcell",
                                   {{"folder", imap.sent}, {"detail", reason}});
  if (!noted.ok()) Log("storage-fault", {{"role", "dispatch"}, {"reason", noted.error().message}});
}

void Reply(storage::Outbox& outbox, const ReplySettings& settings, const Delivery& delivery) {
  const Result<OutgoingMail> mail = ComposeReply(delivery, SenderName(settings, delivery), Now());
  if (!mail.ok())
    return Record(outbox, settings, delivery, {SendOutcome::kRefused, mail.error().message});
  const auto found = settings.imap.find(delivery.message.mailbox);
  const ImapSettings* imap = found == settings.imap.end() ? nullptr : &found->second;
  const SendResult result = imap != nullptr && imap->deliver == Deliver::kDrafts
                                ? FileInDrafts(*imap, *mail, delivery.header_id)
                                : SendMail(settings, *mail);
  Record(outbox, settings, delivery, result);
  if (result.outcome == SendOutcome::kSent && imap != nullptr && imap->copy_to_sent) {
    KeepCopy(outbox, *imap, delivery.message, *mail);
  }
}

std::vector<std::jthread> StartTasks(storage::Outbox& outbox, const ReplySettings& settings,
                                     const storage::intake::Intake& intake) {
  std::vector<std::jthread> tasks;
  for (const auto& [mailbox, imap] : settings.imap) {
    if (!imap.watch_sent) continue;
    tasks.push_back(
        host::PeriodicTask("reading Sent of " + mailbox, imap.poll,
                           [&outbox, &intake, &watched = imap](const std::stop_token& stop) {
                             return ReadSentFolder(outbox, watched, intake, stop);
                           }));
  }
  if (settings.digest) {
    tasks.push_back(host::PeriodicTask("digest", std::min(settings.digest->every, kDigestCheck),
                                       [&outbox, &settings](const std::stop_token&) {
                                         return SendDigestIfDue(outbox, *settings.digest,
                                                                [&](const OutgoingMail& mail) {
                                                                  return SendMail(settings, mail);
                                                                });
                                       }));
  }
  return tasks;
}

}  // namespace

SendResult SendMail(const ReplySettings& settings, const OutgoingMail& mail) {
  return settings.sendmail.empty() ? SendBySmtp(settings.smtp, mail)
                                   : SendBySendmail(settings.sendmail, mail);
}

Status RunDispatcher(storage::Outbox& outbox, const ReplySettings& settings,
                     const storage::intake::Intake& intake, const storage::WorkEvents& events) {
  const std::vector<std::jthread> tasks = StartTasks(outbox, settings, intake);
  storage::WorkCount count;
  const std::jthread presence = storage::KeepPresent(outbox, "dispatch", [&]() -> storage::Figures {
    return {{"workers", kParallelSends}, {"busy", count.busy.load()}, {"done", count.done.load()}};
  });
  const auto claim =
      [&](storage::JobFilter /*none_is_urgent*/) -> Result<std::optional<storage::Task>> {
    ASSIGN_OR_RETURN(const std::optional<Delivery> delivery,
                     outbox.ClaimDelivery(storage::kLeaseTerm));
    if (!delivery) return std::optional<storage::Task>();
    return std::optional(storage::Task{
        delivery->lease, [&outbox, &settings, &count, claimed = *delivery] {
          count.During([&] { (claimed.proposal.action ? Act : Reply)(outbox, settings, claimed); });
        }});
  };
  return storage::RunWorkLoop(outbox, {.work = storage::Work::kDispatch,
                                       .threads = kParallelSends,
                                       .claim = claim,
                                       .events = events});
}

}  // namespace mailcell::approval::dispatch
