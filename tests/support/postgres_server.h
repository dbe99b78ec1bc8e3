// Debian's PostgreSQL, for one test, on a private socket and no port.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"
#include "base/process.h"
#include "tests/support/results.h"

namespace mailcell {

class PostgresServer {
 public:
  // The superuser needs no password. Every other role needs one.
  static constexpr const char* kSuperuser = "postgres";

  // Returns once it takes connections.
  PostgresServer();
  PostgresServer(const PostgresServer&) = delete;
  PostgresServer& operator=(const PostgresServer&) = delete;
  ~PostgresServer();

  std::string Url(std::string_view user = kSuperuser) const;
  // Runs a script as the superuser, and returns its rows as psql prints them: "a|b\nc|d".
  std::string Sql(std::string_view script) const;

 private:
  Result<std::string> TrySql(std::string_view script) const;

  TemporaryDirectory folder_ = Must(TemporaryDirectory::Make("/tmp"));
  std::string programs_;
  std::optional<Process> server_;
};

}  // namespace mailcell
