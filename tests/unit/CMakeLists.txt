# What needs no root, VM or server.
mailcell_test(app mailcell_test_support mailcell_training)
mailcell_test(approval mailcell_test_support)
mailcell_test(base mailcell_host mailcell_protocol)
mailcell_test(ingest mailcell_links mailcell_test_documents)
mailcell_test(ingest/agent mailcell_agent_loop mailcell_test_support mailcell_training)
mailcell_test(milter mailcell_milter)
mailcell_test(properties mailcell_fuzz_targets mailcell_test_support)
mailcell_test(sandbox mailcell_app PNG::PNG)
mailcell_test(storage mailcell_test_support)
mailcell_test(triage mailcell_test_support)
add_dependencies(agent_test mailcell_default_model)

mailcell_test_on_postgres(storage_test
  StoreTest.*:DeskStore.*:StoredAlternatives.*:Races.*:Erasure.*:FairShare.*:GateStore.*)
mailcell_test_on_postgres(approval_test Decisions.*)
mailcell_test_on_postgres(properties_test *StoreModel.*)
