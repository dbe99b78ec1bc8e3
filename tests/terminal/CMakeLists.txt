mailcell_test(terminal_test
  SOURCES review_test.cc views_test.cc warnings_test.cc
  LIBRARIES mailcell_test_site)
