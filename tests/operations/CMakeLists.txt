mailcell_test(operations_store_test
  SOURCES backup_test.cc erasure_test.cc gate_store_test.cc settings_test.cc share_test.cc
  LIBRARIES mailcell_app mailcell_test_postgres)
mailcell_test_on_postgres(operations_store_test Erasure.*:FairShare.*:GateStore.*)
mailcell_test(operations_test
  SOURCES bad_day_test.cc faults_test.cc gate_test.cc monitor_test.cc tcp_test.cc upkeep_test.cc
  LIBRARIES mailcell_test_site mailcell_mock_model mailcell_host)
mailcell_test_on_postgres(operations_test *Gate*Postfix)
mailcell_test(kill_test SOURCES kill_test.cc LIBRARIES mailcell_test_site)
