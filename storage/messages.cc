#include <set>

#include "base/record_json.h"
#include "base/text.h"
#include "storage/steps.h"
#include "storage/store.h"

namespace mailcell {
namespace {

constexpr std::string_view kSelectMessages =
    "SELECT m.*, r.verdict, t.triage, t.author, coalesce(t.cell, r.cell) AS cell, c.category"
    " FROM messages m LEFT JOIN reports r ON r.message_id = m.id"
    " LEFT JOIN triages t ON t.message_id = m.id LEFT JOIN corrections c ON c.message_id = m.id ";

std::vector<std::string> Lines(std::string_view text) {
  const std::vector<std::string_view> lines = Split(text, '\n');
  return {lines.begin(), lines.end()};
}

template <NamedEnum Enum>
Result<Enum> EnumIn(Row& row, std::string_view column) {
  if (const std::optional<Enum> value = FromName<Enum>(row.Text(column))) return *value;
  return Fail(Code::kMalformed, "the stored {} \"{}\" is unknown", column, row.Text(column));
}

Status LoadProposals(Transaction& tx, Message& message) {
  for (Row& row :
       tx.Run("SELECT *, (SELECT actor FROM decisions WHERE proposal_id = p.id AND decision = "
              "'approve')"
              " AS approved_by FROM proposals p WHERE message_id = ?1 AND state <> 'void'"
              " ORDER BY revision, position",
              {message.id})) {
    Proposal proposal{.id = row.Text("id"),
                      .revision = row.Integer("revision"),
                      .author = row.Text("author"),
                      .from = row.Text("sender"),
                      .to = row.Text("recipient"),
                      .subject = row.Text("subject"),
                      .body = row.Text("body"),
                      .approved_by = row.Text("approved_by"),
                      .outcome = row.Text("outcome")};
    ASSIGN_OR_RETURN(proposal.state, EnumIn<ProposalState>(row, "state"));
    if (row.Text("kind") == "action") {
      ASSIGN_OR_RETURN(proposal.action, DecodeRecord<Call>(row.Text("call")));
      message.actions.push_back(std::move(proposal));
    } else if (proposal.revision == message.revision) {
      message.reply = std::move(proposal);
    }
  }
  return {};
}

Result<Message> MessageIn(Transaction& tx, Row& row) {
  Message message{.id = row.Text("id"),
                  .mailbox = row.Text("mailbox"),
                  .revision = row.Integer("revision"),
                  .problem = row.Text("problem"),
                  .received_at = Timestamp(Duration(row.Integer("received_at"))),
                  .size = static_cast<std::uint64_t>(row.Integer("size")),
                  .envelope = {.sender = row.Text("sender"),
                               .client_address = row.Text("client_address"),
                               .helo = row.Text("helo"),
                               .tls_version = row.Text("tls_version"),
                               .authenticated_as = row.Text("authenticated_as"),
                               .queue_id = row.Text("queue_id")},
                  .recipients = Lines(row.Text("recipients")),
                  .reply_from = row.Text("reply_from"),
                  .heading = {.from_name = row.Text("from_name"),
                              .from_address = row.Text("from_address"),
                              .reply_to = row.Text("reply_to"),
                              .subject = row.Text("subject"),
                              .message_id = row.Text("header_id"),
                              .references = Lines(row.Text("ancestors")),
                              .requester = row.Text("requester"),
                              .flagged_as_spam = row.Integer("flagged_as_spam") != 0},
                  .triaged_by = row.Text("author"),
                  .corrected_category = row.Text("category")};
  ASSIGN_OR_RETURN(message.state, EnumIn<MessageState>(row, "state"));
  ASSIGN_OR_RETURN(message.heading.origin, EnumIn<Origin>(row, "origin"));
  if (!row.Text("verdict").empty()) {
    ASSIGN_OR_RETURN(message.verdict, EnumIn<Verdict>(row, "verdict"));
    ASSIGN_OR_RETURN(message.cell, DecodeRecord<CellInfo>(row.Text("cell")));
  }
  if (!row.Text("triage").empty()) {
    ASSIGN_OR_RETURN(message.triage, DecodeRecord<Triage>(row.Text("triage")));
    if (!message.corrected_category.empty()) message.triage->Overrule(message.corrected_category);
  }
  RETURN_IF_ERROR(LoadProposals(tx, message));
  return message;
}

MessageState DeriveState(Transaction& tx, const std::string& id) {
  for (Row& row : tx.Run("SELECT resolution FROM messages WHERE id = ?1", {id})) {
    if (const auto state = FromName<MessageState>(row.Text("resolution"))) return *state;
  }
  if (std::optional<Row> job = tx.First("SELECT due_at, token FROM jobs WHERE id = ?1", {id})) {
    if (job->Text("due_at").empty()) return MessageState::kFailed;
    return job->Text("token").empty() ? MessageState::kSpooled : MessageState::kTriaging;
  }
  std::set<std::string> states;
  bool has_reply = false;
  for (Row& row : tx.Run(
           "SELECT kind, state FROM proposals WHERE message_id = ?1 AND state <> 'void'", {id})) {
    states.insert(row.Text("state"));
    has_reply = has_reply || row.Text("kind") == "reply";
  }
  if (states.contains("failed") || states.contains("unknown")) return MessageState::kFailed;
  if (states.contains("pending")) return MessageState::kPending;
  if (states.contains("approved") || states.contains("executing")) return MessageState::kApproved;
  if (states.contains("done")) return MessageState::kDone;
  return has_reply ? MessageState::kRejected : MessageState::kPending;
}

}  // namespace

Result<Message> LoadMessage(Transaction& tx, const std::string& id) {
  std::optional<Row> row = tx.First(std::string(kSelectMessages) + "WHERE m.id = ?1", {id});
  if (!row) return Fail(Code::kNotFound, "there is no message {}", id);
  return MessageIn(tx, *row);
}

void Settle(Transaction& tx, const std::string& id, std::string_view problem) {
  tx.Run("UPDATE messages SET state = ?2, problem = ?3 WHERE id = ?1",
         {id, Name(DeriveState(tx, id)), problem});
}

Result<std::string> Store::ResolveId(std::string_view prefix) {
  const std::string start = ToLower(Trim(prefix));
  if (start.empty()) return Fail(Code::kUsage, "the id is empty");
  return database_->Read([&](Transaction& tx) -> Result<std::string> {
    std::vector<Row> rows = tx.Run(
        "SELECT id FROM messages WHERE id >= ?1 AND id < ?1 || '~' ORDER BY id LIMIT 2", {start});
    if (rows.empty()) return Fail(Code::kNotFound, "no message's id begins with {}", prefix);
    if (rows.size() > 1) {
      return Fail(Code::kConflict, "several ids begin with {}, such as {} and {}", prefix,
                  rows[0].Text("id"), rows[1].Text("id"));
    }
    return rows[0].Text("id");
  });
}

Result<Message> Store::Get(const std::string& id) {
  return database_->Read([&](Transaction& tx) -> Result<Message> {
    ASSIGN_OR_RETURN(Message message, LoadMessage(tx, id));
    if (auto row = tx.First("SELECT report FROM reports WHERE message_id = ?1", {id})) {
      ASSIGN_OR_RETURN(message.report, DecodeRecord<Report>(row->Text("report")));
    }
    if (auto row = tx.First("SELECT evidence FROM triages WHERE message_id = ?1 AND evidence <> ''",
                            {id})) {
      ASSIGN_OR_RETURN(message.evidence, DecodeRecord<Evidence>(row->Text("evidence")));
    }
    for (Row& row :
         tx.Run("SELECT * FROM previews WHERE message_id = ?1 ORDER BY position", {id})) {
      const auto count = [&](const char* column) {
        return static_cast<std::size_t>(row.Integer(column));
      };
      message.previews.push_back({row.Text("place"), count("page"), count("width"), count("height"),
                                  std::move(row.Text("png"))});
    }
    return message;
  });
}

Result<std::vector<Message>> Store::List(Listing which) {
  const std::string sql = fmt::format(
      "{}{} ORDER BY m.seq", kSelectMessages,
      which == Listing::kAll
          ? ""
          : "WHERE m.state IN ('spooled', 'triaging', 'pending', 'failed', 'approved')");
  return database_->Read([&](Transaction& tx) -> Result<std::vector<Message>> {
    std::vector<Message> messages;
    for (Row& row : tx.Run(sql)) {
      ASSIGN_OR_RETURN(messages.emplace_back(), MessageIn(tx, row));
    }
    return messages;
  });
}

}  // namespace mailcell
