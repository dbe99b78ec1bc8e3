// Where the operator's own data is, and what may be asked of it.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/mapped.h"
#include "base/protocol/calls.h"
#include "base/time.h"

namespace mailcell::storage::lookup {

// The parameter that the host binds, in a query, a URL and a command's input.
inline constexpr const char* kRequesterParameter = "requester";

struct PostgresLogin {
  std::string url;
  std::string password_file;
};

struct SqliteSource {
  std::string path;
  std::string query;
};

struct PostgresSource {
  PostgresLogin login;
  std::string query;
};

// Where the rows are in a JSON answer.
struct JsonSelection {
  std::string rows;                  // A JSON pointer. Empty for the whole answer.
  std::vector<std::string> columns;  // Empty for all.
};

struct HttpSource {
  std::string url;
  std::string token_file;
  std::string token_header;  // Empty for "Authorization: Bearer".
  std::string ca_file;
  bool allow_404 = false;  // Then that status means no rows.
  JsonSelection selection;
};

struct CommandSource {
  std::vector<std::string> argv;
  std::string directory;
  JsonSelection selection;
};

struct LookupLimits {
  std::size_t max_rows = 20;
  std::size_t max_bytes = 16 << 10;  // Of all values together.
  Duration timeout = std::chrono::seconds(5);
};

struct LookupDefinition {
  Signature signature;
  std::variant<SqliteSource, PostgresSource, HttpSource, CommandSource> source;
  LookupLimits limits;
};

struct ModelSqlSettings {
  PostgresLogin login;
  LookupLimits limits;
};

struct LookupSettings {
  std::vector<LookupDefinition> named;
  std::optional<ModelSqlSettings> model_sql;

  // Of the named look-ups.
  std::vector<Signature> Signatures() const { return Mapped(named, &LookupDefinition::signature); }
};

}  // namespace mailcell::storage::lookup
