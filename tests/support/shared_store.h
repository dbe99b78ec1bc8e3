// A queue in PostgreSQL, set up as docs/scaling.md says.
#pragma once

#include <string>
#include <vector>

#include "storage/settings.h"
#include "tests/support/postgres_server.h"

namespace mailcell {

class SharedStore {
 public:
  // Has the shipped roles, and their database with no tables yet.
  explicit SharedStore(const PostgresOptions& options = {});

  PostgresServer& server() { return server_; }
  storage::StorageSettings Owner() const { return SettingsOf("mailcell_owner"); }
  // Adds a login with these of "milter", "triage", "dispatch", "monitor" and "review".
  storage::StorageSettings AddLogin(const std::string& name, const std::vector<std::string>& roles);
  // As the superuser, among the queue's tables.
  std::string Sql(const std::string& script) const;

 private:
  storage::StorageSettings SettingsOf(const std::string& login) const;

  PostgresServer server_;
  bool over_tls_;
};

// The tests of the store, and those of a whole site, run on either engine: on PostgreSQL if
// MAILCELL_TEST_STORE says "postgresql".
bool OnPostgres();

struct TestStorage {
  storage::StorageSettings service;  // Has every role, but does not own the tables.
  storage::StorageSettings owner;
};
// On PostgreSQL that is a new database of a server which lasts as long as this process.
TestStorage MakeTestStorage(const std::string& state_dir);
// All bytes of SQLite's files, or all rows of PostgreSQL's tables.
std::string EverythingIn(const storage::StorageSettings& storage);
// Empty for SQLite.
std::string StorageTable(const storage::StorageSettings& storage);

}  // namespace mailcell
