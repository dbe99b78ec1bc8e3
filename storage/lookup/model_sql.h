// SQL that a model wrote, run as a PostgreSQL role that is minted for one message. The functions
// that this calls are in configs/model_sql.sql.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "storage/lookup/postgres.h"

namespace mailcell::storage::lookup {

class ModelSql {
 public:
  // `settings` must outlive this.
  ModelSql(const ModelSqlSettings& settings, std::string requester);
  ModelSql(const ModelSql&) = delete;
  ModelSql& operator=(const ModelSql&) = delete;
  ~ModelSql() { Release(); }

  // Both refuse while the database has a hazard. Only a fault in `sql` is kMalformed.
  Result<std::string> Describe(Deadline deadline);
  Result<Rows> Run(const std::string& sql, Deadline deadline);

  // Each way in which a minted role could write, or read what is not its requester's, with the fix.
  Result<std::vector<std::string>> Hazards(Deadline deadline);
  // The tables in which the requester sees a row, but for those that are declared public.
  Result<std::vector<std::string>> TablesWithRows(Deadline deadline);

  // Drops the roles whose holder's connection is gone, or whose time is up.
  static Status Sweep(const ModelSqlSettings& settings);

 private:
  Result<Postgres::Table> Ask(const std::string& sql, const std::vector<std::string>& parameters,
                              Deadline deadline);
  Status RefuseHazards(Deadline deadline);
  Result<Postgres> ConnectAsRole(Deadline deadline);
  void Release();

  const ModelSqlSettings* settings_;
  std::string requester_;
  // The service's own login. While it is connected, no sweep takes the role.
  std::optional<Postgres> holder_;
  std::optional<Postgres::Account> role_;
};

}  // namespace mailcell::storage::lookup
