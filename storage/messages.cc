#include "base/record_json.h"
#include "base/text.h"
#include "storage/steps.h"
#include "storage/store.h"

namespace mailcell {
namespace {

constexpr std::string_view kSelectMessages =
    "SELECT m.*, r.verdict, t.triage, coalesce(t.cell, r.cell) AS cell, p.id AS p_id,"
    " p.state AS p_state, p.author, p.sender AS p_sender, p.recipient, p.subject AS p_subject,"
    " p.body, (SELECT actor FROM decisions WHERE proposal_id = p.id AND decision = 'approve')"
    " AS approved_by"
    " FROM messages m LEFT JOIN reports r ON r.message_id = m.id"
    " LEFT JOIN triages t ON t.message_id = m.id"
    " LEFT JOIN proposals p ON p.message_id = m.id AND p.revision = m.revision ";

std::vector<std::string> Lines(std::string_view text) {
  const std::vector<std::string_view> lines = Split(text, '\n');
  return {lines.begin(), lines.end()};
}

template <NamedEnum Enum>
Result<Enum> EnumIn(Row& row, std::string_view column) {
  if (const std::optional<Enum> value = FromName<Enum>(row.Text(column))) return *value;
  return Fail(Code::kMalformed, "the stored {} \"{}\" is unknown", column, row.Text(column));
}

Result<Proposal> ProposalIn(Row& row) {
  ASSIGN_OR_RETURN(const auto state, EnumIn<ProposalState>(row, "p_state"));
  return Proposal{.id = row.Text("p_id"),
                  .revision = row.Integer("revision"),
                  .state = state,
                  .author = row.Text("author"),
                  .from = row.Text("p_sender"),
                  .to = row.Text("recipient"),
                  .subject = row.Text("p_subject"),
                  .body = row.Text("body"),
                  .approved_by = row.Text("approved_by")};
}

Result<Message> MessageIn(Row& row) {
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
                              .requester = row.Text("requester")}};
  ASSIGN_OR_RETURN(message.state, EnumIn<MessageState>(row, "state"));
  ASSIGN_OR_RETURN(message.heading.origin, EnumIn<Origin>(row, "origin"));
  if (!row.Text("verdict").empty()) {
    ASSIGN_OR_RETURN(message.verdict, EnumIn<Verdict>(row, "verdict"));
    ASSIGN_OR_RETURN(message.cell, DecodeRecord<CellInfo>(row.Text("cell")));
  }
  if (!row.Text("triage").empty()) {
    ASSIGN_OR_RETURN(message.triage, DecodeRecord<Triage>(row.Text("triage")));
  }
  if (!row.Text("p_id").empty()) {
    ASSIGN_OR_RETURN(message.reply, ProposalIn(row));
  }
  return message;
}

MessageState DeriveState(Transaction& tx, const std::string& id) {
  if (tx.First("SELECT 1 FROM decisions WHERE message_id = ?1 AND decision = 'reject'", {id})) {
    return MessageState::kRejected;
  }
  if (std::optional<Row> job = tx.First("SELECT due_at, token FROM jobs WHERE id = ?1", {id})) {
    if (job->Text("due_at").empty()) return MessageState::kFailed;
    return job->Text("token").empty() ? MessageState::kSpooled : MessageState::kTriaging;
  }
  std::optional<Row> reply =
      tx.First("SELECT state FROM proposals WHERE message_id = ?1 AND state <> 'void'", {id});
  switch (FromName<ProposalState>(reply ? reply->Text("state") : "").value_or(ProposalState{})) {
    case ProposalState::kApproved:
    case ProposalState::kExecuting:
      return MessageState::kApproved;
    case ProposalState::kFailed:
    case ProposalState::kUnknown:
      return MessageState::kFailed;
    case ProposalState::kDone:
      return MessageState::kDone;
    default:
      return MessageState::kPending;
  }
}

}  // namespace

Result<Message> LoadMessage(Transaction& tx, const std::string& id) {
  std::optional<Row> row = tx.First(std::string(kSelectMessages) + "WHERE m.id = ?1", {id});
  if (!row) return Fail(Code::kNotFound, "there is no message {}", id);
  return MessageIn(*row);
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
      ASSIGN_OR_RETURN(messages.emplace_back(), MessageIn(row));
    }
    return messages;
  });
}

}  // namespace mailcell
