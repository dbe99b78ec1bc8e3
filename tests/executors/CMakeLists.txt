find_package(SQLite3 REQUIRED)

mailcell_test(executors_test
  SOURCES actions_test.cc harness.cc imap_test.cc once_test.cc
  LIBRARIES mailcell_test_site SQLite::SQLite3)
