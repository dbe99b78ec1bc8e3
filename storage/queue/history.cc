// Earlier mail, as drafts and training see it.
#include <algorithm>
#include <set>

#include "base/text.h"
#include "storage/queue/jobs.h"
#include "storage/queue/queue.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

// Of one customer's mail, only so many of the newest are searched for a thread.
constexpr std::int64_t kMaxCandidates = 200;

struct Candidate {
  std::vector<std::string> ids;      // Its own Message-ID and its ancestors'.
  std::vector<ThreadEntry> entries;  // The mail, and the replies that were sent to it from here.
  bool joined = false;
};

Candidate CandidateIn(Transaction& tx, Row& row, const std::string& in_hand) {
  Candidate candidate;
  const std::string& id = row.Text("id");
  const std::string ids = Join({id, row.Text("header_id"), row.Text("ancestors")}, "\n");
  for (const std::string_view one : Split(ids, '\n')) candidate.ids.emplace_back(one);
  if (id != in_hand && !row.Text("text").empty()) {
    candidate.entries.push_back({id, Timestamp(Duration(row.Integer("written_at"))),
                                 row.Integer("ours") != 0, row.Text("text")});
  }
  for (Row& reply :
       tx.Run("SELECT header_id, created_at, body FROM proposals JOIN outbox USING (id)"
              " WHERE message_id = ?1 AND kind = 'reply' AND state = 'done'"
              " AND lower(recipient) = ?2",
              {id, row.Text("correspondent")})) {
    candidate.ids.push_back(reply.Text("header_id"));
    candidate.entries.push_back(
        {id, Timestamp(Duration(reply.Integer("created_at"))), true, reply.Text("body")});
  }
  return candidate;
}

std::vector<ThreadEntry> JoinedTo(const std::string& id, std::vector<Candidate> candidates) {
  std::set<std::string> known{id};
  std::vector<ThreadEntry> thread;
  for (bool grew = true; std::exchange(grew, false);) {
    for (Candidate& candidate : candidates) {
      if (candidate.joined || std::ranges::none_of(candidate.ids, [&](const std::string& one) {
            return known.contains(one);
          })) {
        continue;
      }
      grew = candidate.joined = true;
      known.insert(candidate.ids.begin(), candidate.ids.end());
      thread.insert(thread.end(), candidate.entries.begin(), candidate.entries.end());
    }
  }
  std::ranges::stable_sort(thread, {}, &ThreadEntry::at);
  return thread;
}

// The customer's mail that the team's mail in `row` answers.
std::optional<Row> QuestionFor(Transaction& tx, Row& row, const std::string& mailbox) {
  const std::vector<std::string_view> ancestors = Split(row.Text("ancestors"), '\n');
  if (ancestors.empty()) return std::nullopt;
  return tx.First(
      "SELECT coalesce(nullif(cell_name, ''), from_name) AS from_name, text FROM messages JOIN "
      "excerpts ON message_id = id"
      " WHERE correspondent = ?1 AND mailbox = ?2 AND header_id = ?3 AND ours = 0",
      {row.Text("correspondent"), mailbox, ancestors.back()});
}

}  // namespace

std::vector<ThreadEntry> LoadThread(Transaction& tx, const std::string& id) {
  std::vector<Candidate> candidates;
  for (Row& row : tx.Run(
           "SELECT m.id, correspondent, header_id, ancestors, written_at, ours, text FROM ("
           "  SELECT ?1 AS id UNION SELECT * FROM (SELECT id FROM messages"
           "   WHERE correspondent = (SELECT nullif(correspondent, '') FROM messages WHERE id = ?1)"
           "   AND mailbox = (SELECT mailbox FROM messages WHERE id = ?1) ORDER BY seq DESC LIMIT "
           "?2) newest) wanted"
           " CROSS JOIN messages m LEFT JOIN excerpts e ON e.message_id = m.id"
           " WHERE m.id = wanted.id AND correspondent <> '' ORDER BY m.id = ?1 DESC, m.seq DESC",
           {id, kMaxCandidates})) {
    candidates.push_back(CandidateIn(tx, row, id));
  }
  std::ranges::reverse(candidates);
  return JoinedTo(id, std::move(candidates));
}

Result<std::vector<ThreadEntry>> Jobs::Thread(const std::string& id) {
  return database_->Read(
      [&](Transaction& tx) -> Result<std::vector<ThreadEntry>> { return LoadThread(tx, id); });
}

// A built-in draft that was sent unedited says nothing new, and would keep old knowledge alive.
Result<std::vector<PastAnswer>> Jobs::PastAnswers(const std::string& mailbox, std::int64_t count) {
  return database_->Read([&](Transaction& tx) -> Result<std::vector<PastAnswer>> {
    std::vector<PastAnswer> answers;
    constexpr const char* kSql =
        "SELECT correspondent, coalesce(nullif(cell_name, ''), from_name) AS from_name,"
        " coalesce(nullif(cell_subject, ''), m.subject) AS subject, ancestors, ours, text, body "
        "FROM ("
        "  SELECT * FROM (SELECT id FROM messages WHERE mailbox = ?1 AND ours = 1"
        "   AND (ancestors <> '' OR lower(substr(subject, 1, 3)) = 're:') ORDER BY "
        "written_at DESC LIMIT ?2) team UNION"
        "  SELECT * FROM (SELECT message_id FROM proposals WHERE kind = 'reply' AND state "
        "= 'done' AND author_kind <> 'builtin' AND"
        "   (SELECT mailbox FROM messages WHERE id = message_id) = ?1 ORDER BY "
        "created_at DESC LIMIT ?2) replies) newest"
        " CROSS JOIN messages m JOIN excerpts e ON e.message_id = m.id"
        " LEFT JOIN proposals p ON p.message_id = m.id AND kind = 'reply' AND p.state "
        "= 'done'"
        " WHERE m.id = newest.id AND (ours = 1 OR author_kind <> 'builtin') ORDER BY m.written_at "
        "DESC, m.seq DESC "
        "LIMIT ?2";
    for (Row& row : tx.Run(kSql, {mailbox, count})) {
      const bool ours = row.Integer("ours") != 0;
      std::optional<Row> question = ours ? QuestionFor(tx, row, mailbox) : row;
      answers.push_back({.correspondent = row.Text("correspondent"),
                         .correspondent_name = question ? question->Text("from_name") : "",
                         .subject = row.Text("subject"),
                         .question = question ? question->Text("text") : "",
                         .answer = row.Text(ours ? "text" : "body")});
    }
    return answers;
  });
}

Result<std::int64_t> Jobs::PastAnswersVersion() {
  return database_->Read([&](Transaction& tx) -> Result<std::int64_t> {
    std::optional<Row> row = tx.First("SELECT value FROM counters WHERE name = 'past_answers'");
    return row ? row->Integer("value") : 0;
  });
}

Result<std::vector<Correction>> Queue::Corrections(const std::string& mailbox) {
  return database_->Read([&](Transaction& tx) -> Result<std::vector<Correction>> {
    std::vector<Correction> corrections;
    for (Row& row :
         tx.Run("SELECT coalesce(nullif(cell_subject, ''), subject) AS subject, text, c.category"
                " FROM corrections c JOIN excerpts USING (message_id)"
                " JOIN messages ON id = message_id WHERE ?1 IN (mailbox, '') ORDER BY seq",
                {mailbox})) {
      corrections.push_back({row.Text("subject"), row.Text("text"), row.Text("category")});
    }
    return corrections;
  });
}

void NotePastAnswersChanged(Transaction& tx) {
  tx.RunLast("UPDATE counters SET value = value + 1 WHERE name = 'past_answers'");
}

}  // namespace mailcell::storage::inline queue
