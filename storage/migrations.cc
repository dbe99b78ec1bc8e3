#include "storage/migrations.h"

#include "storage/queue/quotes.h"

namespace mailcell::storage {

std::span<const EmbeddedFile> SqliteTables();

namespace {

// 0 for a new database.
Result<std::size_t> VersionOf(Transaction& tx, std::size_t latest) {
  std::optional<Row> row = tx.First("PRAGMA user_version");
  const auto version = static_cast<std::size_t>(row ? row->Integer("user_version") : 0);
  if (version != 0) RETURN_IF_ERROR(CheckMigratable(version, latest));
  return version;
}

}  // namespace

Status CheckMigratable(std::size_t version, std::size_t latest) {
  if (version < kFirstSchema) {
    return Fail(Code::kFailed,
                "the database has schema {}, from before the first release; run mailcell 0.1.0 on "
                "it once, or begin a new queue",
                version);
  }
  if (version <= latest) return {};
  return Fail(Code::kFailed,
              "the database has schema {} and this mailcell knows only {}; upgrade mailcell",
              version, latest);
}

Status Migrate(Database& database, std::span<const EmbeddedFile> scripts) {
  const std::size_t latest = kFirstSchema + scripts.size();
  // Looks first without the write lock, so that a listing never waits for a writer.
  ASSIGN_OR_RETURN(const std::size_t seen,
                   database.Read([&](Transaction& tx) { return VersionOf(tx, latest); }));
  if (seen == latest) return {};
  return database.Write([&](Transaction& tx) -> Status {
    ASSIGN_OR_RETURN(const std::size_t version, VersionOf(tx, latest));
    if (version == 0) tx.RunScript(std::string(SqliteTables().front().text));
    for (const EmbeddedFile& script : scripts.subspan(version == 0 ? 0 : version - kFirstSchema))
      tx.RunScript(std::string(script.text));
    tx.RunScript(fmt::format("PRAGMA user_version = {}", latest));
    return WithdrawPastAnswers(tx);
  });
}

}  // namespace mailcell::storage
