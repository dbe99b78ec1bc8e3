pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

add_library(mailcell_approval STATIC
  actions.cc
  desk.cc
  diff.cc
  dispatcher.cc
  json_view.cc
  listing_view.cc
  message_view.cc
  reply.cc
  reviewer.cc
  sendmail.cc
  smtp.cc
  terminal.cc)
target_link_libraries(mailcell_approval
  PUBLIC mailcell_lookup mailcell_storage
  PRIVATE mailcell_http CURL::libcurl PkgConfig::utf8proc nlohmann_json::nlohmann_json)

add_subdirectory(web)
