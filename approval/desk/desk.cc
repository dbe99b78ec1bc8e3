#include "approval/desk/desk.h"

#include <algorithm>

#include "approval/desk/warnings.h"
#include "base/escape.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::approval::inline desk {
namespace {

constexpr std::size_t kMaxHintBytes = 4000;
constexpr std::size_t kMaxCategoryBytes = 64;
constexpr std::size_t kMaxQuoteInReplyBytes = 16 << 10;
constexpr Duration kTimeForChecks = std::chrono::seconds(20);

std::string TidyDraft(std::string_view text) {
  std::string draft = WithoutControls(text);
  draft.erase(draft.find_last_not_of(" \t\n") + 1);
  return draft.empty() ? draft : draft + '\n';
}

}  // namespace

const DeskMailbox& Desk::MailboxOf(const storage::Ticket& message) const {
  static const DeskMailbox blank;
  const auto found = settings_.mailboxes.find(message.mailbox);
  return found == settings_.mailboxes.end() ? blank : found->second;
}

Result<storage::Ticket> Desk::Open(const std::string& id) const {
  ASSIGN_OR_RETURN(storage::Ticket message, store_->queue().Get(id));
  ASSIGN_OR_RETURN(const storage::SenderHistory history, store_->queue().SenderHistoryOf(message));
  message.warnings = WarningsFor(message, history, MailboxOf(message), settings_);
  for (storage::Alternative& alternative : message.alternatives) {
    storage::Ticket picked = message;
    picked.reply = alternative.reply;
    picked.actions = alternative.actions;
    alternative.warnings = WarningsFor(picked, history, MailboxOf(message), settings_);
    std::erase_if(alternative.warnings, [&](const storage::Warning& warning) {
      return std::ranges::count(message.warnings, warning.text, &storage::Warning::text) > 0;
    });
  }
  return message;
}

Result<storage::Ticket> Desk::Edit(const std::string& id, std::int64_t seen,
                                   storage::ReplyEdit edit, const std::string& actor) const {
  edit.body = TidyDraft(edit.body);
  if (edit.body.size() > kMaxDraftBytes)
    return Fail(Code::kTooLarge, "a reply may have {}", FormatSize(kMaxDraftBytes));
  ASSIGN_OR_RETURN(const storage::Ticket message, store_->queue().Get(id));
  // Saving the same words is how a reviewer says that they still hold without a rejected action.
  const bool settled = std::ranges::none_of(message.proposals(), [](const storage::Proposal& one) {
    return one.state == storage::ProposalState::kRejected ||
           (one.action && one.state == storage::ProposalState::kFailed);
  });
  if (message.reply && edit.body == TidyDraft(message.reply->body) && edit.attach.empty() &&
      edit.detach.empty() && settled && store_->queue().CheckEditable(id, seen).ok()) {
    return Open(id);
  }
  return store_->queue().Edit(id, seen, edit, actor);
}

Result<storage::Ticket> Desk::Propose(const std::string& id, std::int64_t seen, const Call& call,
                                      const std::string& actor) const {
  RETURN_IF_ERROR(store_->queue().CheckEditable(id, seen));
  ASSIGN_OR_RETURN(const storage::Ticket message, store_->queue().Get(id));
  const auto vet = [&]() -> Result<storage::VettedAction> {
    RETURN_IF_ERROR(CheckCall(MailboxOf(message).actions, call));
    ASSIGN_OR_RETURN(storage::VettedAction vetted,
                     storage::lookup::VetAction(settings_.actions, call, message.headers.requester,
                                                DeadlineAfter(kTimeForChecks)));
    RETURN_IF_ERROR(store_->jobs().CheckNotProposedElsewhere(vetted, id));
    return vetted;
  };
  const Result<storage::VettedAction> vetted = vet();
  if (vetted.ok()) return store_->queue().AddAction(id, seen, *vetted, actor);
  RETURN_IF_ERROR(store_->audit().Note(id, "refused", actor,
                                       {{"request", "action"},
                                        {"input", RepairUtf8(ToText(call).substr(0, 2000))},
                                        {"reason", RepairUtf8(vetted.error().message)}}));
  return vetted.error();
}

Result<storage::Ticket> Desk::NameRequester(const std::string& id, std::int64_t seen,
                                            std::string_view address,
                                            const std::string& actor) const {
  const std::vector<mail::NamedAddress> list = mail::ParseAddressList(address);
  const std::optional<mail::Address> requester =
      list.size() == 1 ? mail::Address::Parse(list.front().address) : std::nullopt;
  if (!requester)
    return Fail(Code::kUsage, R"("{}" is not one address, like buyer@example.org)", address);
  if (settings_.is_ours(*requester)) {
    return Fail(Code::kUsage, "{} is a mailbox of ours, and a reply to it would loop",
                requester->text());
  }
  return store_->queue().SetRequester(id, seen, requester->text(), actor);
}

Result<storage::Ticket> Desk::Recategorise(const std::string& id, std::string_view category,
                                           const std::string& actor) const {
  const std::string name = ForTerminalLine(Utf8OrWindows1252(category));
  if (name.empty() || name.size() > kMaxCategoryBytes) {
    return Fail(Code::kUsage, "a category has from 1 to {} bytes", kMaxCategoryBytes);
  }
  return store_->queue().Recategorise(id, name, actor);
}

Result<storage::Ticket> Desk::Redraft(const std::string& id, std::int64_t seen,
                                      std::string_view hint, const std::string& actor) const {
  if (hint.size() > kMaxHintBytes)
    return Fail(Code::kUsage, "a hint may have {} bytes", kMaxHintBytes);
  return store_->queue().Redraft(id, seen, WithoutControls(Utf8OrWindows1252(hint)), actor);
}

std::string Desk::Signed(const storage::Ticket& message, std::string_view body) const {
  const std::string signature = TidyDraft(MailboxOf(message).signature);
  const std::string text = TidyDraft(body);
  return Contains(text, signature) ? text : text + '\n' + signature;
}

std::string WithQuote(const storage::Ticket& message, std::string_view body) {
  if (!message.report || Trim(message.report->text).empty()) return std::string(body);
  std::string text =
      fmt::format("{}\nOn {}, {} wrote:\n", TidyDraft(body),
                  FormatTimestamp(message.received_at).substr(0, 10), message.headers.from_address);
  for (std::string_view rest = TruncateUtf8(Trim(message.report->text), kMaxQuoteInReplyBytes);
       !rest.empty();) {
    const std::string_view line = TakeLine(rest);
    text += fmt::format(">{}{}\n", line.empty() || line.starts_with('>') ? "" : " ", line);
  }
  return text;
}

}  // namespace mailcell::approval::inline desk
