find_package(SQLite3 3.37 REQUIRED)

add_library(mailcell_storage STATIC
  account_store.cc
  audit.cc
  chores.cc
  closing.cc
  listing.cc
  database.cc
  deciding.cc
  history.cc
  revisions.cc
  decisions.cc
  jobs.cc
  leases.cc
  messages.cc
  migrations.cc
  outbox.cc
  precedents.cc
  spool.cc
  statistics.cc
  store.cc
  wakeups.cc
  work_loop.cc)
mailcell_embed(mailcell_storage Migrations ${CMAKE_CURRENT_SOURCE_DIR}/migrations/*.sql)
target_link_libraries(mailcell_storage
  PUBLIC mailcell_base
  PRIVATE Boost::headers SQLite::SQLite3 Threads::Threads nlohmann_json::nlohmann_json)

add_subdirectory(library)
add_subdirectory(lookup)
