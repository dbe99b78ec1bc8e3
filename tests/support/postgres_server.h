// Debian's PostgreSQL, for one test, on a private socket and by default on no port.
// MAILCELL_TEST_POSTGRES names the folder of another one's programs.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/process.h"
#include "tests/support/results.h"

namespace mailcell {

class PostgresServer;

struct PostgresOptions {
  std::vector<std::string> settings;  // Such as "fsync=on".
  // If set, it listens there too, for TLS only, with a certificate for that address.
  std::string address;
  int port = 5432;
  std::vector<std::string> prefix;  // Goes before the server's command, as for nsenter(1).
  const PostgresServer* standby_of = nullptr;
};

class PostgresServer {
 public:
  // The superuser needs no password. Every other role needs one.
  static constexpr const char* kSuperuser = "postgres";

  // Returns once it takes connections.
  explicit PostgresServer(PostgresOptions options = {});
  PostgresServer(const PostgresServer&) = delete;
  PostgresServer& operator=(const PostgresServer&) = delete;
  ~PostgresServer();

  // Without a checkpoint, and without a word to its clients.
  void Crash();
  void Start();

  std::string Url(std::string_view user = kSuperuser, std::string_view database = "postgres") const;
  std::string TlsUrl(std::string_view user, std::string_view database) const;
  std::string Path(std::string_view name) const { return folder_.path() + '/' + std::string(name); }
  // Runs a script as the superuser, and returns its rows as psql prints them: "a|b\nc|d".
  std::string Sql(std::string_view script, std::string_view database = "postgres") const;

 private:
  Result<std::string> TrySql(std::string_view script, std::string_view database) const;

  TemporaryDirectory folder_ = Must(TemporaryDirectory::Make("/tmp"));
  PostgresOptions options_;
  std::string programs_;
  std::optional<Process> server_;
};

}  // namespace mailcell
