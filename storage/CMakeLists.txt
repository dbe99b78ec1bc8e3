mailcell_packages(libpq>=14 libpsl)

mailcell_library(storage FOLDERS . postgres queue sqlite
  PUBLIC mailcell_host mailcell_protocol
  PRIVATE Boost::headers nlohmann_json::nlohmann_json PkgConfig::libpq PkgConfig::libutf8proc SQLite::SQLite3)
mailcell_embed(mailcell_storage storage::Migrations migrations/*.sql)
mailcell_embed(mailcell_storage storage::SqliteTables sqlite/tables.sql)
mailcell_embed(mailcell_storage storage::postgres::PostgresScripts postgres/sql/*.sql)

mailcell_library(intake FOLDERS intake PUBLIC mailcell_storage PRIVATE PkgConfig::libpsl)

mailcell_library(lookup FOLDERS lookup
  PUBLIC mailcell_host mailcell_protocol
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::libpq SQLite::SQLite3)
mailcell_embed(mailcell_lookup storage::lookup::CatalogQueries lookup/catalog/*.sql)
