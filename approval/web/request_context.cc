// What an account may reach.
#include "approval/web/pages.h"
#include "base/escape.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::approval::web {
namespace {

constexpr std::size_t kMaxReasonBytes = 2000;

Result<storage::Ticket> IfAllowed(const RequestContext& context, Result<storage::Ticket> message) {
  const bool hidden = message.ok() ? !context.account->MayUse(message->mailbox)
                                   : message.error().code == Code::kNotFound;
  if (hidden) return Fail(Code::kNotFound, "there is no such message");
  return message;
}

}  // namespace

Result<storage::Ticket> RequestContext::Get(const std::string& id) const {
  return IfAllowed(*this, desk->store().queue().Get(id));
}

Result<storage::Ticket> RequestContext::Open(const std::string& id) const {
  return IfAllowed(*this, desk->Open(id));
}

Result<std::vector<std::string>> RequestContext::Mailboxes() const {
  const std::string chosen = query.Text("mailbox");
  if (chosen.empty()) return account->mailboxes;
  if (!account->MayUse(chosen)) return Fail(Code::kNotFound, "there is no such mailbox");
  return std::vector{chosen};
}

Form RequestContext::Filter() const {
  return query.Only({"q", "state", "mailbox", "category", "verdict", "age"});
}

Form RequestContext::Place() const { return Filter().With("at", query.Text("at")); }

std::string RequestContext::Reason(std::string_view field) const {
  return std::string(
      TruncateUtf8(CollapseSpace(WithoutControls(form.Text(field))), kMaxReasonBytes));
}

}  // namespace mailcell::approval::web
