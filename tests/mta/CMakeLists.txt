mailcell_test(mta_test
  SOURCES advice_test.cc doctor_test.cc filters_test.cc
  LIBRARIES mailcell_test_site)
