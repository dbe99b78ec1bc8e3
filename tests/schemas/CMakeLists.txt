mailcell_test(schemas_test SOURCES schemas_test.cc LIBRARIES mailcell_test_postgres)

# Built against today's code too, so that it is ready when today's schema is an earlier one.
add_library(mailcell_schema_writer OBJECT writer.cc)
target_link_libraries(mailcell_schema_writer PRIVATE mailcell_storage GTest::gmock)
