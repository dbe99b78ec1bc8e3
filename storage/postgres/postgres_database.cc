#include "storage/postgres/postgres_database.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "storage/migrations.h"
#include "storage/postgres/listener.h"
#include "storage/postgres/text.h"

namespace mailcell::storage::postgres {
namespace {

constexpr Duration kPoolPatience = std::chrono::seconds(4);
// Twice the wait for a lock, and inside the ten seconds that Sendmail gives a milter.
constexpr Duration kWritePatience = std::chrono::seconds(8);
constexpr Duration kReadPatience = std::chrono::seconds(30);
// Twice the time between two renewals of a lease.
constexpr Duration kAfterOutage = std::chrono::seconds(6);
constexpr int kTries = 4;

constexpr StoreDialect kPostgresDialect{
    .clock = "CAST(date_part('epoch', now()) * 1000 AS bigint)",
    .lock_message = "SELECT 1 FROM messages WHERE id = ?1 FOR UPDATE",
    .lock_name = "SELECT pg_advisory_xact_lock(hashtextextended(?1, 0))",
    .skip_locked = "FOR UPDATE OF {} SKIP LOCKED",
    .append_audit = "SELECT append_audit(?1, ?2, ?3, ?4, ?5)",
    .mail_contains =
        "instr(lower(encode(raw, 'escape') COLLATE \"C\"), encode(convert_to(?1, 'UTF8'), "
        "'escape')) > 0",
    .index_words =
        "INSERT INTO search (rowid, words) SELECT seq, ?2 FROM messages WHERE id = ?1"
        " ON CONFLICT (rowid) DO UPDATE SET words = ?2",
    .searchable = FoldWords,
    .has_words = "seq IN (SELECT * FROM search_for(?7))",
    .search_for = FoldSearch};

}  // namespace

// A connection out of the pool. It goes back only if it is known to be sound and in no transaction.
class PostgresDatabase::Loan {
 public:
  explicit Loan(PostgresDatabase& database) : database_(&database) {}
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan() {
    if (!counted_) return;
    const std::lock_guard lock(database_->mutex_);
    if (sound_) database_->idle_.push_back(std::move(connection_));
    --database_->lent_;
    database_->returned_.notify_one();
  }

  Result<PostgresConnection*> Take() {
    std::unique_lock lock(database_->mutex_);
    counted_ = database_->returned_.wait_for(
        lock, kPoolPatience, [&] { return database_->lent_ < database_->settings_.connections; });
    if (!counted_)
      return Fail(Code::kBusy, "{}: all of storage.connections are in use", database_->place_);
    ++database_->lent_;
    for (auto& idle = database_->idle_; !idle.empty(); idle.pop_back()) {
      if (!idle.back()->Hear().ok()) {
        database_->NoteOutage();
        continue;
      }
      connection_ = std::move(idle.back());
      idle.pop_back();
      return connection_.get();
    }
    lock.unlock();
    auto opened = PostgresConnection::Open(database_->settings_);
    if (!opened.ok()) database_->NoteOutage();
    ASSIGN_OR_RETURN(connection_, std::move(opened));
    return connection_.get();
  }

  void MarkSound() { sound_ = true; }

 private:
  PostgresDatabase* database_;
  std::unique_ptr<PostgresConnection> connection_;
  bool counted_ = false;
  bool sound_ = false;
};

class PostgresDatabase::Ongoing : public Transaction {
 public:
  Ongoing(PostgresConnection& connection, const PostgresDatabase& database, Access access,
          Schema schema)
      : Transaction(kPostgresDialect, access >= Access::kWrite),
        connection_(&connection),
        database_(&database),
        begun_(access != Access::kGlance),
        writes_(access >= Access::kWrite),
        syncs_(writes_),
        unchecked_(schema == Schema::kCurrent),
        patience_(writes_ ? kWritePatience : kReadPatience) {
    if (begun_)
      connection.Add(writes_ ? "BEGIN ISOLATION LEVEL READ COMMITTED"
                             : "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    static const std::string check = fmt::format(
        "SELECT version, {} AS now FROM mailcell_queue.schema_version", kPostgresDialect.clock);
    if (unchecked_) check_ = connection.Add(check);
  }

  const std::string& place() const override { return database_->place_; }
  bool FollowsOutage() const override {
    return database_->away_ || DeadlineAfter({}) < database_->shaken_until_.load();
  }
  void AwaitDurability(bool wanted) override { syncs_ = wanted; }
  void TakeYourTime() override {
    patience_.reset();
    connection_->Add("SET LOCAL idle_in_transaction_session_timeout = 0");
    connection_->Add("SET LOCAL statement_timeout = 0");
  }

  Status RollBack() {
    if (begun_) connection_->Add("ROLLBACK");
    if (begun_ || unchecked_) RETURN_IF_ERROR(Finish());
    return {};
  }

  Status Commit() {
    if (!begun_) return RollBack();
    // A server that has gone away shows before the commit, when it is still safe to try again.
    if (unchecked_ && writes_) RETURN_IF_ERROR(Finish());
    // The chain's head first, so that no two writers can take the other rows in different orders.
    std::ranges::stable_partition(
        last_, [](const auto& one) { return one.first == kPostgresDialect.append_audit; });
    for (const auto& [sql, parameters] : last_) connection_->Add(sql, parameters);
    for (const Work work : wakes()) connection_->Add("NOTIFY " + ChannelFor(work));
    const std::size_t commit = connection_->Add("COMMIT");
    if (syncs_) {
      connection_->Add("SELECT set_config('synchronous_commit', ?1, true), setval('syncs', 1)",
                       std::array{SqlValue(connection_->durability())});
    }
    const auto finished = Finish();
    if (finished.ok()) return {};
    in_doubt_ = writes_ && (connection_->state().empty() || connection_->succeeded() > commit);
    return in_doubt_
               ? Fail(Code::kBusy, "{}; the change may have been stored", finished.error().message)
               : finished.error();
  }

  bool in_doubt() const { return in_doubt_; }
  bool missing() const { return missing_; }
  bool outdated() const { return outdated_; }

 private:
  Result<std::vector<Row>> Query(std::string_view sql, SqlValues parameters, When when) override {
    if (when == When::kLast) {
      PutOff(sql, parameters);
    } else {
      connection_->Add(sql, parameters);
    }
    return when == When::kNow ? Finish() : std::vector<Row>();
  }

  Status Execute(const std::string& script) override {
    RETURN_IF_ERROR(Finish());
    return connection_->RunScript(script);
  }

  Result<std::int64_t> ReadClock() override {
    if (unchecked_) RETURN_IF_ERROR(Finish());
    return began_at_;
  }

  void PutOff(std::string_view sql, SqlValues parameters) {
    std::vector<SqlValue> kept(parameters.begin(), parameters.end());
    for (SqlValue& value : kept) {
      if (auto* text = std::get_if<std::string_view>(&value)) *text = texts_.emplace_back(*text);
      if (auto* blob = std::get_if<Blob>(&value)) blob->bytes = texts_.emplace_back(blob->bytes);
    }
    last_.emplace_back(sql, std::move(kept));
  }

  // Gives the rows of the last statement.
  Result<std::vector<Row>> Finish() {
    auto answers = connection_->Finish(patience_);
    if (std::exchange(unchecked_, false)) RETURN_IF_ERROR(CheckSchema(answers));
    RETURN_IF_ERROR(answers);
    return answers->empty() ? std::vector<Row>() : std::move(answers->back());
  }

  // In each transaction, since another host may migrate at any time.
  Status CheckSchema(Result<std::vector<PostgresConnection::Rows>>& answers) {
    if (connection_->succeeded() == check_ && connection_->state() == "42P01") {
      missing_ = true;
      return Fail(Code::kNotFound, "there is no queue in {}; `mailcell storage init` makes one",
                  place());
    }
    if (connection_->succeeded() == check_ && connection_->state() == "42501")
      return Fail(Code::kFailed,
                  "{}; if it has one, run `mailcell storage init` with the owner's login",
                  answers.error().message);
    RETURN_IF_ERROR(answers);
    if (answers->at(check_).empty())
      return Fail(Code::kBusy, "the queue in {} is still being loaded from a dump", place());
    Row& row = answers->at(check_).front();
    began_at_ = row.Integer("now");
    const auto version = static_cast<std::size_t>(row.Integer("version"));
    RETURN_IF_ERROR(CheckMigratable(version));
    outdated_ = version < LatestSchema();
    if (outdated_) return Fail(Code::kFailed, "{} has the older schema {}", place(), version);
    return {};
  }

  PostgresConnection* connection_;
  const PostgresDatabase* database_;
  bool begun_;
  bool writes_;
  bool syncs_;
  bool unchecked_;
  std::optional<Duration> patience_;
  std::size_t check_ = 0;  // Its place in the first batch.
  bool missing_ = false;
  bool outdated_ = false;
  bool in_doubt_ = false;
  std::int64_t began_at_ = 0;
  std::vector<std::pair<std::string, std::vector<SqlValue>>> last_;
  std::deque<std::string> texts_;  // What `last_` points into.
};

PostgresDatabase::PostgresDatabase(StorageSettings settings, bool makes_queue)
    : settings_(std::move(settings)),
      place_(PlaceOfUrl(settings_.url)),
      makes_queue_(makes_queue) {}

PostgresDatabase::~PostgresDatabase() = default;

Status PostgresDatabase::Perform(Access access, Schema schema, const Step& step) {
  for (int tries = 1;; ++tries) {
    std::optional<Loan> loan(std::in_place, *this);
    ASSIGN_OR_RETURN(PostgresConnection * connection, loan->Take());
    Ongoing tx(*connection, *this, access, schema);
    const bool wanted = step(tx);
    Status outcome = tx.fault();
    if (outcome.ok()) outcome = wanted ? tx.Commit() : tx.RollBack();
    if (outcome.ok()) {
      loan->MarkSound();
      makes_queue_ = false;
      if (away_) shaken_until_ = DeadlineAfter(kAfterOutage);
      away_ = false;
      return {};
    }

    const std::string& state = connection->state();
    const bool lost = outcome.error().code == Code::kBusy && state.empty();
    // A deadlock, or a row that came or went between a look and a write.
    const bool raced = state.starts_with("40") || state == "23503" || state == "23505";
    if (lost) NoteOutage();
    if (tries == kTries || tx.in_doubt() || connection->timed_out()) return outcome;
    if (tx.outdated() || (tx.missing() && makes_queue_)) {
      loan.reset();
      RETURN_IF_ERROR(SetUp());
    } else if (!lost && !raced) {
      return outcome;
    }
  }
}

// Dead rows are left to autovacuum. Only writing the tables anew clears their bytes, and that would
// stop every host.
Status PostgresDatabase::SweepErased() {
  return Write([](Transaction& tx) {
    tx.TakeYourTime();
    tx.Run("SELECT renew_statistics()");
    return Status();
  });
}

Result<Fd> PostgresDatabase::Watch(Work work) {
  ASSIGN_OR_RETURN(auto listener, PostgresListener::Start(settings_, work));
  const std::lock_guard lock(mutex_);
  return listeners_.emplace_back(std::move(listener))->Bell();
}

}  // namespace mailcell::storage::postgres
