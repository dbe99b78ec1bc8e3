#include "storage/postgres/server_facts.h"

#include "storage/postgres/connection.h"

namespace mailcell::storage::postgres {

Result<ServerFacts> ReadServerFacts(const StorageSettings& settings) {
  ASSIGN_OR_RETURN(const auto connection, PostgresConnection::Open(settings));
  connection->Add(
      "SELECT split_part(current_setting('server_version'), ' ', 1) AS version, session_user AS "
      "login,"
      " coalesce(inet_client_addr() <<= '127.0.0.0/8' OR inet_client_addr() = '::1', true) AS "
      "local,"
      " (SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()) AS encrypted,"
      " current_setting('fsync') = 'on' AS syncs, has_table_privilege('audit', 'INSERT') AS owns");
  connection->Add("SELECT rolname FROM pg_roles WHERE pg_has_role(oid, 'USAGE')");
  ASSIGN_OR_RETURN(auto answers, connection->Finish(std::chrono::seconds(30)));
  Row& row = answers.at(0).at(0);
  ServerFacts facts{.version = row.Text("version"),
                    .user = row.Text("login"),
                    .local = row.Integer("local") != 0,
                    .encrypted = row.Integer("encrypted") != 0,
                    .verified = TlsModeOfUrl(settings.url).starts_with("verify-"),
                    .syncs = row.Integer("syncs") != 0,
                    .owns = row.Integer("owns") != 0};
  for (Row& role : answers.at(1)) facts.roles.insert(role.Text("rolname"));
  return facts;
}

}  // namespace mailcell::storage::postgres
