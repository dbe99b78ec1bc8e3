#include <algorithm>

#include "app/config/readers.h"
#include "base/host/http.h"
#include "base/mapped.h"
#include "storage/lookup/placeholders.h"
#include "storage/lookup/postgres.h"

namespace mailcell::app::inline config {
namespace {

void ReadLookupLimits(Section& section, lookup::LookupLimits& limits) {
  section.ReadCount("max_rows", limits.max_rows, 1, 1000);
  section.ReadSize("max_size", limits.max_bytes, 1 << 10, 256 << 10);
  section.ReadDuration("timeout", limits.timeout, Duration(10));
}

lookup::PostgresLogin ReadLogin(Section& section) {
  lookup::PostgresLogin login;
  section.Read("postgresql", login.url);
  section.ReadSecretPlace("password_file", login.password_file);
  section.Check("postgresql", lookup::CheckPostgresUrl(login.url));
  return login;
}

// `used` are the names in the value of `key`.
void CheckNames(Section& section, std::string_view key, const std::vector<std::string>& used,
                const Signature& signature, bool is_public) {
  for (const std::string& name : used) {
    if (name != lookup::kRequesterParameter &&
        std::ranges::count(signature.parameters, name, &Parameter::name) == 0) {
      section.Refuse(key, fmt::format("uses {}, which is not among the args", name));
    }
  }
  if (!is_public && std::ranges::count(used, lookup::kRequesterParameter) == 0) {
    section.Refuse(key, fmt::format("does not use {}, so any sender could get the answer; if that "
                                    "is meant, add public = true",
                                    key == "url" ? "{requester}" : ":requester"));
  }
}

std::string ReadQuery(Section& section, lookup::SqlDialect dialect, const Signature& signature,
                      bool is_public) {
  std::string query;
  section.Read("query", query);
  if (const Result<lookup::Statement> statement = lookup::ParseStatement(query, dialect);
      statement.ok()) {
    CheckNames(section, "query", statement->parameters, signature, is_public);
  } else {
    section.Refuse("query", section.Has("query") ? statement.error().message : "is missing");
  }
  return query;
}

lookup::JsonSelection ReadSelection(Section& section) {
  lookup::JsonSelection selection;
  section.Read("rows", selection.rows);
  section.Read("columns", selection.columns);
  if (!selection.rows.empty() && !selection.rows.starts_with('/')) {
    section.Refuse("rows", R"(must be a JSON pointer, like "/data/orders")");
  }
  return selection;
}

lookup::HttpSource ReadHttp(Section& section, const Signature& signature, bool is_public) {
  lookup::HttpSource http{.selection = ReadSelection(section)};
  section.Read("url", http.url);
  section.ReadSecretPlace("token_file", http.token_file);
  section.Read("token_header", http.token_header);
  section.ReadPath("ca_file", http.ca_file);
  section.Read("allow_404", http.allow_404);
  if (!std::ranges::all_of(http.token_header, [](char c) { return IsAlnum(c) || c == '-'; })) {
    section.Refuse("token_header", R"(must be a header's name, like "X-Api-Key")");
  }
  if (!http.token_header.empty() && http.token_file.empty()) {
    section.Refuse("token_header", "needs a token_file");
  }
  const Result<lookup::UrlTemplate> parsed = lookup::ParseUrlTemplate(http.url);
  if (!section.Check("url", parsed)) return http;
  const auto used = Mapped(parsed->slots, &lookup::UrlTemplate::Slot::name);
  CheckNames(section, "url", used, signature, is_public);
  section.Check("url", host::CheckHttpUrl(http.url, !http.token_file.empty()));
  return http;
}

}  // namespace

lookup::LookupDefinition ReadLookupSource(Section& section, Signature signature) {
  lookup::LookupDefinition lookup{.signature = std::move(signature)};
  ReadLookupLimits(section, lookup.limits);
  bool is_public = false;
  section.Read("public", is_public);
  int sources = 0;
  const auto has_source = [&](std::string_view key) {
    if (section.Has(key) && ++sources > 1) section.Refuse(key, "is a second source; keep one");
    return section.Has(key);
  };
  if (has_source("sqlite")) {
    lookup::SqliteSource sqlite{
        .query = ReadQuery(section, lookup::SqlDialect::kSqlite, lookup.signature, is_public)};
    section.ReadPath("sqlite", sqlite.path);
    lookup.source = std::move(sqlite);
  }
  if (has_source("postgresql")) {
    lookup.source = lookup::PostgresSource{
        ReadLogin(section),
        ReadQuery(section, lookup::SqlDialect::kPostgres, lookup.signature, is_public)};
  }
  if (has_source("url")) lookup.source = ReadHttp(section, lookup.signature, is_public);
  if (has_source("command")) {
    lookup::CommandSource command{.directory = section.directory(),
                                  .selection = ReadSelection(section)};
    section.ReadCommand("command", command.argv);
    lookup.source = std::move(command);
  }
  if (sources == 0) {
    std::string unused;
    section.Read("query", unused);  // It is no unknown key.
    section.Refuse("sqlite", "is missing; give one of sqlite, postgresql, url and command");
  }
  return lookup;
}

void ReadLookups(Section& top, lookup::LookupSettings& lookups) {
  for (Section& section : top.Tables("lookup")) {
    Signature signature = ReadSignature(section);
    if (signature.name == kSqlLookup ||
        FindSignature(lookups.Signatures(), signature.name) != nullptr) {
      section.Refuse("name", fmt::format("{} is taken", signature.name));
    }
    lookups.named.push_back(ReadLookupSource(section, std::move(signature)));
  }
  Section model_sql = top.Table("model_sql");
  if (!top.Has("model_sql")) return;
  lookups.model_sql = {.login = ReadLogin(model_sql)};
  ReadLookupLimits(model_sql, lookups.model_sql->limits);
}

}  // namespace mailcell::app::inline config
