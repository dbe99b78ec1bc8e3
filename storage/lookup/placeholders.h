// Finds the :names of a query and the {names} of a URL.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/protocol/calls.h"
#include "base/result.h"

namespace mailcell::storage::lookup {

enum class SqlDialect { kSqlite, kPostgres };

struct Statement {
  std::string sql;                      // With ?1 or $1 for the first name, and no semicolon.
  std::vector<std::string> parameters;  // A name for each number.
};

// Leaves strings, quoted names, comments and ::casts alone. kMalformed unless `query` is one
// statement, with no other kind of parameter.
Result<Statement> ParseStatement(std::string_view query, SqlDialect dialect);

struct UrlTemplate {
  struct Slot {
    std::string before;
    std::string name;
    bool in_path = false;
  };
  std::vector<Slot> slots;
  std::string end;
};

// Fails if a value could choose the server (G5), or would not be sent to it.
Result<UrlTemplate> ParseUrlTemplate(std::string_view url);
// Many servers decode a path before they resolve it, so encoding alone does not keep
// "../../another-customer" in its place.
Status CheckPathArguments(std::string_view url, const Call& call);

}  // namespace mailcell::storage::lookup
