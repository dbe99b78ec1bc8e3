#include "storage/postgres/postgres_database.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "storage/migrations.h"
#include "storage/postgres/listener.h"
#include "storage/postgres/text.h"

namespace mailcell {
namespace {

constexpr Duration kPoolPatience = std::chrono::seconds(4);
// Twice the wait for a lock, and inside the ten seconds that Sendmail gives a milter.
constexpr Duration kWritePatience = std::chrono::seconds(8);
constexpr Duration kReadPatience = std::chrono::seconds(30);
constexpr int kTries = 4;

constexpr StoreDialect kPostgresDialect{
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
      if (!idle.back()->Hear().ok()) continue;
      connection_ = std::move(idle.back());
      idle.pop_back();
      return connection_.get();
    }
    lock.unlock();
    ASSIGN_OR_RETURN(connection_, PostgresConnection::Open(database_->settings_));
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
  Ongoing(PostgresConnection& connection, const std::string& place, bool writes, Schema schema)
      : Transaction(kPostgresDialect, writes),
        connection_(&connection),
        place_(&place),
        patience_(writes ? kWritePatience : kReadPatience),
        writes_(writes),
        syncs_(writes),
        unchecked_(schema == Schema::kCurrent) {
    connection.Add(writes ? "BEGIN ISOLATION LEVEL READ COMMITTED"
                          : "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    if (unchecked_) {
      connection.Add(
          "SELECT version, (date_part('epoch', now()) * 1000)::bigint AS now FROM "
          "mailcell_queue.schema_version");
    }
  }

  const std::string& place() const override { return *place_; }
  void AwaitDurability() override { syncs_ = true; }
  void TakeYourTime() override {
    patience_.reset();
    connection_->Add("SET LOCAL idle_in_transaction_session_timeout = 0");
  }

  Status RollBack() {
    connection_->Add("ROLLBACK");
    RETURN_IF_ERROR(Finish());
    return {};
  }

  Status Commit() {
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

  bool MayWorkAtOnce() const {
    const std::string& state = connection_->state();
    // A deadlock, or a row that came or went between a look and a write.
    const bool raced = state.starts_with("40") || state == "23503" || state == "23505";
    return !in_doubt_ && !mismatched_ && !connection_->timed_out() && (raced || state.empty());
  }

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
    if (connection_->succeeded() == 1 && connection_->state() == "42P01")
      return Fail(Code::kNotFound, "there is no queue in {}; `mailcell storage init` makes one",
                  *place_);
    if (connection_->succeeded() == 1 && connection_->state() == "42501")
      return Fail(Code::kFailed,
                  "{}; if it has one, run `mailcell storage init` with the owner's login",
                  answers.error().message);
    RETURN_IF_ERROR(answers);
    Row& row = answers->at(1).at(0);
    began_at_ = row.Integer("now");
    const auto version = static_cast<std::size_t>(row.Integer("version"));
    mismatched_ = version != Migrations().size();
    RETURN_IF_ERROR(CheckNotNewer(version, Migrations().size()));
    if (!mismatched_) return {};
    return Fail(Code::kConflict,
                "{} has the older schema {}; run `mailcell storage init` with its owner's login",
                *place_, version);
  }

  PostgresConnection* connection_;
  const std::string* place_;
  std::optional<Duration> patience_;
  bool writes_;
  bool syncs_;
  bool unchecked_;
  bool mismatched_ = false;
  bool in_doubt_ = false;
  std::int64_t began_at_ = 0;
  std::vector<std::pair<std::string, std::vector<SqlValue>>> last_;
  std::deque<std::string> texts_;  // What `last_` points into.
};

PostgresDatabase::PostgresDatabase(StorageSettings settings)
    : settings_(std::move(settings)), place_(PlaceOfUrl(settings_.url)) {}

PostgresDatabase::~PostgresDatabase() = default;

Status PostgresDatabase::Perform(Access access, Schema schema, const Step& step) {
  for (int tries = 1;; ++tries) {
    Loan loan(*this);
    ASSIGN_OR_RETURN(PostgresConnection * connection, loan.Take());
    Ongoing tx(*connection, place_, access != Access::kRead, schema);
    const bool wanted = step(tx);
    Status outcome = tx.fault();
    if (outcome.ok()) outcome = wanted ? tx.Commit() : tx.RollBack();
    if (outcome.ok()) loan.MarkSound();
    if (outcome.ok() || tries == kTries || !tx.MayWorkAtOnce()) return outcome;
  }
}

Result<Fd> PostgresDatabase::Watch(Work work) {
  ASSIGN_OR_RETURN(auto listener, PostgresListener::Start(settings_, work));
  const std::lock_guard lock(mutex_);
  return listeners_.emplace_back(std::move(listener))->Bell();
}

}  // namespace mailcell
