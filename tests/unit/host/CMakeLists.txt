mailcell_test(host_test
  SOURCES
    approval_test.cc
    base_test.cc
    config_test.cc
    links_test.cc
    mail_test.cc
    milter_test.cc
    sandbox_test.cc
    storage_test.cc
  LIBRARIES mailcell_app)
