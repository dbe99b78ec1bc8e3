// Past replies for a reviewer. They are looked up each time, so what is erased is gone at once.
#include <algorithm>
#include <functional>
#include <set>

#include "base/text.h"
#include "base/utf8.h"
#include "storage/queue/queue.h"
#include "storage/queue/similarity.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

// The newest replies answer what is often asked. Older ones are found by a question's rare words.
constexpr std::int64_t kNewestReplies = 200;
constexpr std::size_t kRareWords = 8;
constexpr std::int64_t kRepliesForEachWord = 20;
// For a script in which the store's search finds no words.
constexpr std::int64_t kNewestRepliesUnspaced = 1500;
constexpr std::size_t kComparedBytes = 1000;
constexpr double kMinLikeness = 0.25;
constexpr std::size_t kRepliesShown = 3;

// A built-in draft that was sent unedited says nothing new.
constexpr const char* kWorthShowing =
    "kind = 'reply' AND p.state = 'done' AND author_kind <> 'builtin'";

// `ids` selects at most ?2 messages of each kind in the mailbox ?1: those that were answered from
// here, and the team's own mail.
std::vector<Row> RepliesIn(Transaction& tx, const std::string& ids,
                           std::initializer_list<SqlValue> parameters) {
  return tx.Run(
      fmt::format(
          "WITH wanted AS ({0})"
          " SELECT p.id, m.id AS message_id, created_at AS at, author, recipient,"
          "  coalesce(nullif(cell_subject, ''), m.subject) AS subject,"
          "  (SELECT substr(text, 1, {2}) FROM excerpts WHERE message_id = m.id) AS question, body"
          " FROM wanted CROSS JOIN messages m CROSS JOIN proposals p"
          " WHERE m.id = wanted.id AND p.message_id = m.id AND {1}"
          " UNION ALL SELECT m.id, m.id, written_at, from_address, correspondent,"
          "  coalesce(nullif(cell_subject, ''), subject),"
          "  (SELECT substr(text, 1, {2}) FROM messages q JOIN excerpts ON message_id = q.id"
          "   WHERE q.correspondent = m.correspondent AND q.mailbox = m.mailbox AND q.ours = 0"
          "   AND q.header_id <> '' AND instr(m.ancestors, q.header_id) > 0"
          "   ORDER BY q.written_at DESC LIMIT 1), e.text"
          " FROM wanted CROSS JOIN messages m CROSS JOIN excerpts e"
          " WHERE m.id = wanted.id AND e.message_id = m.id AND ours = 1 AND correspondent <> ''",
          ids, kWorthShowing, kComparedBytes),
      parameters);
}

std::vector<Row> NewestReplies(Transaction& tx, const std::string& mailbox, std::int64_t count) {
  return RepliesIn(
      tx,
      fmt::format("SELECT * FROM (SELECT id FROM messages WHERE mailbox = ?1 AND ours = 1"
                  "  ORDER BY written_at DESC LIMIT ?2) team"
                  " UNION SELECT * FROM (SELECT message_id FROM proposals p WHERE {}"
                  "  AND (SELECT mailbox FROM messages WHERE id = message_id) = ?1"
                  "  ORDER BY created_at DESC LIMIT ?2) replies",
                  kWorthShowing),
      {mailbox, count});
}

std::vector<Row> RepliesAbout(Transaction& tx, const std::string& mailbox, std::string_view word) {
  return RepliesIn(
      tx,
      fmt::format(
          "SELECT * FROM (SELECT CASE WHEN ours = 1 OR EXISTS ("
          "   SELECT 1 FROM proposals p WHERE message_id = q.id AND {}) THEN id ELSE ("
          "   SELECT id FROM messages t WHERE t.correspondent = nullif(q.correspondent, '')"
          "   AND t.mailbox = q.mailbox AND t.ours = 1 AND q.header_id <> ''"
          "   AND instr(t.ancestors, q.header_id) > 0 ORDER BY t.seq LIMIT 1) END AS id, seq"
          "  FROM messages q WHERE {} AND mailbox = ?1) found"
          " WHERE id IS NOT NULL ORDER BY seq DESC LIMIT ?2",
          kWorthShowing, ReplaceAll(tx.dialect().has_words, "?7", "?3")),
      {mailbox, kRepliesForEachWord, tx.dialect().search_for({word})});
}

std::string ToCompare(const std::string& subject, std::string_view text) {
  return fmt::format("{}\n{}", TruncateUtf8(subject, kComparedBytes),
                     TruncateUtf8(text, kComparedBytes));
}

// The replies that one message is compared with.
class ReplyShortlist {
 public:
  // Its own thread is shown anyway.
  explicit ReplyShortlist(const Ticket& message) : thread_{message.id} {
    for (const ThreadEntry& entry : message.thread) thread_.insert(entry.id);
  }

  void Add(std::vector<Row> rows) {
    for (Row& row : rows) {
      if (thread_.contains(row.Text("message_id")) || Trim(row.Text("body")).empty() ||
          !known_.insert(row.Text("id")).second) {
        continue;
      }
      PastReply reply{.message_id = row.Text("message_id"),
                      .at = Timestamp(Duration(row.Integer("at"))),
                      .author = row.Text("author"),
                      .to = row.Text("recipient"),
                      .subject = row.Text("subject"),
                      .question = row.Text("question"),
                      .text = std::move(row.Text("body"))};
      Terms terms =
          TermsOf(ToCompare(reply.subject, reply.question.empty() ? reply.text : reply.question));
      listed_.push_back({std::move(reply), std::move(terms)});
    }
  }

  TermWeights Weights() const {
    TermWeights weights;
    for (const Listed& one : listed_) weights.Count(one.terms);
    return weights;
  }

  // Of equally good ones, the newest.
  std::vector<PastReply> Best(const Terms& question, const TermWeights& weights) {
    for (Listed& one : listed_) one.likeness = weights.Likeness(question, one.terms);
    std::erase_if(listed_, [](const Listed& one) { return one.likeness < kMinLikeness; });
    std::ranges::sort(listed_, std::greater(),
                      [](const Listed& one) { return std::pair(one.likeness, one.reply.at); });
    std::vector<PastReply> best;
    for (Listed& one : listed_) {
      if (best.size() < kRepliesShown &&
          std::ranges::count(best, one.reply.text, &PastReply::text) == 0) {
        best.push_back(std::move(one.reply));
      }
    }
    return best;
  }

 private:
  struct Listed {
    PastReply reply;
    Terms terms;
    double likeness = 0;
  };

  std::set<std::string> thread_;
  std::set<std::string> known_;
  std::vector<Listed> listed_;
};

}  // namespace

Result<std::vector<PastReply>> Queue::SimilarReplies(const Ticket& message) {
  if (!message.report) return std::vector<PastReply>();
  const Report& report = *message.report;
  const std::string question =
      ToCompare(message.subject(), report.new_text.empty() ? report.text : report.new_text);
  const std::int64_t count = LacksSpaces(question) ? kNewestRepliesUnspaced : kNewestReplies;
  return database_->Read([&](Transaction& tx) -> Result<std::vector<PastReply>> {
    ReplyShortlist shortlist(message);
    shortlist.Add(NewestReplies(tx, message.mailbox, count));
    const TermWeights weights = shortlist.Weights();
    for (const std::string_view word : weights.RareWordsOf(question, kRareWords))
      shortlist.Add(RepliesAbout(tx, message.mailbox, word));
    return shortlist.Best(TermsOf(question), weights);
  });
}

}  // namespace mailcell::storage::inline queue
