add_library(mailcell_test_documents STATIC ${PROJECT_SOURCE_DIR}/tests/support/documents.cc)
target_link_libraries(mailcell_test_documents PRIVATE mailcell_base PkgConfig::libarchive)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
mailcell_test(ingest_test
  SOURCES ${sources}
  LIBRARIES mailcell_links mailcell_mime mailcell_extract mailcell_test_documents)
