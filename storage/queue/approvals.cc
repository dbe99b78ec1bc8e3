// Whose approval counts. Where there are accounts, they are the people that mailcell knows.
#include "storage/queue/deciding.h"
#include "storage/queue/queue.h"

namespace mailcell::storage::inline queue {
namespace {

// The name under which an approval that was given at `time` counts, or nothing.
std::optional<std::string> Identify(Transaction& tx, const QueueRow& message,
                                    const Proposal& proposal, const std::string& person,
                                    bool on_web, std::int64_t time) {
  std::optional<Row> account = tx.First(
      fmt::format(
          "SELECT name, created_at, mailboxes = '' OR {} AS may FROM accounts WHERE {} = ?1",
          AmongLines("?2", "mailboxes"), on_web ? "name" : "login"),
      {person, message.mailbox});
  if (account) {
    // An account that is added again is another's.
    const bool counts =
        account->Integer("may") != 0 && (!on_web || account->Integer("created_at") <= time);
    return counts ? std::optional(account->Text("name")) : std::nullopt;
  }
  // Any login could be that of an account's owner.
  const bool needs_two = proposal.action && proposal.action->approvals_needed > 1;
  if (on_web || (needs_two && tx.First("SELECT 1 FROM accounts LIMIT 1"))) return std::nullopt;
  return person;
}

// Returns the people whose approvals still count, and lets the others lapse.
std::set<std::string> Recount(Transaction& tx, const QueueRow& message, const Proposal& proposal) {
  std::set<std::string> people;
  for (Row& row : tx.Run("SELECT * FROM decisions WHERE proposal_id = ?1 AND decision = 'approve' "
                         "AND lapsed = 0 ORDER BY seq",
                         {proposal.id})) {
    const auto who =
        Identify(tx, message, proposal, row.Text("person"),
                 row.Text("channel") == Name(Channel::kWeb), row.Integer("decided_at"));
    if (who && people.insert(*who).second) continue;
    tx.Run("UPDATE decisions SET lapsed = 1 WHERE seq = ?1", {row.Integer("seq")});
    SetProposalState(tx, proposal.id, ProposalState::kPending);
    SetNotice(
        tx, message.id,
        fmt::format("The approval of the {} by {} has lapsed, since the accounts have changed.",
                    proposal.name(), row.Text("actor")));
    AppendAudit(tx, message.id, "approval_lapsed", kService,
                {{"proposal", proposal.name()}, {"by", row.Text("actor")}});
    Settle(tx, message.id);
  }
  return people;
}

}  // namespace

Result<std::int64_t> CountWith(const Deciding& now, const Proposal& proposal) {
  const auto who = Identify(now.tx, now.message, proposal, ToLower(now.actor.person),
                            now.actor.channel == Channel::kWeb, now.tx.now());
  if (!who) {
    return Fail(Code::kConflict, "only people with an account count for this {}, and {} has none",
                proposal.name(), now.actor.person)
        .For(Reason::kUnknownPerson, now.actor.person);
  }
  std::set<std::string> people = Recount(now.tx, now.message, proposal);
  if (people.insert(*who).second) return std::ssize(people);
  return Fail(Code::kConflict, "this {} needs a second person; you have approved it already",
              proposal.name());
}

void NoteVoided(Transaction& tx, const QueueRow& message, const Proposal& proposal,
                std::string_view actor) {
  if (proposal.approvers.empty() || !proposal.waits()) return;
  AppendAudit(tx, message.id, "approval_voided", actor,
              {{"proposal", proposal.name()}, {"by", proposal.approved_by()}});
  tx.Run("UPDATE messages SET notice = trim(notice || ?2) WHERE id = ?1",
         {message.id, fmt::format(" The approval of the {} by {} was voided by {}.",
                                  proposal.name(), proposal.approved_by(), actor)});
}

Status RecountApprovals(Transaction& tx) {
  for (Row& row :
       tx.Run("SELECT id FROM messages m WHERE open = 1 AND EXISTS (SELECT 1 FROM decisions"
              " WHERE message_id = m.id AND decision = 'approve') ORDER BY id")) {
    ASSIGN_OR_RETURN(const QueueRow message, LoadMessage(tx, row.Text("id")));
    for (const Proposal& proposal : message.proposals()) {
      if (proposal.waits() || proposal.state == ProposalState::kFailed)
        Recount(tx, message, proposal);
    }
  }
  return {};
}

Result<std::vector<std::string>> Queue::MailboxesOf(const std::string& login) {
  return database_->Glance([&](Transaction& tx) -> Result<std::vector<std::string>> {
    std::optional<Row> row =
        tx.First("SELECT mailboxes FROM accounts WHERE login = ?1", {ToLower(login)});
    return row ? Lines(row->Text("mailboxes")) : std::vector<std::string>();
  });
}

}  // namespace mailcell::storage::inline queue
