mailcell_test(package_test
  SOURCES image_test.cc install_test.cc supervisor_test.cc
  LIBRARIES mailcell_test_site)

# The whole life of the package, under systemd.
add_test(NAME Package.WorksOnACleanDebian COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install --quick)
set_tests_properties(Package.WorksOnACleanDebian PROPERTIES LABELS container TIMEOUT 1200 COST 1000)
