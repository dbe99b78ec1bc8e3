#pragma once

#include <span>

#include "base/embedded_file.h"
#include "storage/database.h"

namespace mailcell::storage {

// The files of storage/migrations/. A released one never changes.
std::span<const EmbeddedFile> Migrations();

Status CheckNotNewer(std::size_t version, std::size_t latest);

// For SQLite. Runs the scripts that the database has not had, all in one transaction. The schema's
// version is the number of scripts that it has had.
Status Migrate(Database& database, std::span<const EmbeddedFile> scripts);

}  // namespace mailcell::storage
