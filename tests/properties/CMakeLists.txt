mailcell_test(properties_test
  SOURCES findings_test.cc parsers_test.cc store_model_test.cc
  LIBRARIES mailcell_fuzz_targets mailcell_test_postgres)
mailcell_test_on_postgres(properties_test *StoreModel.*)
