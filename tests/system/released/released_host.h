// A host that release 0.1.0 has left behind, and on which today's program is installed. It is
// reached only through commands and SQL, so that these tests outlast any change to the code.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/process.h"
#include "tests/support/postgres_server.h"
#include "tests/system/released/comparison.h"

namespace mailcell::released {

// The path of a file in tests/data/released/0.1.0/.
std::string SavedPath(const std::string& name);
// Its content, unpacked if the name ends with .gz.
std::string Saved(const std::string& name);
std::vector<Record> ParseLines(const std::string& json_lines);

// Blobs are given as PostgreSQL prints them.
std::vector<Record> QuerySqlite(const std::string& file, const std::string& script);
Records RowsOfSqlite(const std::string& file);

class ReleasedHost {
 public:
  // It has the release's configuration, and no queue.
  ReleasedHost();

  // These put the release's queue in place, and run no program on it.
  void LoadSqlite(const std::string& dump = "sqlite/queue.sql");
  void LoadPostgres(const std::string& dump = "postgresql/queue.sql");
  // Starts a server with the release's roles and an empty database, and configures its use.
  void UsePostgres();
  // A copy of the release's backup. Returns its path.
  std::string UnpackBackup() const;

  std::string Path(const std::string& name) const { return folder_.path() + '/' + name; }
  std::string SqliteFile() const { return Path("state/mailcell.db"); }
  void Write(const std::string& name, const std::string& content, unsigned mode = 0600) const;

  // On PostgreSQL a command has a reviewer's rights, unless it names another --user.
  Output Try(const std::vector<std::string>& arguments, const std::string& input = {}) const;
  // Returns what it printed, and ends the test if it failed.
  std::string Run(const std::vector<std::string>& arguments, const std::string& input = {}) const;
  // Returns once the role is ready. On PostgreSQL it has only the rights of `mailcell_RIGHTS`.
  Process Serve(const std::string& role, const std::string& rights,
                const std::string& more_config = {}) const;

  void Sql(const std::string& script) const;
  Records Rows() const;
  // The columns, indexes and triggers; on PostgreSQL also the constraints, functions and grants.
  std::vector<std::string> Shape() const;

 private:
  std::string Config(const std::string& rights) const;
  std::vector<Record> Query(const std::string& select) const;

  TemporaryDirectory folder_ = Must(TemporaryDirectory::Make());
  std::optional<PostgresServer> server_;
};

}  // namespace mailcell::released
