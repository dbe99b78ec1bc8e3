add_executable(mailcell-bench cells.cc main.cc scaling.cc service.cc)
target_link_libraries(mailcell-bench PRIVATE mailcell_app mailcell_test_documents mailcell_test_processes)
add_executable(mailcell-bench-desk desk.cc)
target_link_libraries(mailcell-bench-desk PRIVATE mailcell_test_support)
# With its own, optimised helpers: the linker would take the standard library's inline functions from
# the tests' unoptimised ones, for the store's code too.
add_executable(mailcell-bench-store store.cc ../support/postgres_server.cc ../support/shared_store.cc ../support/smtp.cc)
target_link_libraries(mailcell-bench-store PRIVATE mailcell_storage GTest::gmock)
target_compile_options(mailcell-bench-store PRIVATE -O2)
add_executable(mailcell-bench-purge purge.cc)
target_link_libraries(mailcell-bench-purge PRIVATE mailcell_storage GTest::gmock)
add_executable(mailcell-empty-milter empty_milter.cc)
target_link_libraries(mailcell-empty-milter PRIVATE ${MILTER_LIBRARY} Threads::Threads)
