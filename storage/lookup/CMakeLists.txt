add_library(mailcell_lookup STATIC
  action_rules.cc
  command_source.cc
  health.cc
  http_source.cc
  json_rows.cc
  lookup.cc
  model_sql.cc
  placeholders.cc
  postgres.cc
  postgres_source.cc
  row_collector.cc
  session.cc
  sqlite_source.cc)
mailcell_embed(mailcell_lookup CatalogQueries ${CMAKE_CURRENT_SOURCE_DIR}/catalog/*.sql)
target_link_libraries(mailcell_lookup
  PUBLIC mailcell_base
  PRIVATE PkgConfig::LIBPQ SQLite::SQLite3 nlohmann_json::nlohmann_json)
