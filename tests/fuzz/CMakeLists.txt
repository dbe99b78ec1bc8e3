pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# libFuzzer and tests/properties/ drive the same checks.
add_library(mailcell_fuzz_targets STATIC
  css.cc
  encoded_words.cc
  frames.cc
  guest_results.cc
  headers.cc
  mail_text.cc
  mime.cc
  ole.cc
  peers.cc
  proxy_requests.cc
  readers.cc
  rtf.cc
  target.cc
  tnef.cc)
target_link_libraries(mailcell_fuzz_targets
  PUBLIC mailcell_base
  PRIVATE mailcell_extract mailcell_http mailcell_mime mailcell_model mailcell_protocol PkgConfig::utf8proc)

if(NOT MAILCELL_FUZZ)
  target_link_libraries(mailcell_fuzz_targets PRIVATE mailcell_milter mailcell_sandbox mailcell_web)
  # Only so that the compiler and clang-tidy see it.
  add_library(mailcell_fuzz_main OBJECT main.cc)
  target_link_libraries(mailcell_fuzz_main PRIVATE mailcell_base)
  return()
endif()

# Clang 16 crashes when it maps this file's coverage. libFuzzer's own feedback is not affected.
set_source_files_properties(${PROJECT_SOURCE_DIR}/sandbox/protocol/broker.cc
  TARGET_DIRECTORY mailcell_protocol PROPERTIES COMPILE_OPTIONS -fno-coverage-mapping)

# The whole libraries, with Asio and Beast, would take many times as long to instrument.
set(fuzzed
  approval/csv_view.cc
  approval/destinations.cc
  approval/diff.cc
  approval/imap_answer.cc
  approval/json_view.cc
  approval/listing_view.cc
  approval/message_view.cc
  approval/page.cc
  approval/promises.cc
  approval/reply.cc
  approval/report_view.cc
  approval/terminal.cc
  approval/warnings.cc
  approval/web/html.cc
  approval/web/request.cc
  milter/heading.cc
  milter/routing.cc
  milter/verification.cc
  sandbox/links/address_rule.cc
  sandbox/links/proxy_request.cc
  sandbox/model/masking.cc
  sandbox/model/provider.cc
  storage/database.cc
  storage/precedents.cc
  storage/lookup/json_rows.cc
  storage/lookup/row_collector.cc)
list(TRANSFORM fuzzed PREPEND ${PROJECT_SOURCE_DIR}/)
pkg_check_modules(psl REQUIRED IMPORTED_TARGET libpsl)
add_executable(mailcell-fuzz main.cc ${fuzzed})
target_link_libraries(mailcell-fuzz PRIVATE mailcell_fuzz_targets PkgConfig::psl)
target_link_options(mailcell-fuzz PRIVATE -fsanitize=fuzzer)
