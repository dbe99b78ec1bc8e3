pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(psl REQUIRED IMPORTED_TARGET libpsl)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

add_library(mailcell_approval STATIC
  actions.cc
  csv_view.cc
  desk.cc
  destinations.cc
  diff.cc
  digest.cc
  dispatcher.cc
  imap.cc
  imap_answer.cc
  imap_session.cc
  json_view.cc
  listing_view.cc
  mail_connection.cc
  message_view.cc
  page.cc
  promises.cc
  reply.cc
  report_view.cc
  reviewer.cc
  sendmail.cc
  smtp.cc
  terminal.cc
  warnings.cc
  webhook.cc)
target_link_libraries(mailcell_approval
  PUBLIC mailcell_lookup mailcell_storage
  PRIVATE mailcell_http CURL::libcurl PkgConfig::psl PkgConfig::sodium PkgConfig::utf8proc
          nlohmann_json::nlohmann_json)

add_subdirectory(web)
