// What the terminal and the browser share, beyond the store's own decisions.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/mail/address.h"
#include "storage/lookup/action_rules.h"
#include "storage/queue/store.h"

namespace mailcell::approval::inline desk {

struct DeskMailbox {
  std::string signature;
  std::string templates;  // Folders, which may be empty.
  std::string knowledge;
  std::vector<Signature> actions;       // Those that it may use.
  std::vector<std::string> categories;  // To offer; a reviewer may name others.
};

struct DeskSettings {
  std::vector<storage::lookup::ActionRules> actions;
  std::map<std::string, DeskMailbox> mailboxes;
  std::function<bool(const mail::Address&)> is_ours = [](const mail::Address&) { return false; };
};

// Any thread may call.
class Desk {
 public:
  // `store` must outlive the desk.
  Desk(storage::Store& store, DeskSettings settings)
      : store_(&store), settings_(std::move(settings)) {}

  storage::Store& store() const { return *store_; }
  // A blank one for a mailbox that has left the configuration.
  const DeskMailbox& MailboxOf(const storage::Ticket& message) const;

  // The whole message, with its warnings.
  Result<storage::Ticket> Open(const std::string& id) const;
  // Tidies the body as it will be shown and sent. If nothing differs there is no new revision.
  Result<storage::Ticket> Edit(const std::string& id, std::int64_t seen, storage::ReplyEdit edit,
                               const std::string& actor) const;
  // Runs the action's checks. A refusal is recorded.
  Result<storage::Ticket> Propose(const std::string& id, std::int64_t seen, const Call& call,
                                  const std::string& actor) const;
  Result<storage::Ticket> NameRequester(const std::string& id, std::int64_t seen,
                                        std::string_view address, const std::string& actor) const;
  Result<storage::Ticket> Recategorise(const std::string& id, std::string_view category,
                                       const std::string& actor) const;
  Result<storage::Ticket> Redraft(const std::string& id, std::int64_t seen, std::string_view hint,
                                  const std::string& actor) const;

  // `body` with the mailbox's signature, unless it has that already.
  std::string Signed(const storage::Ticket& message, std::string_view body) const;

 private:
  storage::Store* store_;
  DeskSettings settings_;
};

// `body` followed by the customer's visible text, quoted. `message` must have its report.
std::string WithQuote(const storage::Ticket& message, std::string_view body);

}  // namespace mailcell::approval::inline desk
