find_package(SQLite3 3.37 REQUIRED)
pkg_check_modules(LIBPQ REQUIRED IMPORTED_TARGET libpq>=14)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

add_library(mailcell_storage STATIC
  account_store.cc
  audit.cc
  backup.cc
  chores.cc
  closing.cc
  copy.cc
  moving.cc
  listing.cc
  database.cc
  deciding.cc
  erasure.cc
  fair_share.cc
  gate.cc
  history.cc
  revisions.cc
  decisions.cc
  jobs.cc
  leases.cc
  messages.cc
  migrations.cc
  outbox.cc
  precedents.cc
  presence.cc
  spool.cc
  statistics.cc
  store.cc
  vitals.cc
  work_loop.cc
  postgres/connection.cc
  postgres/listener.cc
  postgres/postgres_database.cc
  postgres/schema.cc
  postgres/server_facts.cc
  postgres/text.cc
  sqlite/sqlite_database.cc
  sqlite/store_file.cc
  sqlite/upkeep.cc
  sqlite/wakeups.cc)
mailcell_embed(mailcell_storage PostgresScripts ${CMAKE_CURRENT_SOURCE_DIR}/postgres/sql/*.sql)
mailcell_embed(mailcell_storage Migrations ${CMAKE_CURRENT_SOURCE_DIR}/migrations/*.sql)
target_link_libraries(mailcell_storage
  PUBLIC mailcell_base mailcell_chore
  PRIVATE Boost::headers PkgConfig::LIBPQ PkgConfig::utf8proc SQLite::SQLite3 Threads::Threads nlohmann_json::nlohmann_json)

add_subdirectory(library)
add_subdirectory(lookup)
