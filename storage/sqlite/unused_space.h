// Zeroing the bytes of a database's file that hold nothing. Only storage/ includes this.
//
// secure_delete overwrites a row where it is. But when SQLite spreads rows anew over neighbouring
// pages, it leaves copies between a page's cell pointers and its cells. No SQL reaches those but
// VACUUM, so this goes by https://sqlite.org/fileformat2.html.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "storage/sqlite/sqlite_database.h"

namespace mailcell::storage::sqlite {

using PageNumbers = std::set<std::uint32_t>;

// The database must be in a read transaction whose snapshot is all in the file. No checkpoint
// writes to the file then, and neither a reader nor a crash can tell that unused bytes have
// changed. Does all pages, or `only` those.
Status ZeroUnusedSpace(SqliteDatabase& database, const PageNumbers* only = nullptr);

// Adds the pages that the write-ahead log has, and perhaps some that it once had. Nobody may write
// meanwhile.
Status AddLoggedPages(const std::string& database_path, PageNumbers& pages);

}  // namespace mailcell::storage::sqlite
