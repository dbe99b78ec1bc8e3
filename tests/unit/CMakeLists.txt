# What needs no root, VM or server.
function(mailcell_unit_test folder)
  cmake_path(GET folder FILENAME name)
  mailcell_test_program(${ARGV})
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300 LABELS quick)
  add_dependencies(quick_tests ${name}_test)
endfunction()

mailcell_unit_test(app mailcell_test_support mailcell_training)
mailcell_unit_test(approval mailcell_test_support)
mailcell_unit_test(base mailcell_host mailcell_protocol)
mailcell_unit_test(ingest mailcell_links mailcell_test_documents)
mailcell_unit_test(ingest/agent mailcell_agent_loop mailcell_test_support mailcell_training)
mailcell_unit_test(milter mailcell_milter)
mailcell_unit_test(properties mailcell_fuzz_targets mailcell_test_support)
mailcell_unit_test(sandbox mailcell_app PNG::PNG)
mailcell_unit_test(storage mailcell_test_support)
mailcell_unit_test(triage mailcell_test_support)
add_dependencies(agent_test mailcell_default_model)

# Not quick, since it needs all programs built, and compiles every header.
add_test(NAME DefinedTwice.Nothing COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/defined-twice ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
add_test(NAME DefinedTwice.FindsWhatIsPlanted COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/defined-twice-test)
