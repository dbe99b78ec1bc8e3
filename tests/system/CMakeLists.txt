add_executable(mailcell-probe-guest probe_guest.cc)
target_link_libraries(mailcell-probe-guest PRIVATE mailcell_guest)

add_library(mailcell_test_site STATIC site.cc smtp.cc)
target_link_libraries(mailcell_test_site PUBLIC mailcell_app mailcell_test_postgres mailcell_test_processes GTest::gmock)
target_compile_definitions(mailcell_test_site PRIVATE
  MAILCELL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MAILCELL_BUILD_DIR="${PROJECT_BINARY_DIR}")

mailcell_test(system_test
  SOURCES
    link_server.cc
    cell_test.cc
    commands_test.cc
    detonation_test.cc
    dispatch_test.cc
    fork_test.cc
    gateway_test.cc
    jail_test.cc
    knowledge_test.cc
    language_model_test.cc
    links_test.cc
    main_job_test.cc
    milter_test.cc
    pool_test.cc
    training_test.cc
  LIBRARIES mailcell_test_site mailcell_mock_model mailcell_test_documents nlohmann_json::nlohmann_json PNG::PNG)

# Run by hand, since it needs a model's server.
add_executable(real_model_test real_model_test.cc)
target_link_libraries(real_model_test PRIVATE mailcell_app GTest::gmock GTest::gtest_main)
target_compile_definitions(real_model_test PRIVATE
  MAILCELL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MAILCELL_BUILD_DIR="${PROJECT_BINARY_DIR}")

mailcell_test(desk_system_test SOURCES agent_test.cc alternatives_test.cc colleagues_test.cc LIBRARIES mailcell_test_site mailcell_mock_model mailcell_test_documents)

add_subdirectory(released)

add_test(NAME Kvm.RunsAndForksCells COMMAND ${PROJECT_SOURCE_DIR}/tests/kvm-host --quick)
set_tests_properties(Kvm.RunsAndForksCells PROPERTIES LABELS container TIMEOUT 1200 COST 900)

foreach(check listener seal rows write secret file redirect refund deadline)
  add_test(NAME Selftest.Passes.${check}
    COMMAND mailcell selftest --config /dev/null --only ${check})
  add_test(NAME Selftest.FailsWithoutItsGuard.${check}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/remove-guard ${PROJECT_BINARY_DIR} ${check})
endforeach()
