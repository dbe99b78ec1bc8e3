#include "storage/migrations.h"

namespace mailcell::storage {
namespace {

Result<std::size_t> VersionOf(Transaction& transaction, std::size_t latest) {
  std::optional<Row> row = transaction.First("PRAGMA user_version");
  const auto version = static_cast<std::size_t>(row ? row->Integer("user_version") : 0);
  RETURN_IF_ERROR(CheckNotNewer(version, latest));
  return version;
}

}  // namespace

Status CheckNotNewer(std::size_t version, std::size_t latest) {
  if (version <= latest) return {};
  return Fail(Code::kFailed,
              "the database has schema {} and this mailcell knows only {}; upgrade mailcell",
              version, latest);
}

Status Migrate(Database& database, std::span<const EmbeddedFile> scripts) {
  // Looks first without the write lock, so that a listing never waits for a writer.
  ASSIGN_OR_RETURN(const std::size_t seen,
                   database.Read([&](Transaction& tx) { return VersionOf(tx, scripts.size()); }));
  if (seen == scripts.size()) return {};
  return database.Write([&](Transaction& tx) -> Status {
    ASSIGN_OR_RETURN(const std::size_t version, VersionOf(tx, scripts.size()));
    for (const EmbeddedFile& script : scripts.subspan(version)) {
      tx.RunScript(std::string(script.text));
    }
    tx.RunScript(fmt::format("PRAGMA user_version = {}", scripts.size()));
    return {};
  });
}

}  // namespace mailcell::storage
