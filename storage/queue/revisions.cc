// All that replaces a message's proposals with new ones.
#include <algorithm>

#include "base/crypto.h"
#include "base/mail/subject.h"
#include "base/protocol/record_json.h"
#include "base/text.h"
#include "base/utf8.h"
#include "storage/queue/deciding.h"
#include "storage/queue/queue.h"

namespace mailcell::storage::inline queue {
namespace {

// Most mail servers take 10 MB, and the encoding adds a third.
constexpr std::uint64_t kMaxAttachedBytes = 7 << 20;

Result<Ticket> LoadEditable(Transaction& tx, const std::string& id, std::int64_t seen) {
  ASSIGN_OR_RETURN(Ticket message, LoadRevisable(tx, id, seen));
  if (message.headers.requester.empty()) {
    return Fail(Code::kConflict,
                "{} has no address that a reply could go to; `mailcell requester` names one", id);
  }
  return message;
}

// Whoever rewrites a reply has seen which actions were rejected or failed, so those are dropped.
std::vector<Proposal> ActionsToCarry(const Ticket& message) {
  std::vector<Proposal> carried = message.actions;
  std::erase_if(carried, [](const Proposal& action) {
    return action.state != ProposalState::kPending && action.state != ProposalState::kApproved;
  });
  return carried;
}

// Without a reply that was turned down, or that may announce an action which is dropped.
std::vector<Proposal> AllToCarry(const Ticket& message) {
  std::vector<Proposal> carried = ActionsToCarry(message);
  if (message.reply && message.reply->state != ProposalState::kDone &&
      message.reply->state != ProposalState::kRejected &&
      FirstAbandoned(message.actions) == nullptr) {
    carried.push_back(*message.reply);
  }
  return carried;
}

// A person has had the chance to read what came since.
void ClearNotices(Transaction& tx, const std::string& id) {
  tx.Run("UPDATE messages SET newer_id = '', notice = '' WHERE id = ?1", {id});
}

Result<std::vector<ReplyFile>> FilesAfter(Transaction& tx, const Ticket& message,
                                          const ReplyEdit& edit) {
  std::vector<ReplyFile> files = message.reply ? message.reply->files : std::vector<ReplyFile>();
  const auto remove = [&](const std::string& name) {
    return std::erase_if(files, [&](const ReplyFile& file) { return file.name == name; }) > 0;
  };
  for (const std::string& name : edit.detach) {
    if (!remove(name)) return Fail(Code::kNotFound, "the reply has no file {}", name);
  }
  for (const ReplyFile& file : edit.attach) {
    const std::string name = mail::TidyHeaderText(
        Utf8OrWindows1252(file.name.substr(file.name.find_last_of("/\\") + 1)));
    if (name.empty() || name.size() > 200)
      return Fail(Code::kMalformed, "a file's name has from 1 to 200 bytes");
    remove(name);
    files.push_back({.name = name, .size = file.content.size(), .sha256 = Sha256Hex(file.content)});
    tx.Run("INSERT INTO files (digest, content) VALUES (?1, ?2) ON CONFLICT DO NOTHING",
           {files.back().sha256, Blob{file.content}});
  }
  std::uint64_t total = 0;
  for (const ReplyFile& file : files) total += file.size;
  if (total > kMaxAttachedBytes) {
    return Fail(Code::kTooLarge, "a reply's files may have {} in all, and these have {}",
                FormatSize(kMaxAttachedBytes), FormatSize(total));
  }
  return files;
}

void Propose(Transaction& tx, const Ticket& message, std::int64_t revision,
             std::int64_t alternative, std::int64_t position, const Proposal& proposal) {
  const std::string id = NewId();
  const bool acts = proposal.action.has_value();
  const VettedAction action = proposal.action.value_or(VettedAction());
  tx.Run(
      "INSERT INTO proposals (id, message_id, revision, position, kind, author, created_at, state,"
      " sender, recipient, subject, body, call, approvals_needed, needs_verified, once_key, "
      "destination, alternative)"
      " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 'pending', ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, "
      "?17)",
      {id, message.id, revision, position, acts ? "action" : "reply", proposal.author, tx.now(),
       message.reply_from, message.headers.requester,
       acts ? "" : mail::ReplySubject(message.headers.subject), proposal.body,
       acts ? EncodeRecord(action.call) : "", action.approvals_needed,
       Flag(action.needs_verified_sender), action.once_key, action.destination, alternative});
  for (const ReplyFile& file : proposal.files) {
    tx.Run("INSERT INTO reply_files (proposal_id, name, size, digest) VALUES (?1, ?2, ?3, ?4)",
           {id, file.name, static_cast<std::int64_t>(file.size), file.sha256});
  }
}

bool AnyIs(const Ticket& message, ProposalState state) {
  return std::ranges::count(message.proposals(), state, &Proposal::state) > 0;
}

void QueueRedraft(Transaction& tx, const Ticket& message, std::string_view hint) {
  // Nothing may go out meanwhile, and the old draft is kept in case no new one comes.
  if (AnyIs(message, ProposalState::kApproved)) BeginRevision(tx, message, AllToCarry(message));
  ClearNotices(tx, message.id);
  QueueJob(tx, message.id, JobKind::kRedraft, hint);
}

bool IsUntouchedWorkOfAModel(const Ticket& message) {
  return message.state == MessageState::kPending && message.headers.WantsDraft() &&
         std::ranges::all_of(message.proposals(), [&](const Proposal& proposal) {
           return proposal.state == ProposalState::kPending &&
                  proposal.author == message.triaged_by;
         });
}

}  // namespace

void ProposeAlternative(Transaction& tx, const Ticket& message, std::int64_t revision,
                        std::int64_t number, const std::vector<Proposal>& proposals) {
  std::vector<Call> done;
  for (const Proposal& old : message.actions) {
    if (old.state == ProposalState::kDone) done.push_back(old.action->call);
  }
  std::int64_t position = 0;
  for (const Proposal& proposal : proposals) {
    if (proposal.action ? std::ranges::count(done, proposal.action->call) == 0
                        : !proposal.body.empty()) {
      Propose(tx, message, revision, number, position++, proposal);
    }
  }
}

void VoidAlternatives(Transaction& tx, const Ticket& message) {
  for (const Alternative& alternative : message.alternatives) {
    for (const Proposal& proposal : alternative.proposals())
      SetProposalState(tx, proposal.id, ProposalState::kVoid);
  }
}

std::int64_t BeginRevision(Transaction& tx, const Ticket& message,
                           const std::vector<Proposal>& proposals) {
  const std::int64_t revision = message.revision + 1;
  tx.Run("UPDATE messages SET revision = ?2 WHERE id = ?1", {message.id, revision});
  for (const Proposal& old : message.proposals()) {
    if (old.state != ProposalState::kDone) SetProposalState(tx, old.id, ProposalState::kVoid);
  }
  VoidAlternatives(tx, message);
  ProposeAlternative(tx, message, revision, 1, proposals);
  return revision;
}

Result<Ticket> Queue::Pick(const std::string& id, std::int64_t seen, std::int64_t alternative,
                           const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Result<Ticket> {
    ASSIGN_OR_RETURN(const Ticket message, LoadRevisable(tx, id, seen));
    if (message.alternatives.empty())
      return Fail(Code::kConflict, "{} has no alternatives to pick from", id);
    const auto picked = std::ranges::find(message.alternatives, alternative, &Alternative::number);
    if (picked != message.alternatives.end()) {
      const std::vector<Proposal> proposals = picked->proposals();
      BeginRevision(tx, message, proposals);
      // Or a draft by another model would pass for a person's edit.
      tx.Run("UPDATE triages SET author = ?2 WHERE message_id = ?1",
             {id, proposals.front().author});
    } else if (alternative == 1) {
      if (!AnyIs(message, ProposalState::kPending))
        return Fail(Code::kConflict,
                    "all of alternative 1 was rejected; pick another, or `mailcell reject`");
      VoidAlternatives(tx, message);
    } else {
      return Fail(Code::kNotFound, "{} has the alternatives 1 to {}", id,
                  message.alternatives.back().number);
    }
    RecordDecision(tx, message, nullptr, "pick", actor);
    AppendAudit(tx, id, "picked", actor,
                {{"revision", std::to_string(seen)}, {"alternative", std::to_string(alternative)}});
    return Conclude(tx, id);
  });
}

Result<Ticket> Queue::Edit(const std::string& id, std::int64_t seen, const ReplyEdit& edit,
                           const std::string& actor) {
  if (Trim(edit.body).empty()) {
    return Fail(Code::kMalformed, "the reply is empty; to send nothing, use `mailcell reject`");
  }
  return database_->Write([&](Transaction& tx) -> Result<Ticket> {
    ASSIGN_OR_RETURN(Ticket message, LoadMessage(tx, id));
    const bool reopens = edit.follow_up && IsFinished(message.state) && message.revision == seen;
    if (reopens) {
      RETURN_IF_ERROR(ReopenMessage(tx, message, actor));
      tx.Run("DELETE FROM jobs WHERE id = ?1", {id});
      ASSIGN_OR_RETURN(message, Conclude(tx, id));
    }
    ASSIGN_OR_RETURN(message, LoadEditable(tx, id, reopens ? message.revision : seen));
    tx.Run("DELETE FROM jobs WHERE id = ?1", {id});  // A person has done what triage could not.
    ASSIGN_OR_RETURN(const std::vector<ReplyFile> files, FilesAfter(tx, message, edit));
    // A follow-up is only words: it does not revive what was turned down.
    std::vector<Proposal> proposals = reopens ? std::vector<Proposal>() : ActionsToCarry(message);
    proposals.push_back({.author = actor, .body = edit.body, .files = files});
    const std::int64_t revision = BeginRevision(tx, message, proposals);
    ClearNotices(tx, id);
    AppendAudit(tx, id, "edited", actor,
                {{"revision", std::to_string(revision)},
                 {"body_sha256", Sha256Hex(edit.body)},
                 {"files", NamesOfFiles(files)}});
    return Conclude(tx, id);
  });
}

Result<Ticket> Queue::AddAction(const std::string& id, std::int64_t seen,
                                const VettedAction& action, const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Result<Ticket> {
    ASSIGN_OR_RETURN(const Ticket message, LoadRevisable(tx, id, seen));
    const Proposal* abandoned = FirstAbandoned(message.actions);
    if (abandoned != nullptr && message.reply && message.reply->state != ProposalState::kRejected) {
      return Fail(Code::kConflict, "the reply was written for a {} that is {}; edit it first",
                  abandoned->name(), Name(abandoned->state));
    }
    for (const Proposal& old : message.actions) {
      const bool lives =
          old.state != ProposalState::kRejected && old.state != ProposalState::kFailed;
      if (lives && (old.action->call == action.call ||
                    (!action.once_key.empty() && old.action->once_key == action.once_key))) {
        return Fail(Code::kConflict, "{} is already {}", ToText(old.action->call), Name(old.state));
      }
    }
    tx.Run("DELETE FROM jobs WHERE id = ?1", {id});
    std::vector<Proposal> proposals = AllToCarry(message);
    proposals.push_back({.author = actor, .action = action});
    const std::int64_t revision = BeginRevision(tx, message, proposals);
    AppendAudit(tx, id, "proposed", actor,
                {{"revision", std::to_string(revision)}, {"action", ToText(action.call)}});
    return Conclude(tx, id);
  });
}

Result<Ticket> Queue::SetRequester(const std::string& id, std::int64_t seen,
                                   const std::string& address, const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Result<Ticket> {
    ASSIGN_OR_RETURN(const Ticket message, LoadRevisable(tx, id, seen));
    if (message.headers.requester == address && message.headers.WantsDraft()) {
      return Fail(Code::kConflict, "{} is the requester already", address);
    }
    BeginRevision(tx, message, {});
    tx.Run(
        "UPDATE messages SET requester = ?2, correspondent = ?3, verified = 0, ours = 0, origin = "
        "'person' WHERE id = ?1",
        {id, address, ToLower(address)});
    // What was written and looked up belongs to the earlier requester, and to no thread of the new
    // one's (G6).
    tx.Run("DELETE FROM excerpts WHERE message_id = ?1", {id});
    tx.Run("UPDATE triages SET evidence = '' WHERE message_id = ?1", {id});
    ASSIGN_OR_RETURN(const Ticket changed, LoadMessage(tx, id));
    QueueRedraft(tx, changed, {});
    SetNotice(tx, id, fmt::format("{} named the requester.", actor));
    AppendAudit(tx, id, "requester_changed", actor,
                {{"from", message.headers.requester}, {"to", address}});
    return Conclude(tx, id);
  });
}

Status Queue::CheckEditable(const std::string& id, std::int64_t seen) {
  RETURN_IF_ERROR(database_->Read([&](Transaction& tx) { return LoadEditable(tx, id, seen); }));
  return {};
}

Result<Ticket> Queue::Redraft(const std::string& id, std::int64_t seen, std::string_view hint,
                              const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Result<Ticket> {
    ASSIGN_OR_RETURN(const Ticket message, LoadEditable(tx, id, seen));
    if (!message.headers.WantsDraft()) {
      return Fail(Code::kConflict,
                  "no model drafts for automatic mail such as {}; `mailcell edit` can", id);
    }
    QueueRedraft(tx, message, hint);
    AppendAudit(tx, id, "redraft_asked", actor, {{"hint", std::string(hint)}});
    return Conclude(tx, id);
  });
}

Result<Ticket> Queue::Recategorise(const std::string& id, const std::string& category,
                                   const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Result<Ticket> {
    ASSIGN_OR_RETURN(const Ticket message, LoadMessage(tx, id));
    RETURN_IF_ERROR(CheckTriageIsOver(message));
    if (!message.triage) return Fail(Code::kConflict, "{} has no category to correct", id);
    tx.Run(
        "INSERT INTO corrections (message_id, category, actor, corrected_at) VALUES (?1, ?2, ?3, "
        "?4)"
        " ON CONFLICT (message_id) DO UPDATE SET category = ?2, actor = ?3, corrected_at = ?4",
        {id, category, actor, tx.now()});
    AppendAudit(tx, id, "recategorised", actor,
                {{"from", message.triage->category}, {"to", category}});
    const Triage& before = *message.triage;
    if ((before.category != category || before.unsure || before.spam != (category == "spam")) &&
        IsUntouchedWorkOfAModel(message)) {
      QueueRedraft(tx, message, {});
    }
    Settle(tx, id, message.problem);
    return LoadMessage(tx, id);
  });
}

}  // namespace mailcell::storage::inline queue
