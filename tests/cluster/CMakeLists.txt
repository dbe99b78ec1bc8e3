mailcell_test(shared_store_test
  SOURCES grants_test.cc moving_test.cc outage_test.cc standby_test.cc
  LIBRARIES mailcell_test_site nlohmann_json::nlohmann_json)

add_executable(cluster_test cluster_test.cc network.cc)
target_link_libraries(cluster_test PRIVATE mailcell_test_site nlohmann_json::nlohmann_json GTest::gtest_main)
target_compile_definitions(cluster_test PRIVATE MAILCELL_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_test(NAME Cluster.LosesAndRepeatsNothing COMMAND cluster_test)
set_tests_properties(Cluster.LosesAndRepeatsNothing PROPERTIES TIMEOUT 1200 COST 400)
