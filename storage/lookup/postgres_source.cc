#include "base/text.h"
#include "storage/lookup/placeholders.h"
#include "storage/lookup/postgres.h"
#include "storage/lookup/sources.h"

namespace mailcell::storage::lookup {

Result<Rows> Fetch(const PostgresSource& source, const LookupRequest& request) {
  ASSIGN_OR_RETURN(const Statement statement, ParseStatement(source.query, SqlDialect::kPostgres));
  std::vector<std::string> values;
  for (const std::string& name : statement.parameters) {
    ASSIGN_OR_RETURN(const ArgumentValue value, request.Value(name));
    values.push_back(ToText(value));
  }
  ASSIGN_OR_RETURN(Postgres postgres, Postgres::Connect(source.login, request.deadline));
  return std::move(postgres).Select(statement.sql, values, request.limits, request.deadline);
}

Result<std::string> Probe(const PostgresSource& source, Deadline deadline) {
  ASSIGN_OR_RETURN(const Statement statement, ParseStatement(source.query, SqlDialect::kPostgres));
  ASSIGN_OR_RETURN(Postgres postgres, Postgres::Connect(source.login, deadline));
  ASSIGN_OR_RETURN(const auto columns, postgres.Describe(statement.sql, deadline));
  return "gives " + Join(columns, ", ");
}

}  // namespace mailcell::storage::lookup
