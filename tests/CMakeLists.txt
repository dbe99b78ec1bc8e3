find_package(GTest REQUIRED)
find_package(PNG REQUIRED)
include(GoogleTest)

# Tests spend their time in the code under test, so they are compiled for speed of compiling.
set(CMAKE_CXX_FLAGS_RELEASE "-O0")

# mailcell_test(NAME SOURCES ... LIBRARIES ...) builds one GoogleTest program for ctest.
function(mailcell_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE
    MAILCELL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MAILCELL_BUILD_DIR="${PROJECT_BINARY_DIR}")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

# mailcell_test_on_postgres(PROGRAM FILTER) runs those of its tests again, with PostgreSQL as the
# store. They are one test to ctest, so that they share a server.
function(mailcell_test_on_postgres program filter)
  add_test(NAME SharedStore.${program} COMMAND ${program} --gtest_filter=${filter})
  set_tests_properties(SharedStore.${program} PROPERTIES
    ENVIRONMENT MAILCELL_TEST_STORE=postgresql TIMEOUT 900 FAIL_REGULAR_EXPRESSION "Running 0 tests")
endfunction()

add_library(mailcell_test_processes STATIC support/processes.cc)
target_link_libraries(mailcell_test_processes PUBLIC mailcell_base)

add_library(mailcell_test_postgres STATIC support/postgres_server.cc support/shared_store.cc)
target_link_libraries(mailcell_test_postgres PUBLIC mailcell_host mailcell_storage GTest::gmock)
target_compile_definitions(mailcell_test_postgres PRIVATE MAILCELL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(mailcell_mock_model STATIC support/mock_model.cc)
target_link_libraries(mailcell_mock_model
  PUBLIC mailcell_base Threads::Threads
  PRIVATE nlohmann_json::nlohmann_json)

add_subdirectory(unit/language_model)
add_subdirectory(unit/host)
add_subdirectory(unit/ingest)
add_subdirectory(unit/lookup)
add_subdirectory(unit/model)
add_subdirectory(system)
add_subdirectory(mta)
add_subdirectory(terminal)
add_subdirectory(web)
add_subdirectory(executors)
add_subdirectory(operations)
add_subdirectory(cluster)
add_subdirectory(fuzz)
add_subdirectory(properties)
add_subdirectory(package)

add_executable(mailcell-bench benchmarks/cells.cc benchmarks/main.cc benchmarks/scaling.cc benchmarks/service.cc)
target_link_libraries(mailcell-bench PRIVATE mailcell_app mailcell_test_documents mailcell_test_processes)
add_executable(mailcell-bench-desk benchmarks/desk.cc)
target_link_libraries(mailcell-bench-desk PRIVATE mailcell_test_desk_client mailcell_test_site)
# With its own, optimised helpers: the linker would take the standard library's inline functions from
# the tests' unoptimised ones, for the store's code too.
add_executable(mailcell-bench-store
  benchmarks/store.cc support/postgres_server.cc support/shared_store.cc system/smtp.cc)
target_link_libraries(mailcell-bench-store PRIVATE mailcell_host mailcell_storage GTest::gmock)
target_compile_definitions(mailcell-bench-store PRIVATE MAILCELL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(mailcell-bench-store PRIVATE -O2)
add_executable(mailcell-empty-milter benchmarks/empty_milter.cc)
target_link_libraries(mailcell-empty-milter PRIVATE ${MILTER_LIBRARY} Threads::Threads)
