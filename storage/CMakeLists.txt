find_package(SQLite3 3.37 REQUIRED)

add_library(mailcell_storage STATIC
  account_store.cc
  audit.cc
  backup.cc
  chores.cc
  closing.cc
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
  wakeups.cc
  vitals.cc
  work_loop.cc)
mailcell_embed(mailcell_storage Migrations ${CMAKE_CURRENT_SOURCE_DIR}/migrations/*.sql)
target_link_libraries(mailcell_storage
  PUBLIC mailcell_base mailcell_chore
  PRIVATE Boost::headers SQLite::SQLite3 Threads::Threads nlohmann_json::nlohmann_json)

add_subdirectory(library)
add_subdirectory(lookup)
