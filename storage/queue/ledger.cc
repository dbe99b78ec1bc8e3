#include "storage/queue/ledger.h"

#include <fcntl.h>

#include <algorithm>

#include "base/files.h"
#include "base/log.h"
#include "base/word_list.h"
#include "storage/queue/hindsight.h"
#include "storage/queue/set_back.h"
#include "storage/queue/steps.h"
#include "storage/sqlite/sqlite_database.h"

namespace mailcell::storage::inline queue {
namespace {

constexpr std::int64_t kFactsKept = 1'000'000;
constexpr std::int64_t kEntriesAtOnce = 2000;
// The audit events after which a message has new facts.
constexpr std::string_view kLastingEvents =
    "sending acting sent filed_in_drafts action_done confirmed answered_elsewhere erased";

// `seq` and `hash` name an entry of the queue's audit log.
constexpr const char* kLedgerTables = R"(
  CREATE TABLE IF NOT EXISTS place (
    one INTEGER PRIMARY KEY, seq INTEGER NOT NULL, hash TEXT NOT NULL, at INTEGER NOT NULL) STRICT;
  CREATE TABLE IF NOT EXISTS restores (id TEXT NOT NULL PRIMARY KEY) STRICT;
  CREATE TABLE IF NOT EXISTS facts (
    n INTEGER PRIMARY KEY, seq INTEGER NOT NULL, hash TEXT NOT NULL, kind TEXT NOT NULL,
    message_id TEXT NOT NULL, mailbox TEXT NOT NULL, fingerprint TEXT NOT NULL,
    proposal_id TEXT NOT NULL, once_digest TEXT NOT NULL) STRICT;)";

struct LogPlace {
  std::int64_t seq = 0;
  std::string hash;
  std::int64_t at = 0;
};

// What one look at the queue has shown.
struct Progress {
  LogPlace place;
  std::vector<Fact> facts;
  std::vector<std::string> restores;
  bool more = false;
  Status go_ahead;
};

std::string LedgerFolder(const std::string& state_dir) { return state_dir + "/ledger"; }

LogPlace PlaceIn(Row& row) { return {row.Integer("seq"), row.Text("hash"), row.Integer("at")}; }

bool HasEntry(Transaction& queue, std::int64_t seq, const std::string& hash) {
  return seq == 0 || queue.First("SELECT 1 FROM audit WHERE seq = ?1 AND hash = ?2", {seq, hash});
}

std::vector<Fact> LostFacts(Transaction& own, Transaction& queue) {
  std::vector<Fact> lost;
  for (std::optional<Row> row = own.First("SELECT * FROM facts ORDER BY n DESC LIMIT 1");
       row && !HasEntry(queue, row->Integer("seq"), row->Text("hash")) && queue.fault().ok();
       row = own.First("SELECT * FROM facts WHERE n < ?1 ORDER BY n DESC LIMIT 1",
                       {row->Integer("n")})) {
    lost.push_back(FactIn(*row));
  }
  std::ranges::reverse(lost);
  return lost;
}

// With no `from` it begins at the end of the log. Nothing if the log no longer has `from`.
std::optional<Progress> ReadOn(Transaction& queue, const std::optional<LogPlace>& from,
                               const Lease* intent) {
  if (from && !HasEntry(queue, from->seq, from->hash)) return std::nullopt;
  std::vector<Row> entries =
      from ? queue.Run(
                 "SELECT seq, hash, at, event, message_id FROM audit WHERE seq > ?1"
                 " ORDER BY seq LIMIT ?2",
                 {from->seq, kEntriesAtOnce})
           : queue.Run(
                 "SELECT seq, hash, at, event, message_id FROM audit ORDER BY seq DESC LIMIT 1");
  // Or a crash of the server could take what we have seen, and pass for a restore.
  queue.AwaitDurability(!entries.empty());
  Progress progress{.place = entries.empty() ? from.value_or(LogPlace()) : PlaceIn(entries.back()),
                    .restores = RestoresOf(queue),
                    .more = std::ssize(entries) == kEntriesAtOnce};
  if (EffectsHeldSince(queue)) progress.go_ahead = EffectsAreHeld();
  std::set<std::string> changed;
  for (Row& entry : entries) {
    if (IsListed(entry.Text("event"), kLastingEvents)) changed.insert(entry.Text("message_id"));
  }
  if (intent != nullptr) {
    std::optional<Row> leased = queue.First(
        "SELECT message_id FROM outbox JOIN proposals USING (id) WHERE id = ?1 AND token = ?2",
        {intent->id, intent->token});
    if (!leased) progress.go_ahead = LeaseLost();
    if (leased && !from) changed.insert(leased->Text("message_id"));
  }
  for (const std::string& id : changed)
    std::ranges::move(FactsAbout(queue, id), std::back_inserter(progress.facts));
  return progress;
}

void WriteDown(Transaction& own, const Progress& progress) {
  const LogPlace& place = progress.place;
  own.Run(
      "INSERT INTO place VALUES (1, ?1, ?2, ?3)"
      " ON CONFLICT DO UPDATE SET seq = ?1, hash = ?2, at = ?3 WHERE hash <> ?2",
      {place.seq, place.hash, place.at});
  for (const std::string& id : progress.restores)
    own.Run("INSERT INTO restores VALUES (?1) ON CONFLICT DO NOTHING", {id});
  for (const Fact& fact : progress.facts) {
    own.Run("INSERT INTO facts VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
            {place.seq, place.hash, Name(fact.kind), fact.message_id, fact.mailbox,
             fact.fingerprint, fact.proposal_id, fact.once_digest});
  }
  own.Run("DELETE FROM facts WHERE n <= (SELECT max(n) FROM facts) - ?1", {kFactsKept});
}

// For a queue that no longer has `seen`. True if a person has settled that, which shows as a
// restore that is new to us. A dispatcher may not erase, so what was purged needs them here too.
bool FaceSetBack(Transaction& own, Transaction& queue, const LogPlace& seen) {
  queue.Lock("set back");
  queue.TakeYourTime();
  const bool restored = std::ranges::any_of(RestoresOf(queue), [&](const std::string& id) {
    return !own.First("SELECT 1 FROM restores WHERE id = ?1", {id});
  });
  const std::vector<Fact> lost = restored ? LostFacts(own, queue) : std::vector<Fact>();
  const bool settled = restored && std::ranges::none_of(lost, [&](const Fact& fact) {
                         return IsForgottenErasure(queue, fact);
                       });
  if (settled) {
    for (const Fact& fact : lost) RecallEffect(queue, fact);
  } else if (!EffectsHeldSince(queue)) {
    std::optional<Row> last =
        queue.First("SELECT at FROM audit WHERE at <= ?1 ORDER BY seq DESC LIMIT 1", {seen.at});
    const Timestamp to(Duration(last ? last->Integer("at") : seen.at));
    HoldEffects(queue, to);
    Log("queue-set-back", {{"to", FormatTimestamp(to)}});
  }
  return settled;
}

Result<Progress> FollowOnce(Transaction& own, Database& queue, const Lease* intent) {
  std::optional<LogPlace> from;
  if (std::optional<Row> row = own.First("SELECT * FROM place")) from = PlaceIn(*row);
  RETURN_IF_ERROR(own.fault());
  const auto read_on = [&](Transaction& tx) -> Result<std::optional<Progress>> {
    return ReadOn(tx, from, intent);
  };
  ASSIGN_OR_RETURN(std::optional<Progress> progress, queue.Read(read_on));
  if (!progress) {
    ASSIGN_OR_RETURN(const bool settled, queue.Write([&](Transaction& tx) -> Result<bool> {
      return FaceSetBack(own, tx, *from);
    }));
    if (!settled) return EffectsAreHeld();
    from.reset();
    ASSIGN_OR_RETURN(progress, queue.Read(read_on));
  }
  WriteDown(own, *progress);
  return *std::move(progress);
}

}  // namespace

Ledger::Ledger(Database& queue, std::unique_ptr<Database> own)
    : queue_(&queue), own_(std::move(own)) {}
Ledger::~Ledger() = default;

Result<std::unique_ptr<Ledger>> Ledger::Open(Outbox& outbox, const std::string& state_dir) {
  const std::string folder = LedgerFolder(state_dir);
  RETURN_IF_ERROR(MakeDirectories(state_dir, 0700));
  RETURN_IF_ERROR(MakeDirectories(folder, 0700));
  if (const std::string path = sqlite::SqliteDatabase::PathIn(folder); !Exists(path))
    RETURN_IF_ERROR(OpenFile(path, O_WRONLY | O_CREAT, 0600));
  ASSIGN_OR_RETURN(std::unique_ptr<Database> own, sqlite::SqliteDatabase::Open(folder));
  RETURN_IF_ERROR(own->Write([](Transaction& tx) {
    tx.RunScript(kLedgerTables);
    return Status();
  }));
  return std::unique_ptr<Ledger>(new Ledger(*outbox.database_, std::move(own)));
}

Status Ledger::CatchUp(Outbox& outbox, const std::string& state_dir) {
  if (!Exists(LedgerFolder(state_dir))) return {};
  ASSIGN_OR_RETURN(const auto ledger, Open(outbox, state_dir));
  const Status followed = ledger->Follow();
  return followed.ok() || followed.error().code == Code::kConflict ? Status() : followed;
}

Result<std::vector<Fact>> Ledger::LostBy(Database& queue, const std::string& state_dir) {
  ASSIGN_OR_RETURN(const auto own, sqlite::SqliteDatabase::Open(LedgerFolder(state_dir)));
  return own->Read([&](Transaction& ours) {
    return queue.Read([&](Transaction& theirs) -> Result<std::vector<Fact>> {
      theirs.TakeYourTime();
      return LostFacts(ours, theirs);
    });
  });
}

Status Ledger::Follow(const Lease* intent) {
  while (true) {
    ASSIGN_OR_RETURN(const Progress progress, own_->Write([&](Transaction& own) {
      return FollowOnce(own, *queue_, intent);
    }));
    if (!progress.more) return progress.go_ahead;
  }
}

}  // namespace mailcell::storage::inline queue
