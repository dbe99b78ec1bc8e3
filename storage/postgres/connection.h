// One connection to the shared store. Statements travel in batches, so that a transaction waits
// for the network only when it needs an answer.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "storage/database.h"
#include "storage/settings.h"

struct pg_conn;
struct pg_result;

namespace mailcell::storage::postgres {

// Such as "PostgreSQL at db.example.org".
std::string PlaceOfUrl(const std::string& url);
// The URL's sslmode. With none, only loopback does without a checked certificate.
std::string TlsModeOfUrl(const std::string& url);

// kBusy means that the server is away, or that a lock was not to be had. After any failure the
// connection is of no more use.
class PostgresConnection {
 public:
  using Rows = std::vector<Row>;

  static Result<std::unique_ptr<PostgresConnection>> Open(const StorageSettings& settings);

  // Adds a statement to the batch, and returns its place in it.
  std::size_t Add(std::string_view sql, SqlValues parameters = {});
  // Sends the batch, and returns the rows of each statement. Fails if the server is silent for as
  // long as `patience`.
  Result<std::vector<Rows>> Finish(std::optional<Duration> patience);
  // Any number of statements, for as long as they take. The batch must be empty.
  Status RunScript(const std::string& sql);

  // Takes in what the server has said by itself, and returns whether that was a notification.
  Result<bool> Hear();
  int socket() const;

  // The SQLSTATE of the statement that failed. Empty if the connection did.
  const std::string& state() const { return state_; }
  // How many statements of the last batch succeeded.
  std::size_t succeeded() const { return succeeded_; }
  bool timed_out() const { return timed_out_; }
  // The value of synchronous_commit that the operator wants, and at least "on".
  const std::string& durability() const { return durability_; }

 private:
  using Answer = std::unique_ptr<pg_result, void (*)(pg_result*)>;

  PostgresConnection(pg_conn* connection, std::string place);
  Status Configure();
  Result<Answer> NextAnswer(std::optional<Duration> patience);
  Error Refusal(const pg_result* answer);
  Error Lost() const;

  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
  const std::string place_;
  std::string durability_;
  std::unordered_map<std::string, std::string>
      prepared_;             // Names, by the parameters' types and the SQL.
  std::vector<bool> batch_;  // False for what only prepares a statement.
  std::size_t statements_ = 0;
  bool queued_ = true;  // False once libpq has refused something.
  std::string state_;
  std::size_t succeeded_ = 0;
  bool timed_out_ = false;
};

}  // namespace mailcell::storage::postgres
