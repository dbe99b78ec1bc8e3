mailcell_test(lookup_test
  SOURCES named_test.cc postgres_test.cc
  LIBRARIES mailcell_app mailcell_test_postgres)
add_dependencies(lookup_test mailcell)
