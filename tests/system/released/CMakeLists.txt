find_package(SQLite3 REQUIRED)

mailcell_test(released_test
  SOURCES comparison.cc deliberate_changes.cc desk_login.cc released_host.cc released_model_test.cc released_queue_test.cc
  LIBRARIES mailcell_test_postgres CURL::libcurl SQLite::SQLite3 nlohmann_json::nlohmann_json)
add_dependencies(released_test mailcell)
