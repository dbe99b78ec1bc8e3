mailcell_test(host_test
  SOURCES
    alternatives_store_test.cc
    approval_test.cc
    base_test.cc
    config_test.cc
    links_test.cc
    desk_store_test.cc
    group_commit_test.cc
    mail_test.cc
    milter_test.cc
    races_test.cc
    sandbox_test.cc
    storage_test.cc
    verification_test.cc
  LIBRARIES mailcell_app mailcell_test_postgres PNG::PNG)
mailcell_test_on_postgres(host_test StoreTest.*:DeskStore.*:StoredAlternatives.*:Races.*)
mailcell_test(library_test SOURCES library_test.cc LIBRARIES mailcell_knowledge)
