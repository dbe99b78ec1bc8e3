// What an account may reach.
#include "approval/web/pages.h"
#include "base/escape.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::web {
namespace {

constexpr std::size_t kMaxReasonBytes = 2000;

Result<Message> IfAllowed(const Visit& visit, Result<Message> message) {
  const bool hidden = message.ok() ? !visit.account->MayUse(message->mailbox)
                                   : message.error().code == Code::kNotFound;
  if (hidden) return Fail(Code::kNotFound, "there is no such message");
  return message;
}

}  // namespace

Result<Message> Visit::Get(const std::string& id) const {
  return IfAllowed(*this, desk->store().Get(id));
}

Result<Message> Visit::Open(const std::string& id) const {
  return IfAllowed(*this, desk->Open(id));
}

Result<std::vector<std::string>> Visit::Mailboxes() const {
  const std::string chosen = query.Text("mailbox");
  if (chosen.empty()) return account->mailboxes;
  if (!account->MayUse(chosen)) return Fail(Code::kNotFound, "there is no such mailbox");
  return std::vector{chosen};
}

Form Visit::Filter() const {
  return query.Only({"q", "state", "mailbox", "category", "verdict", "age"});
}

Form Visit::Place() const { return Filter().With("at", query.Text("at")); }

std::string Visit::Reason(std::string_view field) const {
  return std::string(
      TruncateUtf8(CollapseSpace(WithoutControls(form.Text(field))), kMaxReasonBytes));
}

}  // namespace mailcell::web
