// A connection to PostgreSQL on which no call outlasts its deadline.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/protocol/evidence.h"
#include "base/result.h"
#include "storage/lookup/settings.h"

struct pg_conn;
struct pg_result;

namespace mailcell::storage::lookup {

// Fails unless `url` is a connection URI with no password in it.
Status CheckPostgresUrl(const std::string& url);

// A statement that the server finds fault with is kMalformed. After kTimeout, or a lost
// connection, every call fails.
class Postgres {
 public:
  using Table = std::vector<std::vector<std::string>>;
  struct Account {
    std::string user;
    std::string password;
    std::string database;
  };

  static Result<Postgres> Connect(const PostgresLogin& login, Deadline deadline);
  // What `account` leaves empty is as in `url`.
  static Result<Postgres> ConnectAs(const std::string& url, const Account& account,
                                    Deadline deadline);

  // One statement of our own, with parameters $1, $2, ...
  Result<Table> Execute(const std::string& sql, const std::vector<std::string>& parameters,
                        Deadline deadline);
  // The columns that `query` would give.
  Result<std::vector<std::string>> Describe(const std::string& query, Deadline deadline);
  // Runs someone else's SELECT in a read-only transaction. That is never committed, and the
  // connection is closed, so nothing that the query sets or locks outlives it.
  Result<Rows> Select(const std::string& query, const std::vector<std::string>& parameters,
                      const LookupLimits& limits, Deadline deadline) &&;

  std::string Database() const;
  // What the server stores in place of `password`, which thus reaches none of its logs.
  Result<std::string> Verifier(const std::string& password) const;

 private:
  // Returns whether it wants more.
  using Receiver = std::function<bool(const pg_result*)>;

  explicit Postgres(pg_conn* connection);
  int Send(const std::string& sql, const std::vector<std::string>& parameters);
  Status Await(short events, Deadline deadline);
  // Takes the results of the libpq call that returned `sent`.
  Status Receive(int sent, Deadline deadline, const Receiver& receiver = {});
  Error LastError() const;

  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
};

}  // namespace mailcell::storage::lookup
