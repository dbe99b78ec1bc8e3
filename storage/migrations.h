#pragma once

#include <span>

#include "base/embedded_file.h"
#include "storage/database.h"

namespace mailcell::storage {

// The first that was released. Each engine's tables.sql makes it.
inline constexpr std::size_t kFirstSchema = 6;

// The files of storage/migrations/, one for each later schema. Each runs on both engines, and a
// released one never changes.
std::span<const EmbeddedFile> Migrations();
inline std::size_t LatestSchema() { return kFirstSchema + Migrations().size(); }

// Refuses a schema that this release cannot bring up to date.
Status CheckMigratable(std::size_t version, std::size_t latest = LatestSchema());

// For SQLite. Runs the scripts that the database has not had, all in one transaction.
Status Migrate(Database& database, std::span<const EmbeddedFile> scripts = Migrations());

}  // namespace mailcell::storage
